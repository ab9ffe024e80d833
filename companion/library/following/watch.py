"""Refereeing a recording."""

from collections.abc import Callable, Iterable, Iterator
from functools import reduce
from itertools import chain, islice

from calibration.profile import Profile
from companion.events import (
    Corrected,
    Entry,
    Event,
    Game,
    Played,
    Question,
    Ruling,
    Undone,
    answering,
)
from companion.library.following.setting_up import find_again
from companion.library.following.tiles import suits, teach
from companion.referee.referee import Referee
from vision.errors import VisionError
from vision.observation import Observation
from vision.reader import TableReader
from vision.sources.frames import Frame


def read(frame: Frame, profile: Profile, reader: TableReader) -> Observation:
    """Every frame goes this way, whatever it comes from."""
    return reader.read(profile.fit(frame.picture), frame.time, profile.lens.bulge)


def _logged(game: Game, events: Iterable[Event], time: float) -> Game:
    return reduce(Game.after, (Entry(event, "camera", time) for event in events), game)


def _guessed(game: Game, time: float) -> Game:
    """Most questions are on a guess that is in the record already."""
    best = game.question and game.question.answers[game.question.guess]
    return _logged(game, answering(best), time) if best and best.moves else game


def follow(
    moments: Iterable[Observation | Entry], game: Game, markers: bool = True, guess: bool = True
) -> Iterator[Game]:
    """Yields the game after each moment. With `guess`, questions get their likeliest answer."""
    referee, time = Referee(markers), 0.0
    for moment in moments:
        time = moment.time
        if isinstance(moment, Entry):
            game = game.after(moment)
        else:
            game = _logged(game, referee.observe(moment, game), time)
        yield (game := _guessed(game, time) if guess else game)
    if guess:
        roll = referee.provisional_roll(game)
        yield _logged(game, [*referee.conclude(game), *map(Played, [roll] if roll else [])], time)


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
    game: Game,
    markers: bool = True,
    guess: bool = True,
    noting: Callable[[Observation], None] = lambda seen: None,
) -> Iterator[Game]:
    moments = iter(moments)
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

    for later in follow(observed(), game, markers, guess):
        teach(reader, later)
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
    return {"record": game.record, **lists, "state": game.state.to_json()}
