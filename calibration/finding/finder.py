"""Finding the board with no clicks, and saying so when that is in doubt.

`explosions` and `lone_base` make first guesses, `board` fits the whole board to each, and
`calibration.checks` says what is doubtful about the fit.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration import checks
from calibration.advice import check_picture, why_unusable
from calibration.clicks import moved
from calibration.finding.base import usual_corners
from calibration.finding.board import (
    PLAIN_PATTERN,
    BoardFit,
    fit_base_alone,
    fit_from_base,
    fit_from_sky,
)
from calibration.finding.camera import View
from calibration.finding.explosions import Blots, Guess, find_blots, guess_sky
from calibration.finding.lone_base import guess_base
from calibration.template import BoardTemplate
from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import COLUMNS, EDGE_MARGIN, Clicks, Floats, Grid, Image, top_row_of
from vision.lens import Lens
from vision.observation import TRACKS

SIDE = 1920  # pixels; a larger photo is reduced first
SKIES_TRIED = 3
FAINT_PATTERN = 2.0  # the least score of a guess that is worth a fit: about three explosions
MOST_ROWS_UNSEEN = 6  # of the sky that may be in view, and yet too few to be found
IN_LINE = 0.06  # spaces by which a place may be off the line between its neighbours' clicks
NO_BOARD = (
    "No board with these tiles is in view: check the edition and the tiles, "
    "and that at least the whole base is in the picture."
)


@dataclass(frozen=True)
class Found:
    """With any doubt, the clicks are only a start for the player to drag into place.

    They leave out whatever part of the sky and the tracks is cut off.
    """

    clicks: dict[str, dict[str, tuple[float, float]]]
    distortion: float
    doubts: list[str]


def _bends(points: Floats, first: int, last: int) -> list[int]:
    """The fewest points, from `first` to `last`, between which the rest lie evenly."""
    even = np.linspace(points[first], points[last], last - first + 1)
    off = np.linalg.norm(points[first : last + 1] - even, axis=1)
    if off.max() <= IN_LINE:
        return sorted({first, last})
    bend = first + int(off.argmax())
    return _bends(points, first, bend) + _bends(points, bend, last)[1:]


def _outer_columns(spaces: Floats, first_row: int) -> dict[str, Floats]:
    """The corner spaces, and as many others down the two sides as the tiles' slips call for."""
    return {
        f"{COLUMNS[column]}{first_row + row}": spaces[row, column]
        for column in (0, len(COLUMNS) - 1)
        for row in _bends(spaces[:, column], 0, len(spaces) - 1)
    }


def _tracks_to_click(fit: BoardFit, whole_sky: bool) -> dict[str, Floats]:
    """In a view of part of the board, only as much of each track as is surely seen."""
    tracks = {name: fit.track_places(name) for name in fit.tracks}
    if whole_sky:
        track_ends = fit.template.layout.track_ends
        # The player needs rings to drag even for a track that was not found.
        _, top, _, bottom = usual_corners(fit.template.layout.sky_rows)
        for beside, name in enumerate(sorted(set(TRACKS) - tracks.keys()), 2):
            tracks[name] = np.add(np.linspace(top, bottom, track_ends[name] + 1), (beside, 0))
        return tracks
    for name in checks.may_be_cut_off(fit) & tracks.keys():
        seen = np.logical_and.accumulate(fit.view.sees(tracks[name], EDGE_MARGIN))
        whole_needed = fit.template.tracks_card
        if not fit.tracks[name].sure or seen.sum() < (len(seen) if whole_needed else 2):
            del tracks[name]
        else:
            tracks[name] = tracks[name][seen]
    return tracks


def _places_to_click(fit: BoardFit) -> dict[str, dict[str, Floats]]:
    places, top_row = {}, checks.top_row_in_view(fit)
    if top_row:
        places["sky"] = _outer_columns(fit.spaces("sky")[top_row:], top_row)
    places["base"] = _outer_columns(fit.spaces("base"), 1)
    for name, marks in _tracks_to_click(fit, top_row == 1).items():
        places[name] = {str(n): marks[n] for n in _bends(marks, 0, len(marks) - 1)}
    return places


