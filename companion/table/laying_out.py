"""Checking the table while the player lays it out, and finding the board again for other tiles."""

from calibration.profile import Profile
from companion.events import Game
from companion.library.following import setting_up
from companion.library.profiles import Profiles
from companion.referee.rulings import misplaced
from companion.rules import State
from companion.table.camera_session import Sitting
from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.frame_quality import Glimpse


class LayoutCheck:
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self.mismatches: list[str] = []  # between the table and the game, for the player
        self._glimpse: Glimpse | None = None
        self._searched: tuple[State | None, Glimpse | None] = None, None

    def compare(self, sitting: Sitting, game: Game) -> None:
        """From the first move on, that is for the referee."""
        if game.outcomes or sitting.latest is None:
            self.mismatches = []
            return
        (picture, seen), reader = sitting.latest, sitting.reader
        # A hand would pass for other print.
        if not seen.moving and len(seen.pieces) >= 0.8 * len(reader.grid.spots):
            view = sitting.profile.view(picture)
            tiles = setting_up.misplaced_tiles(view, reader.grid, reader.pose, game.state)
            self.mismatches = tiles or misplaced(seen, game.state, sitting.markers)

    def find_again(self, profile: Profile, state: State, photo: Image) -> None:
        """It is slow, so it is done once for each table that has come to rest."""
        last, self._glimpse = self._glimpse, Glimpse.of(photo)
        searched = self._searched[0] == state and self._glimpse.like(self._searched[1])
        if self._glimpse.like(last) and not searched:
            self._searched = state, self._glimpse
            try:
                self._profiles.adapt(profile, setting_up.find_again(profile, state, photo))
                self.mismatches = []
            except VisionError as error:
                self.mismatches = [str(error)]
