"""Making a game of a film."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import partial, reduce
from pathlib import Path
from tempfile import TemporaryFile

import cv2

from calibration.profile import Profile
from companion.events import Entry, Game, Warned
from companion.library.following.tiles import name_of
from companion.library.following.visibility_gaps import VisibilityGaps
from companion.library.following.watch import report, watch
from companion.library.games import game_of
from companion.library.importing.album import Album
from companion.library.importing.candidates import Candidates
from companion.library.importing.imported import Imported, Known, Progress
from companion.library.importing.opening import OpeningSearch
from companion.library.importing.tiles import TWINS
from companion.library.own_tiles import as_corrected
from companion.library.reporting.sessions import SessionIndex, SessionWriter
from companion.rules import Setup, lay_out
from companion.store.database import Label
from companion.store.films import Film, fingerprint
from vision.geometry import Image
from vision.observation import Observation
from vision.sources.frames import Frame, Frames, Video

Fault = tuple[float, str]


def _frames(video: Video, since: float, profile: Profile) -> Frames:
    """Each is decoded while the one before it is read."""
    with closing(video.as_played(since=since)) as frames, ThreadPoolExecutor(1) as decoder:
        fitted = (Frame(frame.time, profile.fit(frame.picture)) for frame in frames)
        coming = decoder.submit(next, fitted, None)
        while frame := coming.result():
            coming = decoder.submit(next, fitted, None)
            yield frame


def _watched(
    frames: Iterator[Frame],
    profile: Profile,
    candidates: Candidates,
    album: Album,
    saved: SessionWriter,
    speed: float,
) -> tuple[Game, list[Fault]]:
    """The one pass over the pictures."""
    sight, shown = VisibilityGaps(speed), list[Frame]()

    def showing() -> Iterator[Frame]:
        for frame in frames:
            shown[:] = [frame]
            yield frame

    def note(seen: Observation) -> None:
        playing = candidates.game.state.status == "playing" and not candidates.referee.packed_up
        sight.see(seen, playing)
        saved.add(seen)

    entries = candidates.entries
    for _ in watch(showing(), profile, candidates, noting=note):
        if candidates.entries != entries:
            album.add(*shown[0])
        entries = candidates.entries
    return candidates.game, sight.warnings()


def _picture_at(video: Video, time: float) -> Image | None:
    with closing(video.as_played(since=time)) as frames:
        return next((frame.picture for frame in frames), None)


def _dated(game: Game, started: float, speed: float) -> Game:
    """A stored game's times are dates that keep pace with its film, for the review to seek by."""
    entries = (replace(entry, time=started + entry.time / speed) for entry in game.entries)
    return reduce(Game.after, entries, Game(game.board))


@contextmanager
def reading_film(path: Path, known: Known, progress: Progress) -> Iterator[Imported]:
    """The photos wait in files that have no name, so even a kill leaves none behind."""
    cv2.setNumThreads(1)  # the pictures are small, and idle threads spin
    video, given = Video(path), game_of(known.setup) if known.setup else None

    def stage(name: str) -> Callable[[float], None]:
        return lambda time: progress(name, time / max(video.seconds * video.speed, time, 1))

    def begin(setup: Setup) -> Game:
        return Game(lay_out(as_corrected(setup, known.tiles)))

    def told(frames: Iterator[Frame], tell: Callable[[float], None]) -> Iterator[Frame]:
        for frame in frames:
            tell(frame.time)
            yield frame

    opening = OpeningSearch(
        path, given.state if given else None, stage("Looking for the set-up")
    ).opening()
    seen = opening.state.board.setup
    first, profile = given or begin(seen), opening.profile
    profile = replace(profile, setup=name_of(first.board))
    if given:
        candidates = Candidates(seen, (), lambda _: given)
    else:
        candidates = Candidates(seen, TWINS[seen.edition], begin)
    saved = SessionWriter(profile, SessionIndex(first_entry=len(first.entries), from_film=True))
    with TemporaryFile() as photos:
        album = Album(photos, profile.grid.mirrored)
        with closing(_frames(video, opening.time, profile)) as frames:
            game, unseen = _watched(
                told(frames, stage("Following the game")),
                profile,
                candidates,
                album,
                saved,
                video.speed,
            )
        saved.index.markers = candidates.markers
        saved.index.times = {number: entry.time for number, entry in enumerate(game.entries)}
        gaps = sorted([*((time * video.speed, text) for time, text in video.faults), *unseen])
        if len(game.outcomes) == len(first.outcomes):
            gaps.append((0.0, "No move was seen in the film."))
        for time, text in gaps:
            game = game.after(Entry(Warned(text), "camera", time))
        for text in [*opening.warnings, *candidates.assumptions()]:
            game = game.after(Entry(Warned(text, gap=False), "camera", 0.0))
        album.complete(game.entries, partial(_picture_at, video))
        started = max(0.0, path.stat().st_mtime - video.seconds)
        yield Imported(
            _dated(game, started, video.speed),
            started,
            Label(path.stem[:100]),
            album.photos(game.entries),
            Film(path.name, path.resolve(), fingerprint(path)),
            report(game, len(first.entries)),
            observations=saved,
        )
