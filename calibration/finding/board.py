"""One fit for the whole board: a camera that explains the sky and the base together."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.finding.base import (
    CORNERS,
    Base,
    RoomMap,
    image_below_sky,
    likely_places,
    place_base,
)
from calibration.finding.camera import View, fit_view
from calibration.finding.card import on_card
from calibration.finding.explosions import Guess
from calibration.finding.sky import Sky, place_sky, rough_sky
from calibration.finding.tracks import Track, beside_base, beside_sky
from calibration.template import BoardTemplate
from vision.geometry import BASE_ROWS, COLUMNS, EDGE_MARGIN, Floats, Image, sky_above
from vision.lens import Lens

# A sky that is there has a likeness from 0.3 up, and one made of chance marks seldom has 0.2.
SKY_LIKENESS = 0.22
PLAIN_PATTERN = 6.0  # a guess's score that needs no base to bear it out; chance reaches 5
BASE_FIT = 0.4  # a base that is there has a fit from 0.5 up, and bare print about 0.25
FEWEST_LANDMARKS = 6  # that fix a camera


@dataclass(frozen=True)
class BoardFit:
    template: BoardTemplate
    sky: Sky | None  # None if the base was found alone
    base: Base

    @property
    def view(self) -> View:
        return self.base.image.view

    @cached_property
    def other_base_fits(self) -> dict[str, float]:
        """How well each of the template's other bases would do in the same place."""
        return {name: self._fit_of(other) for name, other in self.template.other_bases.items()}

    def _fit_of(self, template: BoardTemplate) -> float:
        return RoomMap(template).settle(self.base.image, self.base.corners)[1]

    def is_more_like(self, edition: BoardTemplate) -> bool:
        """Whether a base of that edition would do better here than any of this one."""
        theirs = max(map(self._fit_of, edition.every_base))
        return theirs > max(self.base.fit, *self.other_base_fits.values(), 0)

    @property
    def shows_a_base(self) -> bool:
        return self.base.fit > BASE_FIT or max(self.other_base_fits.values(), default=0) > BASE_FIT

    @cached_property
    def tracks(self) -> dict[str, Track]:
        """Those that were found at all. Every copy has each of them on the same side."""
        template = self.template
        if template.tracks_card:
            damage = beside_base(self.base, template, "damage", -1)
            return on_card(self.base, template) | {"damage": damage}
        tracks = {"research": beside_sky(self.sky, template)} if self.sky else {}
        tracks["energy"] = beside_base(self.base, template, "energy", -1)
        tracks["damage"] = beside_base(self.base, template, "damage", 1)
        return tracks

    def track_places(self, name: str) -> Floats:
        """For each of a track's positions, which leave out a mark that is skipped."""
        places, skipped = self.tracks[name].places, self.template.skipped
        return (
            np.delete(places, skipped, 0) if name == "research" and skipped is not None else places
        )

    def spaces(self, area: str) -> Floats:
        """The sky's or the base's, by row and then by column. The sky has a row 0."""
        rows = (
            range(self.template.layout.sky_rows + 1) if area == "sky" else range(1, BASE_ROWS + 1)
        )
        cells = np.array([[(x, y) for x in range(len(COLUMNS))] for y in rows], np.float64)
        if area == "base":
            return self.base.place(cells)
        return self.sky.place(cells) if self.sky else cells

    @cached_property
    def rows_cut_off(self) -> int:
        """How many of the sky's rows, from row 1 down, are not wholly in view."""
        whole = self.view.sees(self.spaces("sky")[1:], EDGE_MARGIN).all(1)
        return int(max(np.flatnonzero(~whole), default=-1)) + 1

    @cached_property
    def spots(self) -> dict[str, Floats]:
        """Every spot that was placed, whether in view or not."""
        spots: dict[str, Floats] = {}
        for area, first_row in (("sky", 0), ("base", 1)) if self.sky else (("base", 1),):
            for row, places in enumerate(self.spaces(area), first_row):
                spots |= {f"{area}:{c}{row}": at for c, at in zip(COLUMNS, places, strict=True)}
        for name in self.tracks:
            spots |= {f"{name}:{n}": at for n, at in enumerate(self.track_places(name))}
        return spots


