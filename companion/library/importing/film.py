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
from companion.library.following.observation_log import Notes
from companion.library.following.tiles import name_of
from companion.library.following.visibility_gaps import Sight
from companion.library.following.watch import report, watch
from companion.library.games import game_of
from companion.library.importing.album import Album
from companion.library.importing.hindsight import Hindsight, Reading
from companion.library.importing.imported import Imported, Known, Progress
from companion.library.importing.opening import Search
from companion.library.importing.tiles import TWINS
from companion.library.own_tiles import as_corrected
from companion.rules import Setup, lay_out
from companion.store.database import Label
from companion.store.films import Film, fingerprint
from vision.geometry import Image
from vision.observation import TRACKS, Observation
from vision.sources.frames import Frame, Frames, Video

NO_MARKERS = "The markers were never seen to move, so each room is taken as used where it can be."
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
    frames: Iterator[Frame], profile: Profile, game: Game, notes: Notes, album: Album, speed: float
) -> tuple[Game, list[Fault]]:
    """The one pass over the pictures."""
    sight, shown = Sight(speed), list[Frame]()

    def showing() -> Iterator[Frame]:
        for frame in frames:
            shown[:] = [frame]
            yield frame

    def note(seen: Observation) -> None:
        notes.add(seen)
        sight.see(seen, game.state.status == "playing")

    for later in watch(showing(), profile, game, noting=note):
        if len(later.entries) > len(game.entries):
            album.add(*shown[0])
        game = later
    return game, sight.warnings()


def _sides(
    reading: Reading, seen: Setup, begin: Callable[[Setup], Game], hindsight: Hindsight
) -> tuple[Reading, list[str]]:
    """For what looks the same on either side, the side that the play bears out."""
    assumed = []
    for twin in TWINS[seen.edition]:
        first = begin(turned := twin.turned(seen))
        better, plain = hindsight.rival(reading, replace(reading, first=first))
        seen, reading = turned if better is not reading else seen, better
        if not plain:
            assumed.append(
                f"Neither the picture nor the play shows which side of the {twin.name} is up: "
                f"the {twin.default} side is assumed."
            )
    return reading, assumed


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

    opening = Search(
        path, given.state if given else None, stage("Looking for the set-up")
    ).opening()
    seen = opening.state.board.setup
    first, profile = given or begin(seen), opening.profile
    profile = replace(profile, setup=name_of(first.board))
    with TemporaryFile() as photos, TemporaryFile() as file, closing(Notes(file)) as notes:
        album = Album(photos, profile.grid.mirrored)
        with closing(_frames(video, opening.time, profile)) as frames:
            game, unseen = _watched(
                told(frames, stage("Following the game")), profile, first, notes, album, video.speed
            )
        reading, assumed = Reading(first, game), opening.warnings
        hindsight = Hindsight(notes, stage("Looking back"))
        if game.state.round > first.state.round and notes.last.unproven.issuperset(TRACKS):
            reading = hindsight.again(replace(reading, markers=False)) or reading
            assumed.append(NO_MARKERS)
        if not given:
            reading, sides = _sides(reading, seen, begin, hindsight)
            assumed += sides
        game = hindsight.answered(reading)
        if len(game.outcomes) == len(first.outcomes):
            assumed.append("No move was seen in the film.")
        faults = [(time * video.speed, text) for time, text in video.faults]
        for time, text in sorted([*faults, *unseen]) + [(0.0, text) for text in assumed]:
            game = game.after(Entry(Warned(text), "camera", time))
        album.complete(game.entries, partial(_picture_at, video))
        started = max(0.0, path.stat().st_mtime - video.seconds)
        yield Imported(
            _dated(game, started, video.speed),
            started,
            Label(path.stem[:100]),
            album.photos(game.entries),
            Film(path.name, path.resolve(), fingerprint(path)),
            report(game, len(first.entries)),
        )
