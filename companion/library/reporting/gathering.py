"""Gathering all that the app still has of one moment of a game, as a report."""

import io
import math
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import PackageNotFoundError, version
from itertools import accumulate
from pathlib import Path

from calibration.profile import Profile
from companion.events import Game, Question, Ruling, Warned
from companion.library.following.observation_log import ObservationLog
from companion.library.move_entries import first_entries
from companion.library.reporting.pictures import CroppedPictures, PackedFrame, film_frames
from companion.library.reporting.report_file import (
    FORMAT,
    MOST_BYTES,
    MOST_FRAMES,
    Frames,
    Index,
    Report,
    Timing,
)
from companion.library.reporting.sessions import RecentFrames, Session, sessions_of
from companion.rules.records.record import write_record
from companion.store.codec import encode
from companion.store.database import Store
from companion.store.films import film_of

# Seconds before and after the moment.
MOST_OBSERVED = (600, 300)
MOST_FILMED = (20, 10)
AFTER_THE_NEXT_MOVE = 20  # seconds, in which the referee may still revise a move
MOVE_TAKES = 8  # seconds: a move is logged only once it has been made
MOST_PHOTOS = 8
LIKELY_DIE = 0.5  # the presence from which something counts as a die
ROOM_FOR_TEXT = 1_500_000  # bytes for the record, the player's words and the zip's own lists


@dataclass(frozen=True)
class _Moment:
    """One move of a game, in the session that saw it."""

    game: Game
    number: int
    session: Session
    move_times: list[float]  # for each move, from the first

    def time_of_move(self, number: int) -> float:
        if number > len(self.move_times):
            return math.inf
        return self.move_times[number - 1] if number > 0 else -math.inf

    @property
    def logged_the_move(self) -> bool:
        return math.isfinite(self.time_of_move(self.number))

    @property
    def remarks(self) -> list[float]:
        """When the referee ruled or asked in this session, before the next move."""
        times = [
            self.session.time_of(number)
            for number, entry in enumerate(self.game.entries)
            if isinstance(entry.event, Ruling | Question)
        ]
        return [time for time in times if -math.inf < time < self.time_of_move(self.number + 1)]

    @cached_property
    def focus(self) -> float:
        """When the referee logged the move, or when it last spoke before the next one."""
        return max([0, self.time_of_move(self.number), *self.remarks])

    @property
    def known_moves(self) -> int:
        """How many moves a replay starts from.

        It has to find the moves of the round before for itself, but none that the player tapped.
        """
        game, earlier = self.game, range(max(0, self.number - 1))
        this_round = game.outcomes[self.number - 1].before.round if self.number else 1
        entries, known = first_entries(game), self.move_times.count(-math.inf)
        for index in earlier:
            long_ago = self.move_times[index] < self.focus - MOST_OBSERVED[0]
            tapped = game.entries[entries[index]].source == "player"
            if long_ago or tapped or game.outcomes[index].before.round < this_round - 1:
                known = max(known, index + 1)
        return known


def _app_version() -> str:
    try:
        return version("ufs-companion")
    except PackageNotFoundError:
        return "unknown"


def _entries_around(game: Game, number: int) -> range:
    """Gives the log's entries from the move before this one to the move after it."""
    entries = [0, 0, *first_entries(game)[: len(game.outcomes)], len(game.entries) - 1]
    return range(entries[number], entries[number + 2] + 1)


def _moment_of(store: Store, game_id: int, game: Game, number: int) -> _Moment | None:
    """Finds the session that logged the move.

    One that began straight after the move is taken instead if it ruled or asked about it, or if no
    session logged the move.
    """
    entries, found = first_entries(game)[: len(game.outcomes)], None
    for session in sessions_of(store, game_id):
        times = list(accumulate(map(session.time_of, entries), max))
        moment = _Moment(game, number, session, times)
        began_straight_after = times.count(-math.inf) == number
        is_better = moment.remarks or not (found and found.logged_the_move)
        if moment.logged_the_move or (began_straight_after and is_better):
            found = moment
    return found


