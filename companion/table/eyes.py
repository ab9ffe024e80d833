"""The camera's thread: frames through the reader and the referee, into the live game."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from time import monotonic

import numpy as np

from calibration.clicks import moved
from calibration.profile import Profile
from companion.events import Played, Question, Ruling
from companion.referee.referee import Referee
from companion.referee.rulings import misplaced
from companion.rules import State
from companion.store.database import StoreError
from companion.table import setting_up
from companion.table.camera import Camera
from companion.table.capture import Recorder
from companion.table.games import Conflict, Games
from companion.table.profiles import Profiles
from companion.table.tiles import calibrate_for, suits, teach
from vision.dice import shrink
from vision.errors import VisionError
from vision.geometry import Clicks, Floats, Grid, Image, project
from vision.learnt import Learnt
from vision.observation import Observation
from vision.overlay import draw_table
from vision.photos import jpeg
from vision.reader import TableReader
from vision.sources import Frame
from vision.waking import Glimpse

PHOTO_WIDTH = 960  # of the photo kept with a move
CHECK_EVERY = 1.5  # seconds between checks of the set-up
PICTURE_WAIT = 5.0
UNMOVED = 2.0  # pixels by which a board that lies still may seem to move


@dataclass
class Watch:
    """One game, seen through one profile."""

    game_id: int | None
    profile: Profile
    markers: bool
    reader: TableReader
    referee: Referee
    recorder: Recorder
    latest: tuple[Image, Observation] | None = None
    stage: tuple[int, bool] | None = None


class Eyes:
    def __init__(self, games: Games, camera: Camera | None, announce: Callable[[], None]) -> None:
        self._games, self.camera, self._announce = games, camera, announce
        self.profiles = Profiles(games.store)
        self.markers: bool = games.store.setting("markers", True)
        self.mismatches: list[str] = []  # between the table and the set-up, before the first move
        self._watch: Watch | None = None
        self._problem: str | None = None
        self._open = threading.Lock()
        self._checked_at = 0.0
        self._glimpse: Glimpse | None = None
        self._searched: tuple[State | None, Glimpse | None] = None, None

    @property
    def calibrated(self) -> bool:
        game, profile = self._games.live, self.profiles.in_use
        frame = self.camera and self.camera.latest
        if profile is None or (frame and not profile.takes(frame.picture)):
            return False
        return bool(game and suits(profile, game.state))

    @property
    def problem(self) -> str | None:
        return (self.camera and self.camera.problem) or self.profiles.problem or self._problem

    def reload(self) -> None:
        self.markers, self._watch = self._games.store.setting("markers", True), None
        self.profiles.reload()

    def read_markers(self, markers: bool) -> None:
        """Without them, the player leaves the three tracks to the app."""
        self._games.store.remember("markers", markers)
        self.markers = markers
        self._announce()

    def still(self) -> Image:
        frame = self.camera and self.camera.latest
        if not frame:
            raise Conflict(self.problem or "There is no picture from a camera yet.")
        return frame.picture

    def calibrate(
        self,
        clicks: Clicks,
        photo: Image | None = None,
        bulge: float = 0.0,
        name: str = "",
        replacing: int | None = None,
    ) -> Profile:
        """Makes a profile from the current picture, keeps it, and uses it."""
        state = self._games.on_table().state
        made = calibrate_for(state, self.still() if photo is None else photo, clicks, bulge)
        self.profiles.start_using(made := replace(made, name=name), replacing)
        self.mismatches = []
        self._announce()
        return made

    def _current(self) -> Watch | None:
        watch = self._watch
        fresh = watch and watch.profile is self.profiles.in_use and watch.markers == self.markers
        return watch if fresh and watch and watch.game_id == self._games.live_id else None

    def _profile(self) -> Profile:
        if not (self.profiles.in_use and self.calibrated):
            raise Conflict("Calibrate the camera first.")
        return self.profiles.in_use

    def sight(self) -> tuple[Image, Grid, Floats]:
        """The straightened picture, the grid, and the homography from the grid to the picture."""
        profile, watch = self._profile(), self._current()
        return profile.view(self.still()), profile.grid, watch.reader.pose if watch else np.eye(3)

    def clicks(self) -> Clicks:
        """Those of the profile in use, where they lie in the camera's picture by now."""
        profile, watch = self._profile(), self._current()
        frame, lens = self.camera and self.camera.latest, profile.lens
        scale = frame.picture.shape[1] / profile.grid.size[0] if frame else 1
        pose = watch.reader.pose if watch else np.eye(3)
        spots = np.array(list(profile.grid.spots.values()))
        if np.abs(project(pose, spots) - spots).max() < UNMOVED:
            return moved(profile.clicks, lambda at: np.multiply(at, scale))
        return moved(
            profile.clicks,
            lambda at: lens.bend_points(project(pose, lens.straighten_points(at))) * scale,
        )

    def learnt(self) -> Learnt:
        return watch.reader.learnt if (watch := self._current()) else self._profile().learnt

    def seen(self) -> Observation | None:
        watch = self._current()
        return watch.latest[1] if watch and watch.latest else None

    @contextmanager
    def closed(self) -> Iterator[None]:
        """The referee sees nothing meanwhile."""
        with self._open:
            yield

    def picture_after(self, time: float) -> Image:
        """The first picture that arrives after that reading of the clock, straightened."""
        pause = threading.Event()
        pause.wait(time - monotonic())
        old = self.still()
        while self.still() is old:
            if pause.wait(0.005) or monotonic() > time + PICTURE_WAIT:
                raise Conflict("The camera has stopped sending pictures.")
        return self._profile().view(self.still())

    def annotated(self) -> Image:
        """The latest picture, with what was read drawn over it."""
        picture, watch, game = self.still(), self._current(), self._games.live
        if watch is None or watch.latest is None or game is None or not self.calibrated:
            return picture
        picture, seen = watch.latest[0].copy(), watch.latest[1]
        marked = [spot for ruling in game.rulings for spot in ruling.spots]
        draw_table(picture, watch.reader.grid, watch.reader.pose, seen, marked)
        return picture

    def capture(self) -> bytes:
        """The last minute of frames, the profile and the log, as a file for `ufs watch`."""
        if not ((watch := self._current()) and watch.latest):
            raise Conflict("The camera has not refereed anything yet.")
        return watch.recorder.pack(watch.profile, self._games.on_table(), watch.markers)

    def run(self, camera: Camera, stop: threading.Event) -> None:
        self._watch = self._problem = None  # another camera has another clock
        for frame in camera.frames(stop, lambda: self.calibrated):
            try:
                with self._open:
                    if frame and self.calibrated:
                        self._look(frame)
                    if monotonic() > self._checked_at + CHECK_EVERY:
                        self.mismatches, self._checked_at = self._check(), monotonic()
            except (VisionError, StoreError, Conflict) as error:
                self._problem, self._checked_at = str(error), monotonic()
            except Exception:  # the game must stay playable, and the camera get another try
                logging.getLogger(__name__).exception("The referee failed on a frame")
                self._watch = None
                stop.wait(1)

    def _check(self) -> list[str]:
        game, profile, watch = self._games.live, self.profiles.in_use, self._current()
        if game is None or not (profile and self.camera and self.camera.latest):
            return []
        if not self.calibrated:
            return self._find_again(profile, game.state)
        if game.outcomes:
            return []
        if watch is None or watch.latest is None or watch.latest[1].moving:
            return self.mismatches
        (picture, seen), reader = watch.latest, watch.reader
        if len(seen.pieces) < 0.8 * len(reader.grid.spots):  # a hand would pass for other print
            return self.mismatches
        tiles = setting_up.misplaced_tiles(picture, reader.grid, reader.pose, game.state)
        return tiles or misplaced(seen, game.state, self.markers)

    def _find_again(self, profile: Profile, state: State) -> list[str]:
        """It is slow, so it is done once for each table that has come to rest."""
        last, photo = self._glimpse, self.still()
        now = self._glimpse = Glimpse.of(photo)
        if (self._searched[0] == state and now.like(self._searched[1])) or not now.like(last):
            return self.mismatches
        self._searched = state, now
        try:
            found = setting_up.find_again(profile, state, photo)
        except VisionError as error:
            return [str(error)]
        self.profiles.adapt(profile, found)
        return []

    def _look(self, frame: Frame) -> None:
        games, game_id, profile = self._games, self._games.live_id, self._profile()
        if (watch := self._current()) is None:
            parts = profile.reader(), Referee(self.markers), Recorder()
            watch = self._watch = Watch(game_id, profile, self.markers, *parts)
        fitted = Frame(frame.time, profile.fit(frame.picture))
        picture = profile.view(watch.recorder.keep(fitted, len(games.on_table().entries)))
        seen = watch.reader.read(picture, frame.time)
        watch.latest = picture, seen
        self._problem = None if watch.reader.board_found else "The camera cannot see the board."
        with games.lock:
            if games.live is None or game_id is None or games.live_id != watch.game_id:
                return
            if events := watch.referee.observe(seen, games.live):
                pictured = any(isinstance(event, Played | Ruling | Question) for event in events)
                scale = PHOTO_WIDTH / max(picture.shape)
                photo = jpeg(shrink(picture, scale)) if pictured else None
                games.add(game_id, [(event, "camera") for event in events], photo)
            if (roll := watch.referee.provisional_roll(games.live)) != games.provisional:
                games.provisional = roll
                self._announce()
            teach(watch.reader, games.live)
            self._keep_lessons(watch, games.live.state)

    def _keep_lessons(self, watch: Watch, state: State) -> None:
        """Once a round, as a profile is large."""
        stage, lessons = (state.round, state.phase == "over"), watch.reader.learnt.lessons
        if stage != watch.stage and lessons != watch.profile.learnt.lessons:
            self.profiles.update(watch.profile, taught := watch.profile.taught_by(watch.reader))
            watch.profile = taught
        watch.stage = stage
