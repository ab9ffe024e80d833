"""Refereeing a recording."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import Protocol

from calibration.profile import Profile
from companion.events import Corrected, Entry, Game, Played, Question, Ruling, Undone
from companion.library.following.setting_up import find_again
from companion.library.following.tiles import position_of, suits
from companion.referee.referee import Referee
from companion.verdict import state_with_verdict, verdict
from vision.errors import VisionError
from vision.observation import Observation
from vision.reader import TableReader
from vision.sources.frames import Frame


class Following(Protocol):
    """A Follower, or several that stand in for one."""

    @property
    def game(self) -> Game: ...

    @property
    def referee(self) -> Referee: ...

    def take(self, moment: Observation | Entry) -> None: ...

    def finish(self) -> None: ...


def read(frame: Frame, profile: Profile, reader: TableReader) -> Observation:
    """Every frame goes this way, whatever it comes from."""
    return reader.read(profile.fit(frame.picture), frame.time, profile.lens.distortion)


def teach(reader: TableReader, referee: Referee, game: Game) -> None:
    """The reader learns only from final moves, and not while the table is wrong."""
    if game.rulings:
        reader.learn(None)
    elif referee.final_position and not game.question:
        reader.learn(position_of(referee.final_position))


def follow(moments: Iterable[Observation | Entry], follower: Following) -> Iterator[Game]:
    """Yields the game after each moment, and once more at the end."""
    for moment in moments:
        follower.take(moment)
        yield follower.game
    follower.finish()
    yield follower.game


def _for_other_tiles(profile: Profile, game: Game, frame: Frame) -> Profile:
    try:
        return find_again(profile, game.state, frame.picture)
    except VisionError as error:
        raise VisionError(
            f"The profile was made for other tiles or another camera: calibrate again. {error}"
        ) from None


def watch(
    moments: Iterable[Frame | Entry],
    profile: Profile,
    follower: Following,
    noting: Callable[[Observation], None] = lambda seen: None,
) -> Iterator[Game]:
    moments, game = iter(moments), follower.game
    first = list(islice(moments, 1))
    for frame in (moment for moment in first if isinstance(moment, Frame)):
        if not (suits(profile, game.state) and profile.takes(frame.picture)):
            profile = _for_other_tiles(profile, game, frame)
    reader = profile.reader()

    def observed() -> Iterator[Observation | Entry]:
        for moment in chain(first, moments):
            if isinstance(moment, Frame):
                noting(seen := read(moment, profile, reader))
                yield seen
            else:
                yield moment

    for later in follow(observed(), follower):
        teach(reader, follower.referee, later)
        yield later


def report(game: Game, first: int = 0) -> dict[str, object]:
    """The JSON of `ufs watch`, for the entries from `first` on."""
    lists: dict[str, list[dict[str, object]]] = {
        "moves": [],
        "undos": [],
        "rulings": [],
        "questions": [],
    }
    for entry in game.entries[first:]:
        at = {"time": round(entry.time, 2)}
        match event := entry.event:
            case Played() | Corrected():
                lists["moves"].append({**at, "move": str(event.move)})
            case Undone():
                lists["undos"].append({**at, "count": event.count})
            case Ruling():
                lists["rulings"].append({**at, "rule": event.rule, "message": event.message})
            case Question():
                lists["questions"].append({**at, "text": event.text})
    state, sentence = state_with_verdict(game), verdict(game).sentence
    return {"record": game.record, **lists, "state": state, "verdict": sentence}
