"""One live game, seen through one profile: what the reader and the referee remember of it."""

from calibration.profile import Profile
from companion.events import Event, Game
from companion.library.following.capture import Recorder
from companion.library.following.watch import read
from companion.library.reporting.sessions import LiveSession
from companion.referee.referee import Referee
from companion.rules import State
from vision.geometry import Image
from vision.observation import Observation
from vision.sources.frames import Frame
from vision.sources.photos import thumbnail

MOST_PHOTOS = 60  # of positions that a rewind could go back to


class CameraSession:
    """A session's clock starts at its first frame, as a video's does."""

    def __init__(
        self, game_id: int, profile: Profile, markers: bool, began: float, saved: LiveSession
    ) -> None:
        self.saved = saved  # for reports
        self.game_id, self.profile, self.markers, self._began = game_id, profile, markers, began
        self.reader, self.referee, self.recorder = profile.reader(), Referee(markers), Recorder()
        self.latest: tuple[Image, Observation] | None = None
        self.stage: tuple[int, bool] | None = None  # the round, and whether the game is over
        self.photos: dict[State, bytes] = {}  # of the table at rest, the latest last

    def read(self, frame: Frame) -> Frame:
        """Reads a frame, and gives it back at the profile's size and on the session's clock."""
        frame = Frame(frame.time - self._began, self.profile.fit(frame.picture))
        self.latest = frame.picture, read(frame, self.profile, self.reader)
        return frame

    def judge(self, game: Game) -> list[Event]:
        """Gives the referee's events for the frame that was last read.

        The observation is recorded first, so that a capture holds it even if the referee fails.
        """
        assert self.latest
        self.recorder.note(self.latest[1], len(game.entries))
        events = []
        try:
            events = self.referee.observe(self.latest[1], game)
        finally:
            self.saved.add(
                self.latest[1], len(game.entries) + len(events), game.state.phase == "over"
            )
        self.recorder.logged += len(events)
        return events

    def photograph(self) -> None:
        """Keeps a photo of the table at rest for a rewind. A move's own shows it half made."""
        position = self.referee.position_at_rest
        if position and self.latest and position not in self.photos:
            self.photos[position] = thumbnail(self.profile.view(self.latest[0]))
            if len(self.photos) > MOST_PHOTOS:
                del self.photos[next(iter(self.photos))]
