"""The live table: camera, referee, store and lights, and the threads that run them."""

import logging
import threading
from typing import Self

import numpy as np

from calibration.profile import Profile, load_profile
from companion.events import Game, Played, Question, Ruling
from companion.referee.referee import Referee
from companion.store.database import Store, StoreError
from companion.table.camera import Camera
from companion.table.capture import Recorder
from companion.table.games import Conflict, Games
from companion.table.lighting import Lighting
from companion.table.tiles import calibrate_for, suits
from vision.dice import shrink
from vision.errors import VisionError
from vision.geometry import Clicks, Floats, Image
from vision.observation import Observation
from vision.overlay import draw_table
from vision.photos import jpeg
from vision.reader import TableReader
from vision.sources import Frame

PHOTO_WIDTH = 960  # of the photo kept with a move


class Table:
    """Use it as a context manager: that starts and stops its threads."""

    def __init__(self, store: Store, camera: Camera | None, lights_port: str | None) -> None:
        self.camera, self.stop = camera, threading.Event()
        self._news, self._version = threading.Condition(), 0
        self.lighting = Lighting(lights_port, store)
        self.games = Games(store, self._announce)
        self.markers: bool = store.setting("markers", True)
        self.profile: Profile | None = None
        self._profile_path = store.folder / "profile.json"
        self._problem: str | None = None
        if self._profile_path.exists():
            try:
                self.profile = load_profile(self._profile_path)
            except VisionError as error:
                self._problem = str(error)
        self._watching: tuple[object, ...] = ()
        self._eyes: tuple[TableReader, Referee, Recorder] | None = None
        self._seen: tuple[Image, TableReader, Observation] | None = None
        self._threads = [
            threading.Thread(target=self._watch, daemon=True),
            threading.Thread(
                target=self.lighting.run, args=(self.stop, lambda: self.games.live), daemon=True
            ),
        ]

    def __enter__(self) -> Self:
        for thread in self._threads:
            thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop.set()
        self._announce()
        for thread in self._threads:
            thread.join(5)

    def _announce(self) -> None:
        self.lighting.wake.set()
        with self._news:
            self._version += 1
            self._news.notify_all()

    def wait_for_news(self, version: int, timeout: float) -> int:
        with self._news:
            self._news.wait_for(lambda: self._version != version, timeout)
            return self._version

    def read_markers(self, markers: bool) -> None:
        """Without them, the player leaves the three tracks to the app."""
        self.games.store.remember("markers", markers)
        self.markers = markers
        self._announce()

    def sky_view(self) -> Floats:
        """The homography from a sky column and row to the pixels of `still()`."""
        if not (self.profile and self.calibrated):
            raise Conflict("Calibrate the camera first.")
        scale = self.still().shape[1] / self.profile.grid.size[0]
        pose = self._seen[1].pose if self._seen else np.eye(3)
        return np.asarray(np.diag([scale, scale, 1]) @ pose @ self.profile.grid.sky)

    @property
    def calibrated(self) -> bool:
        game, profile = self.games.live, self.profile
        return bool(game and profile and suits(profile, game.board))

    @property
    def camera_problem(self) -> str | None:
        return (self.camera and self.camera.problem) or self._problem

    def still(self) -> Image:
        frame = self.camera and self.camera.latest
        if not frame:
            raise Conflict(self.camera_problem or "There is no picture from a camera yet.")
        return frame.picture

    def live_game(self) -> Game:
        if self.games.live is None:
            raise Conflict("Start a game first.")
        return self.games.live

    def calibrate(self, clicks: Clicks, photo: Image | None = None) -> list[str]:
        """Makes and saves a profile from the current picture. Returns any advice."""
        profile = calibrate_for(
            self.live_game().board, self.still() if photo is None else photo, clicks
        )
        profile.save(self._profile_path)
        self.profile, self._problem = profile, None
        self._announce()
        return profile.advice()

    def annotated(self) -> Image:
        """The latest picture, with what was read drawn over it."""
        picture, seen, game = self.still(), self._seen, self.games.live
        if seen is None or game is None or not self.calibrated:
            return picture
        picture, reader = seen[0].copy(), seen[1]
        marked = [spot for ruling in game.rulings for spot in ruling.spots]
        draw_table(picture, reader.grid, reader.pose, seen[2], marked)
        return picture

    def capture(self) -> bytes:
        """The last minute of frames, the profile and the log, as a file for `ufs watch`."""
        if not (self._eyes and self._seen and self.profile and self.calibrated):
            raise Conflict("The camera has not refereed anything yet.")
        return self._eyes[2].pack(self.profile, self.live_game(), self.markers)

    def _watch(self) -> None:
        for frame in self.camera.frames(self.stop, lambda: self.calibrated) if self.camera else ():
            try:
                if frame:
                    self._look(frame)
            except (VisionError, StoreError) as error:
                self._problem = str(error)
            except Exception:  # the game must stay playable, and the camera get another try
                logging.getLogger(__name__).exception("The referee failed on a frame")
                self._watching = ()
                self.stop.wait(1)

    def _look(self, frame: Frame) -> None:
        games, profile = self.games, self.profile
        if profile is None or not self.calibrated:
            return
        watching = (games.live_id, id(profile), self.markers)
        if self._eyes is None or watching != self._watching:
            self._watching = watching
            self._eyes = profile.reader(), Referee(self.markers), Recorder()
        reader, referee, recorder = self._eyes
        fitted = Frame(frame.time, profile.fit(frame.picture))
        picture = recorder.keep(fitted, len(self.live_game().entries))
        seen = reader.read(picture, frame.time)
        self._seen = picture, reader, seen
        self._problem = None if reader.board_found else "The camera cannot see the board."
        with games.lock:
            if games.live is None or games.live_id is None or games.live_id != watching[0]:
                return
            if events := referee.observe(seen, games.live):
                pictured = any(isinstance(event, Played | Ruling | Question) for event in events)
                photo = (
                    jpeg(shrink(picture, PHOTO_WIDTH / max(picture.shape))) if pictured else None
                )
                games.add(games.live_id, [(event, "camera") for event in events], photo)
            if (roll := referee.provisional_roll(games.live)) != games.provisional:
                games.provisional = roll
                self._announce()
