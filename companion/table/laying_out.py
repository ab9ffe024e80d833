"""Checking the table against the game's set-up and the profile's grid, while the camera runs."""

from contextlib import suppress
from dataclasses import replace

from calibration import checks
from calibration.finding.finder import BoardFinder
from calibration.profile import Profile
from calibration.refining import GridRefiner
from companion.events import Game
from companion.library.following import setting_up
from companion.library.following.setup_reading import read_setup, setup_in
from companion.library.following.tiles import position_of
from companion.library.profiles import Profiles
from companion.referee.setting_up import misplaced
from companion.rules import Setup, State
from companion.table.camera_session import CameraSession
from vision.errors import VisionError
from vision.geometry import Image
from vision.observation import TRACKS
from vision.sources.frame_quality import Glimpse

UNCOVERED = 0.8  # the share of the spots that must be in sight, as a hand would pass for print


class LayoutCheck:
    def __init__(self, profiles: Profiles) -> None:
        self._profiles = profiles
        self.mismatches: list[str] = []  # between the table and the game, for the player
        self._seen: tuple[Setup, Setup] | None = None  # a game's set-up, and that on the table
        self._refiner: GridRefiner | None = None
        self._glimpse: Glimpse | None = None
        # The position and the picture that were last looked at closely, and the tiles wrong there.
        self._examined: tuple[State | None, Glimpse | None] = None, None
        self._wrong_tiles: list[str] = []

    @property
    def grid_doubts(self) -> list[str]:
        """What play has shown to be wrong with the grid in use."""
        refiner, profile = self._refiner, self._profiles.in_use
        if refiner and profile and refiner.profile.grid is profile.grid:
            return list(refiner.doubts.values())
        return []

    def setup_on_table(self, game: Game) -> Setup | None:
        """Gives the set-up on the table, if it is not the game's and no move has been made."""
        chosen, seen = self._seen or (None, None)
        differs = chosen == game.board.setup and seen != chosen
        return seen if differs and not game.outcomes else None

    def note_setup(self, finder: BoardFinder, state: State) -> None:
        """Reads which tiles lie in the finder's picture, so that they can be offered."""
        seen = None
        if state.mothership == 0:  # later on, tiles are covered
            with suppress(VisionError):
                seen = state.board.setup, read_setup(finder, state.board.setup).setup
        self._seen = seen

    def _is_new(self, state: State, glimpse: Glimpse) -> bool:
        """A close look is slow, so it is taken once for each way that the table lies."""
        if self._examined[0] == state and glimpse.like(self._examined[1]):
            return False
        self._examined = state, glimpse
        return True

    def compare(self, session: CameraSession, game: Game) -> None:
        """Checks the set-up until the first move, and the grid from then on."""
        if game.outcomes or session.latest is None:
            self.mismatches = []
        if session.latest is None:
            return
        (picture, seen), reader = session.latest, session.reader
        spots_in_view = len(reader.grid.spots) - len(reader.grid.out_of_view)
        if seen.moving:
            self._examined = None, None
        elif game.outcomes:
            self._refine(session, game)
        elif len(seen.pieces) >= UNCOVERED * spots_in_view:
            self._refiner = None
            if self._is_new(game.state, Glimpse.of(picture)):
                view = session.profile.view(picture)
                fit = setting_up.tiles_in_place(view, reader.grid, reader.pose, game.state)
                self._wrong_tiles = checks.wrong_tiles(fit)
                self._seen = game.board.setup, setup_in(fit, game.board.setup)
            self.mismatches = self._wrong_tiles or misplaced(seen, game.state, session.markers)

    def _refine(self, session: CameraSession, game: Game) -> None:
        assert session.latest
        (picture, seen), profile = session.latest, session.profile
        if self._refiner is None or self._refiner.profile.grid is not profile.grid:
            self._refiner = GridRefiner(profile)
        position = None if game.rulings or game.question else position_of(game.state)
        # A player who leaves the tracks to the app may put the markers anywhere.
        in_sight = [s for s in seen.pieces if session.markers or not s.startswith(TRACKS)]
        better = self._refiner.see(profile.view(picture), session.reader.pose, in_sight, position)
        if better:
            learnt = better.learnt.after(session.reader.learnt)
            self._profiles.update(profile, replace(better, learnt=learnt))

    def find_again(self, profile: Profile, state: State, photo: Image) -> None:
        """Adapts the profile to other tiles, once the table has come to rest."""
        last, self._glimpse = self._glimpse, Glimpse.of(photo)
        if not (self._glimpse.like(last) and self._is_new(state, self._glimpse)):
            return
        self._seen, finder = None, None
        try:
            finder = BoardFinder(photo)
            self._profiles.adapt(profile, setting_up.find_again(profile, state, photo, finder))
            self.mismatches, self._examined = [], (None, None)
        except VisionError as error:
            self.mismatches = [str(error)]
            if finder:
                self.note_setup(finder, state)