def _base_below(view: View, template: BoardTemplate) -> Base:
    image = image_below_sky(view, template.layout.sky_rows)
    base = place_base(image, template, likely_places(image, template))
    if base.fit > BASE_FIT:
        return base
    # The plan of the wrong rooms may fit best in the wrong place.
    others = [place_base(image, o, likely_places(image, o)) for o in template.other_bases.values()]
    return max([base, *others], key=lambda one: one.fit)


def _base_at(view: View, template: BoardTemplate, pixels: Floats) -> Base:
    image = image_below_sky(view, template.layout.sky_rows)
    return place_base(image, template, [view.to_table(pixels)])


def fit_from_sky(guess: Guess, template: BoardTemplate) -> BoardFit | None:
    """The board, if the rest of the picture bears out this guess at its sky."""
    photo, rough = guess.view.photo, rough_sky(guess.view, template, guess.sides)
    if rough.likeness < SKY_LIKENESS or len(rough.landmarks.cells) < FEWEST_LANDMARKS:
        return None
    view = fit_view(photo, rough.landmarks)
    base = _base_below(view, template)
    corners = view.to_photo(base.corners)
    if base.fit > BASE_FIT:
        view = fit_view(photo, rough.landmarks.joined(base.landmarks(template.layout.sky_rows)))
    fit = BoardFit(template, place_sky(view, rough), _base_at(view, template, corners))
    return fit if guess.score > PLAIN_PATTERN or fit.shows_a_base else None


def fit_in_place(view: View, corners: Floats, template: BoardTemplate) -> BoardFit:
    """A quick fit to a board whose place is known, which is enough to tell its tiles."""
    sky = rough_sky(view, template, [0] * len(template.sky_tiles))
    image = image_below_sky(view, template.layout.sky_rows)
    corners, fit = RoomMap(template).settle(image, corners)
    base = Base(image, corners, np.array([corners, corners]), fit)
    return BoardFit(template, sky if sky.likeness > SKY_LIKENESS else None, base)


def _view_from_base(photo: Image, lens: Lens, corners: Floats, sky_rows: int) -> View:
    pixels = lens.straighten_points(corners).astype(np.float32)
    base = cv2.getPerspectiveTransform(CORNERS.astype(np.float32), pixels)
    return View(photo, lens, sky_above(base, sky_rows))


def fit_base_alone(photo: Image, lens: Lens, corners: Floats, template: BoardTemplate) -> BoardFit:
    """The base near these pixels of its corner spaces."""
    for _ in range(2):  # the first round shows the camera's perspective
        view = _view_from_base(photo, lens, corners, template.layout.sky_rows)
        base = _base_at(view, template, corners)
        corners = view.to_photo(base.corners)
    return BoardFit(template, None, base)


def fit_from_base(photo: Image, guesses: list[Floats], template: BoardTemplate) -> BoardFit | None:
    """The base, at the best of these guesses."""
    lens, rows = Lens((photo.shape[1], photo.shape[0])), template.layout.sky_rows
    maps, tried = [RoomMap(own) for own in template.every_base], []
    for pixels in guesses:
        for _ in range(2):  # the first round shows the camera's perspective
            view = _view_from_base(photo, lens, pixels, rows)
            image, corners = image_below_sky(view, rows), view.to_table(pixels)
            rooms = max(maps, key=lambda own: float(own.fit(image, corners)))
            corners, fit = rooms.settle(image, corners)
            pixels = view.to_photo(corners)
        if fit > BASE_FIT:
            tried.append((fit * rooms.outline_strength(image, corners), pixels))
    if not tried:
        return None
    return fit_base_alone(photo, lens, max(tried, key=lambda one: one[0])[1], template)