class BoardFinder:
    """Looks at one photo. Raises VisionError, naming the cause, if no board could show in it."""

    def __init__(self, photo: Image) -> None:
        check_picture(photo)
        self._photo = shrink(photo, SIDE / max(photo.shape)) if max(photo.shape) > SIDE else photo
        self._scale = self._photo.shape[1] / photo.shape[1]
        self._guesses: dict[BoardTemplate, list[Guess]] = {}
        self._fits: dict[BoardTemplate, BoardFit | None] = {}
        self._other_editions: dict[BoardTemplate, str] = {}  # the sentences that name them

    @cached_property
    def _blots(self) -> Blots:
        return find_blots(self._photo)

    def _sky_guesses(self, template: BoardTemplate) -> list[Guess]:
        if template not in self._guesses:
            guesses = guess_sky(self._photo, self._blots, template, SKIES_TRIED)
            self._guesses[template] = [guess for guess in guesses if guess.score > FAINT_PATTERN]
        return self._guesses[template]

    def plainly_shows(self, template: BoardTemplate) -> bool:
        """A quick look for most of that edition's sky, with whichever sides up."""
        return any(guess.score > PLAIN_PATTERN for guess in self._sky_guesses(template))

    def _search(self, template: BoardTemplate) -> BoardFit | None:
        if not self.plainly_shows(template):
            for sentence, edition in template.other_editions.items():
                if self.plainly_shows(edition):
                    self._other_editions[template] = sentence
                    return None
        for guess in self._sky_guesses(template):
            if fit := fit_from_sky(guess, template):
                return fit
        alone = fit_from_base(self._photo, guess_base(self._photo, template), template)
        if alone is None or template.layout.sky_rows - alone.rows_cut_off > MOST_ROWS_UNSEEN:
            return None
        for sentence, edition in template.other_editions.items():
            if alone.is_more_like(edition):
                self._other_editions[template] = sentence
                return None
        return alone

    def fit(self, template: BoardTemplate) -> BoardFit | None:
        """The board of that edition, even if a sky tile is turned or the base is another."""
        if template not in self._fits:
            self._fits[template] = self._search(template)
        return self._fits[template]

    def fit_near(
        self, template: BoardTemplate, clicks: Clicks, distortion: float
    ) -> BoardFit | None:
        """The board that lies about where these clicks say, if any does."""
        lens = Lens((self._photo.shape[1], self._photo.shape[0]), distortion)
        clicks = moved(clicks, lambda at: np.multiply(at, self._scale))
        if top_row_of(clicks):
            grid = Grid(template.layout, moved(clicks, lens.straighten_points), lens.size)
            guess = Guess(0, View(self._photo, lens, grid.sky), [0] * len(template.sky_tiles))
            if fit := fit_from_sky(guess, template):
                return fit
        corners = np.array([clicks["base"][space] for space in template.layout.corners("base")])
        alone = fit_base_alone(self._photo, lens, corners, template)
        return alone if alone.shows_a_base else None

    def check(self, template: BoardTemplate, clicks: Clicks, distortion: float) -> list[str]:
        """What the picture says against a grid that the player has made."""
        fit = self.fit(template) or self.fit_near(template, clicks, distortion)
        return checks.misplaced_clicks(fit, moved(clicks, lambda at: np.multiply(at, self._scale)))

    def shows_other_edition(self, template: BoardTemplate) -> bool:
        return self.fit(template) is None and template in self._other_editions

    def why_not_found(self, template: BoardTemplate) -> str:
        return self._other_editions.get(template) or why_unusable(self._photo) or NO_BOARD

    def find(self, template: BoardTemplate) -> Found:
        """Raises VisionError, naming the cause, if neither the sky nor the base is there."""
        if (fit := self.fit(template)) is None:
            raise VisionError(self.why_not_found(template))
        farthest = np.subtract(fit.view.lens.size, 1)

        def pixel(place: Floats) -> tuple[float, float]:
            x, y = (np.clip(fit.view.to_photo(place), 0, farthest) / self._scale).round(1).tolist()
            return x, y

        clicks = {
            area: {name: pixel(place) for name, place in places.items()}
            for area, places in _places_to_click(fit).items()
        }
        return Found(clicks, fit.view.lens.distortion, checks.doubts_about(fit))


def find_board(photo: Image, template: BoardTemplate) -> Found:
    return BoardFinder(photo).find(template)