def _stored_photos(store: Store, game_id: int, entries: Sequence[int]) -> dict[str, bytes]:
    photographed = store.photographed(game_id)
    firsts = sorted({photographed[entry] for entry in entries if entry in photographed})
    photos = {f"photos/entry-{n}.jpg": store.photo(game_id, n) for n in firsts[:MOST_PHOTOS]}
    return {name: photo for name, photo in photos.items() if photo}


def _add_observations(report: Report, moment: _Moment) -> set[tuple[float, float]]:
    """Adds the observations, and gives each place beside the board where they show a die."""
    number, known = moment.number, moment.known_moves
    before, at, after = (moment.time_of_move(number + step) for step in (-1, 0, 1))
    since = max(moment.time_of_move(known), moment.focus - MOST_OBSERVED[0])
    until = min(after + AFTER_THE_NEXT_MOVE, moment.focus + MOST_OBSERVED[1])
    log, first, dice = ObservationLog(file := io.BytesIO()), math.inf, set()
    for seen in moment.session.observations(since, until):
        log.add(seen)
        first = min(first, seen.time)
        dice |= {(die.x, die.y) for die in seen.beside if die.presence >= LIKELY_DIE}
    log.close()
    if log.count:
        report.seen, index = file.getvalue(), report.index
        index.markers, index.known_moves = moment.session.index.markers, known
        index.timing = Timing(
            before=max(before, first), at=max(at, first), after=min(after, log.last.time)
        )
    return dice


def _frames_of(
    moment: _Moment, profile: Profile, film: Path | None, recent: RecentFrames | None
) -> list[PackedFrame]:
    logged, following = moment.time_of_move(moment.number), moment.time_of_move(moment.number + 1)
    since = max(0, min(moment.time_of_move(moment.number - 1), logged - MOVE_TAKES))
    if recent and recent.folder == moment.session.folder:
        frames = [frame for frame in recent.frames if since <= frame[0] <= following + MOVE_TAKES]
        return frames[-MOST_FRAMES:]
    if film and moment.session.index.from_film:
        since = max(since, moment.focus - MOST_FILMED[0])
        until = min(following + MOVE_TAKES, moment.focus + MOST_FILMED[1])
        return list(film_frames(film, profile, since, until))
    return []


def _add_pictures(report: Report, moment: _Moment, pictures: CroppedPictures) -> None:
    report.profile, report.pictures = pictures.profile.to_json().encode(), dict(pictures.photos)
    frames = pictures.frames_within(MOST_BYTES - ROOM_FOR_TEXT - report.size)
    if not frames:
        return
    names: dict[bytes, str] = {}
    for _, packed in frames:
        names.setdefault(packed, f"frames/{len(names):03}.jpg")
    report.pictures |= {name: packed for packed, name in names.items()}
    report.index.frames = Frames(
        known_moves=bisect_right(moment.move_times, frames[0][0]),
        left=pictures.crop.left,
        top=pictures.crop.top,
        shown=[(time, names[packed]) for time, packed in frames],
    )


def gather(
    store: Store, game_id: int, game: Game, number: int, recent: RecentFrames | None = None
) -> Report:
    """Gives a report on move `number`, which lacks only the player's claim.

    Its pictures are cropped if it has a profile. Without one, nothing says where the board lay.
    """
    entries = _entries_around(game, number)
    index = Index(
        format=FORMAT,
        version=_app_version(),
        record=write_record(game.board.setup, game.outcomes[: number + 1]),
        number=number,
        logged=[
            {"entry": n, "source": game.entries[n].source} | encode(game.entries[n].event)
            for n in entries
            if not isinstance(game.entries[n].event, Warned)  # It may name the film's file.
        ],
    )
    photos = _stored_photos(store, game_id, entries)
    report = Report(index, pictures=photos)
    if (moment := _moment_of(store, game_id, game, number)) is None:
        return report
    dice = _add_observations(report, moment)
    if profile := moment.session.profile():
        film = film_of(store, game_id)
        frames = _frames_of(moment, profile, film.path if film and film.there else None, recent)
        # A photo from another session shows the board in another place.
        in_session = [n for n in entries if math.isfinite(moment.session.time_of(n))]
        photos = _stored_photos(store, game_id, in_session)
        flipped = moment.session.index.from_film and profile.grid.mirrored
        _add_pictures(report, moment, CroppedPictures(profile, frames, photos, flipped, dice))
    return report
