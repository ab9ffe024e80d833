"""The camera's thread: frames through the reader and the referee, into the live game."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from time import monotonic

import numpy as np

from calibration.clicks import moved
from calibration.profile import Profile
from companion.events import Game, Played, Question, Ruling
from companion.library.command_queue import in_turn
from companion.library.following.follower import guessed
from companion.library.following.tiles import calibrate_for, layout_of, suits
from companion.library.following.watch import teach
from companion.library.games import Conflict, Games
from companion.library.profiles import Profiles
from companion.library.reporting.sessions import LiveSession, RecentFrames, SessionIndex
from companion.rules import Move, State
from companion.store.database import StoreError
from companion.table.camera import Camera
from companion.table.camera_session import CameraSession
from companion.table.laying_out import LayoutCheck
from vision.errors import VisionError
from vision.geometry import Clicks, Floats, Grid, Image, project
from vision.observation import Observation
from vision.overlay import draw_table
from vision.pieces.appearance import AppearanceModel
from vision.sources.frames import Frame
from vision.sources.photos import thumbnail

CHECK_EVERY = 1.5  # seconds between checks of the set-up
PICTURE_WAIT = 5.0
UNMOVED = 2.0  # pixels by which a board that lies still may seem to move
FAILED = "The camera is no longer following the game, after a fault in the app. Your game is kept."


class Watcher:
    def __init__(self, games: Games, camera: Camera | None) -> None:
        self._games, self.queue = games, games.queue
        self._chosen = camera, threading.Event()  # Choosing another camera sets the event.
        self.profiles = Profiles(games.store)
        self.layout = LayoutCheck(self.profiles)
        self.markers: bool = games.store.setting("markers", True)
        self.quiet: bool = games.store.setting("quiet", False)
        self._game_on_a_break: int | None = None  # the game that the player has paused
        self.failed = False
        self._session: CameraSession | None = None
        self._problem: str | None = None
        self._suspended, self._checked_at = False, 0.0

    @property
    def camera(self) -> Camera | None:
        return self._chosen[0]

    @in_turn
    def switch(self, camera: Camera | None) -> None:
        (_, replaced), self._chosen = self._chosen, (camera, threading.Event())
        replaced.set()
        self.retry()

    @in_turn
    def retry(self) -> None:
        """Follows the game again after a fault, starting from its log as a restart would."""
        if self.failed:
            self._session, self.failed = None, False
        self.queue.announce()

    @property
    def calibrated(self) -> bool:
        game, profile = self._games.live, self.profiles.in_use
        frame = self.camera and self.camera.latest
        if profile is None or (frame and not profile.takes(frame.picture)):
            return False
        if game is None:
            return False
        # A printed value that is corrected during the game moves no space.
        begun_on = replace(game.state, board=game.first_board)
        same_spaces = layout_of(game.board) == layout_of(game.first_board)
        return suits(profile, game.state) or (same_spaces and suits(profile, begun_on))

    @property
    def problem(self) -> str | None:
        if self.failed:
            return FAILED
        return (self.camera and self.camera.problem) or self.profiles.problem or self._problem

    def reload(self) -> None:
        self.markers, self._session = self._games.store.setting("markers", True), None
        self.quiet = self._games.store.setting("quiet", False)
        self.profiles.reload()

    @in_turn
    def set_reading_markers(self, markers: bool) -> None:
        """If the markers are not read, the app keeps the three tracks by itself."""
        self._games.store.remember("markers", markers)
        self.markers = markers
        self.queue.announce()

    @in_turn
    def set_quiet(self, quiet: bool) -> None:
        """In quiet mode everything is followed, but nothing is said until the game is over."""
        self._games.store.remember("quiet", quiet)
        self.quiet = quiet
        self.queue.announce()

    @property
    def hides_rulings(self) -> bool:
        """Whether quiet mode is holding back the rulings and questions of a game under way."""
        game = self._games.live
        return self.quiet and game is not None and game.state.status == "playing"

    @in_turn
    def take_a_break(self, paused: bool) -> None:
        """The referee sees nothing until the player resumes, or another game comes to the table."""
        self._games.on_table()
        self._game_on_a_break = self._games.live_id if paused else None
        self.queue.announce()

    @property
    def on_a_break(self) -> bool:
        return self._game_on_a_break is not None and self._game_on_a_break == self._games.live_id

    def follows(self, game_id: int) -> bool:
        """Whether the camera sees that game's table just now."""
        session, seen = self._current_session(), self.seen()
        in_view = seen is not None and self.calibrated and not self.problem
        return in_view and self._following and session is not None and session.game_id == game_id

    def table_as_it_lies(self, game: Game) -> Move | None:
        """The move that would make the game agree with the table. Call it in the queue."""
        session = self._current_session()
        return session.referee.table_as_it_lies(game) if session else None

    def photo_of(self, position: State) -> bytes | None:
        """Gives a photo of the table as it lay at rest in a recent position."""
        session = self._current_session()
        return session.photos.get(position) if session else None

    def still(self) -> Image:
        frame = self.camera and self.camera.latest
        if not frame:
            raise Conflict(self.problem or "There is no picture from a camera yet.")
        return frame.picture

    def calibrate(
        self,
        clicks: Clicks,
        photo: Image | None = None,
        distortion: float = 0.0,
        name: str = "",
        replacing: int | None = None,
    ) -> Profile:
        """Makes a profile from the current picture, keeps it, and uses it."""
        state = self._games.on_table().state
        made = calibrate_for(state, self.still() if photo is None else photo, clicks, distortion)
        made = replace(made, name=name)
        self.profiles.start_using(made, replacing)
        self.layout.mismatches = []
        self.queue.announce()
        return made

    def _current_session(self) -> CameraSession | None:
        """Gives the session, unless the game, the profile or `markers` has changed since."""
        session = self._session
        if session is None or session.game_id != self._games.live_id:
            return None
        if session.profile is not self.profiles.in_use or session.markers != self.markers:
            return None
        return session

    def _profile(self) -> Profile:
        if not (self.profiles.in_use and self.calibrated):
            raise Conflict("Calibrate the camera first.")
        return self.profiles.in_use

    def sight(self) -> tuple[Image, Grid, Floats]:
        """The straightened picture, the grid, and the homography from the grid to the picture."""
        profile, session = self._profile(), self._current_session()
        return (
            profile.view(self.still()),
            profile.grid,
            session.reader.pose if session else np.eye(3),
        )

    def clicks(self) -> Clicks:
        """Gives the profile's clicks, moved to where the board now lies in the picture."""
        profile, session = self._profile(), self._current_session()
        frame, lens = self.camera and self.camera.latest, profile.lens
        scale = frame.picture.shape[1] / profile.grid.size[0] if frame else 1
        pose = session.reader.pose if session else np.eye(3)
        spots = np.array(list(profile.grid.spots.values()))
        if np.abs(project(pose, spots) - spots).max() < UNMOVED:
            return moved(profile.clicks, lambda at: np.multiply(at, scale))
        return moved(
            profile.clicks,
            lambda at: lens.bend_points(project(pose, lens.straighten_points(at))) * scale,
        )

    def learnt(self) -> AppearanceModel:
        return (
            session.reader.learnt
            if (session := self._current_session())
            else self._profile().learnt
        )

    def seen(self) -> Observation | None:
        session = self._current_session()
        return session.latest[1] if session and session.latest else None

    @contextmanager
    def suspended(self) -> Iterator[None]:
        """Keeps frames from the referee while the block runs. A player's pause is a break."""
        self._suspended = True
        try:
            yield
        finally:
            self._suspended = False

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
        picture, session, game = self.still(), self._current_session(), self._games.live
        if session is None or session.latest is None or game is None or not self.calibrated:
            return picture
        picture, seen = session.profile.view(session.latest[0]).copy(), session.latest[1]
        rulings = () if self.hides_rulings else game.rulings
        marked = [spot for ruling in rulings for spot in ruling.spots]
        draw_table(picture, session.reader.grid, session.reader.pose, seen, marked)
        return picture

    @in_turn
    def capture(self) -> bytes:
        """A file from which `ufs watch` replays the game as the referee saw it."""
        if not ((session := self._current_session()) and session.latest):
            raise Conflict("The camera has not refereed anything yet.")
        return session.recorder.pack(session.profile, self._games.on_table(), session.markers)

    @in_turn
    def recent_frames(self) -> RecentFrames | None:
        """Gives the last minute's frames for a report, after saving the observations so far."""
        if (session := self._session) is None:
            return None
        session.saved.save()
        return RecentFrames(session.saved.folder, session.recorder.frames())

    def run(self) -> None:
        """Reads each camera that is chosen, and closes it before the next is opened."""
        while True:
            camera, replaced = self._chosen
            if self.queue.stop.is_set():
                return
            self._session = self._problem = None  # another camera has another clock
            if camera:
                for frame in camera.frames(replaced, lambda: self._following and self.calibrated):
                    if self._following and not replaced.is_set():
                        self._take(frame)
            replaced.wait()

    @property
    def _following(self) -> bool:
        return not (self.failed or self._suspended or self.on_a_break)

    def _take(self, frame: Frame | None) -> None:
        try:
            if frame and self.calibrated:
                self._read_frame(frame)
            if monotonic() > self._checked_at + CHECK_EVERY:
                self._check_layout()
                self._checked_at = monotonic()
        except (VisionError, StoreError, Conflict) as error:
            self._problem, self._checked_at = str(error), monotonic()
        except Exception:  # the game stays playable by taps, and the session is kept for a capture
            logging.getLogger(__name__).exception("The referee failed on a frame")
            self.failed = True
            self.queue.announce()

    def _check_layout(self) -> None:
        game, profile, session = self._games.live, self.profiles.in_use, self._current_session()
        if not (game and profile and self.camera and self.camera.latest):
            self.layout.mismatches = []
        elif not self.calibrated:
            self.layout.find_again(profile, game.state, self.still())
        elif session:
            self.layout.compare(session, game)

    def _new_session(self, game_id: int, began: float) -> CameraSession:
        profile, entries = self._profile(), len(self._games.on_table().entries)
        index = SessionIndex(markers=self.markers, first_entry=entries)
        saved = LiveSession(self._games.store, game_id, profile, index)
        return CameraSession(game_id, profile, self.markers, began, saved)

    def _read_frame(self, frame: Frame) -> None:
        session, game_id = self._current_session(), self._games.live_id
        if game_id is None:
            return
        if session is None or session.recorder.full:
            session = self._session = self._new_session(game_id, frame.time)
        frame, entries = session.read(frame), len(self._games.on_table().entries)
        self._problem = None if session.reader.board_found else "The camera cannot see the board."
        try:
            self._referee(session, frame.picture)
            session.photograph()
        finally:
            session.recorder.keep(frame, entries)

    @in_turn
    def _referee(self, session: CameraSession, picture: Image) -> None:
        games = self._games
        if games.live is None or games.live_id != session.game_id:
            return
        if events := session.judge(games.live):
            pictured = any(isinstance(event, Played | Ruling | Question) for event in events)
            photo = thumbnail(session.profile.view(picture)) if pictured else None
            try:
                games.add(session.game_id, [(event, "camera") for event in events], photo)
            except (StoreError, Conflict):  # the referee believes that they were logged
                self._session = None
                raise
        if self.hides_rulings and (answer := guessed(games.live)):
            games.add(session.game_id, [(event, "camera") for event in answer])
        if (roll := session.referee.provisional_roll(games.live)) != games.provisional:
            games.provisional = roll
            self.queue.announce()
        teach(session.reader, session.referee, games.live)
        self._save_what_was_learnt(
            session, (games.live.state.round, games.live.state.phase == "over")
        )

    def _save_what_was_learnt(self, session: CameraSession, stage: tuple[int, bool]) -> None:
        """Stores the profile only once a round, because it is large."""
        old, reader = session.profile, session.reader
        if stage != session.stage and reader.learnt.lessons != old.learnt.lessons:
            self.profiles.update(old, taught := old.taught_by(reader))
            session.profile = taught
        session.stage = stage
