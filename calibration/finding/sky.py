"""Placing each sky tile, and telling its side, by symbols that are printed alike."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from calibration.finding.camera import Landmarks, View, slips
from calibration.finding.rectified import (
    PATCH_RADIUS,
    RectifiedImage,
    combinations_of,
    normalised,
    shifts,
)
from calibration.template import BLANK, EXPLOSION, RED_EXPLOSION, BoardTemplate, Side, SkyTile
from vision.geometry import COLUMNS, Floats

RESEARCH = "R"  # the letter for a research mark. Every box has one to the left of each row.
RESEARCH_COLUMNS = np.arange(-1.3, -0.64, 0.025)  # the box has it at -0.92
RESEARCH_RADII = (0.2, 0.26, 0.32, 0.39)  # in columns
BOLD = (EXPLOSION, RED_EXPLOSION, RESEARCH)  # these show even before their tile is placed
FAINT = 1.0  # levels of contrast, below which a patch is noise
# The fewest and most rows from an explosion down to the middle of its space.
DROPS = np.array([0, 0.25])
# How a tile may lie out of line: shifts in spaces and turns in radians.
_SLIDES = np.arange(-0.4, 0.41, 0.05)
POSES = combinations_of(_SLIDES, _SLIDES, np.arange(-0.04, 0.041, 0.02))
POSE_COSTS = ((POSES / (0.45, 0.4, 0.06)) ** 2).sum(1)  # in symbols' worth
ALIKE = 0.4  # the correlation with its kind at which a symbol's place counts
OFF_CENTRE = (0.05, 0.05)  # spaces by which a kind of symbol is usually printed off centre
HALF_IN_VIEW = 0.3  # spaces from a symbol's middle to the photo's edge
# The sky's spaces with room for the research track, and for a first guess that is a little off.
LEFT_EDGE, RIGHT_EDGE, TOP_EDGE, BELOW_LAST_ROW = -2.6, 5, -0.8, 1.2
NOISE_BLUR = 0.8  # pixels
RESEARCH_DROPS = np.arange(-0.15, 0.16, 0.05)  # rows by which a mark may lie below its row's middle
NEAR_SYMBOL = shifts(0.2, 0.04)  # where a symbol may be, once its tile is placed
NEAR_NEXT_MARK = shifts(0.28, 0.04)  # and a research mark, once the one below it is found


class TilePlace(NamedTuple):
    tile: SkyTile
    side: int  # which of its sides is likelier
    pose: Floats  # its shift in x and y, and its turn
    evidence: dict[Side, float]  # for each side: about the number of its symbols that are seen
    shown: float  # how much of its likelier side's symbols is seen, where 1 is as usual
    symbols: int  # that it should have in view

    def place(self, points: Floats) -> Floats:
        return _posed(self.tile, self.pose, points)


@dataclass(frozen=True)
class Sky:
    view: View
    template: BoardTemplate
    tiles: list[TilePlace]
    landmarks: Landmarks
    explosion_offset: Floats  # how far from the middle of its space an explosion is printed
    research_mark: Floats  # its column, and how far below its row's middle it lies
    likeness: float  # the mean correlation among symbols of a kind
    research_likeness: float

    def place(self, points: Floats) -> Floats:
        """Where these points lie, each on its own tile."""
        owners = self.template.tile_of(points)
        placed = np.array([own.place(points) for own in self.tiles])
        return np.asarray(np.take_along_axis(placed, owners[None, ..., None], 0)[0])


def _posed(tile: SkyTile, poses: Floats, points: Floats) -> Floats:
    """The points after a small shift, and a small turn about the tile's middle."""
    around = points - ((len(COLUMNS) - 1) / 2, np.mean(tile.rows))
    return np.asarray(points + poses[..., :2] + poses[..., 2:] * around[..., ::-1] * (-1, 1))


class _TilePlacer:
    """One round of placing the tiles, for one guess at the camera."""

    def __init__(
        self, view: View, template: BoardTemplate, sides: list[int], explosion_offset: Floats
    ) -> None:
        self.explosion_offset = explosion_offset
        self._view, self._template, self.sides = view, template, list(sides)
        self._tiles = template.sky_tiles
        bottom = template.layout.sky_rows + BELOW_LAST_ROW
        self._image = RectifiedImage(view, (LEFT_EDGE, TOP_EDGE, RIGHT_EDGE, bottom))
        self._detail = cv2.GaussianBlur(self._image.detail, (0, 0), NOISE_BLUR)
        self.poses = np.zeros((len(self._tiles), 3))
        self.research_mark = np.array([RESEARCH_COLUMNS.mean(), 0])
        self._matches: dict[str, Floats] = {}  # by letter, how like that symbol each pixel is
        self.usual: dict[str, float] = {}  # and how like it its own places are
        if not template.tracks_card:
            self.centre_research()

    def _symbols(self, index: int, side: int) -> tuple[Floats, Floats]:
        """The places and letters of the symbols in view on one side of a tile."""
        tile, template = self._tiles[index], self._template
        cells, letters = template.spaces(tile, tile.sides[side])
        cells[np.isin(letters, (EXPLOSION, RED_EXPLOSION))] += self.explosion_offset
        if not template.tracks_card:
            marker_row = template.mark_count("research") - template.marker("research")
            marks = [np.add(self.research_mark, (0, row)) for row in tile.rows if row != marker_row]
            cells, letters = np.vstack([cells, *marks]), np.r_[letters, [RESEARCH] * len(marks)]
        kept = (letters != BLANK) & self._view.sees(cells, HALF_IN_VIEW)
        return cells[kept], letters[kept]

    def _everything(self) -> tuple[Floats, Floats, Floats]:
        """All symbols in view: their spaces, where their tiles have put them, and their letters."""
        cells, places, letters = [], [], []
        for index, tile in enumerate(self._tiles):
            own, kinds = self._symbols(index, self.sides[index])
            cells.append(own)
            places.append(_posed(tile, self.poses[index], own))
            letters.append(kinds)
        return np.vstack(cells), np.vstack(places), np.concatenate(letters)

    def centre_research(self) -> None:
        """Marks look alike however far off they are taken, but are round only at their middles."""
        _, places, letters = self._everything()
        tried = combinations_of(RESEARCH_COLUMNS, RESEARCH_DROPS)
        marks = places[letters == RESEARCH] - self.research_mark + tried[:, None]
        by_radius = [self._image.at(self._image.roundness(r), marks).sum(1) for r in RESEARCH_RADII]
        self.research_mark = tried[np.max(by_radius, 0).argmax()]

    def _drop_to_thin_symbols(self) -> float:
        """How far below the present places the arrows and mothership symbols lie."""
        _, places, letters = self._everything()
        middles, side = np.add(places, (0, DROPS.mean())), 2 * PATCH_RADIUS + 1
        ink = np.zeros(side)  # for each line of a patch
        for letter in set(letters.tolist()) - set(BOLD):
            patches = normalised(
                self._image.patches(self._detail, middles[letters == letter]), FAINT
            )
            # What two patches share is the symbol, as clutter differs from one to the next.
            shared = patches.sum(0) ** 2 - (patches**2).sum(0)
            ink += np.maximum(shared.reshape(side, -1).sum(1), 0)
        line = np.average(np.arange(side) - PATCH_RADIUS, weights=ink + 1e-9)
        return float(np.clip(DROPS.mean() + line / self._image.scale[1], *DROPS))

    def centre_spaces(self) -> None:
        """An explosion may leave room for its number, but all else lies level with its row."""
        if self._template.tracks_card:
            drop = self._drop_to_thin_symbols()
        else:
            self.centre_research()
            drop = self.research_mark[1]
        self.poses[:, 1] += drop
        self.explosion_offset, self.research_mark = (
            self.explosion_offset - (0, drop),
            self.research_mark - (0, drop),
        )

    def learn_symbols(self, only: tuple[str, ...] | None = None) -> None:
        """Each kind is taken to look like the mean of its places."""
        _, places, letters = self._everything()
        for letter in set(letters.tolist()):
            own = places[letters == letter]
            if len(own) > 1 and (only is None or letter in only):
                patches = normalised(self._image.patches(self._detail, own), FAINT)
                self._matches[letter] = self._image.correlation(self._detail, patches.mean(0))
                # A patch is part of the mean, so it would match somewhat even if it were noise.
                match = float(self._image.at(self._matches[letter], own).mean())
                self.usual[letter] = (len(own) * match**2 - 1) / (len(own) - 1)

    def _match(self, places: Floats, letters: Floats) -> Floats:
        """How like its letter's symbol each place is. A kind that was not learnt gives 0."""
        matches = np.zeros(places.shape[:-1])
        for letter, layer in self._matches.items():
            own = letters == letter
            matches[..., own] = self._image.at(layer, places[..., own, :])
        return matches

    def place_tile(self, index: int) -> TilePlace:
        tile, tried = self._tiles[index], []
        for side in range(len(tile.sides)):
            cells, letters = self._symbols(index, side)
            matches = self._match(_posed(tile, POSES[:, None], cells), letters)
            best = (matches.sum(1) - POSE_COSTS).argmax()
            expected = np.sqrt([max(self.usual.get(letter, 0), 0) for letter in letters])
            # The log likelihood ratio of a symbol against none is in proportion to this.
            evidence = (matches[best] - expected / 2) @ expected * 2 - POSE_COSTS[best]
            own = letters != RESEARCH
            shown = matches[best, own] @ expected[own] / max(expected[own] @ expected[own], 1e-6)
            tried.append((float(evidence), POSES[best], float(shown), int(own.sum())))
        self.sides[index] = max(range(len(tried)), key=lambda side: tried[side][0])
        _, self.poses[index], shown, count = tried[self.sides[index]]
        by_side = {side: own[0] for side, own in zip(tile.sides, tried, strict=True)}
        return TilePlace(tile, self.sides[index], self.poses[index].copy(), by_side, shown, count)

    def place_tiles(self, only: tuple[str, ...] | None = None) -> list[TilePlace]:
        self.learn_symbols(only)
        return [self.place_tile(index) for index in range(len(self._tiles))]

    def _follow_research(self, seen: Floats, matches: Floats, marks: Floats) -> None:
        """Steps from mark to mark up the sky, as those far from any explosion may be far off."""
        tried, drift, trend = NEAR_NEXT_MARK, np.zeros(2), np.zeros(2)
        cells = self._everything()[0]
        first = True
        for mark in np.flatnonzero(marks)[::-1]:
            expected = seen[mark] if first else cells[mark] + drift + trend
            match = self._image.at(self._matches[RESEARCH], expected + tried)
            best = (match - (tried**2).sum(1)).argmax()
            seen[mark], matches[mark] = expected + tried[best], match[best]
            if match[best] > ALIKE:
                step = np.zeros(2) if first else seen[mark] - cells[mark] - drift
                # A tile may slip sideways at one seam, but the rows' length changes steadily.
                trend = (trend + step * (0.5, 1)) / 2
                drift, first = seen[mark] - cells[mark], False
            else:
                drift = drift + trend

    def landmarks(self) -> Landmarks:
        """The symbols that are plain to see."""
        cells, places, letters = self._everything()
        around = places + NEAR_SYMBOL[:, None]
        tried = self._match(around, letters)
        seen, matches = around[tried.argmax(0), np.arange(len(cells))], tried.max(0)
        marks = letters == RESEARCH
        if RESEARCH in self._matches:
            self._follow_research(seen, matches, marks)
        sure = matches > ALIKE
        if not sure.any():
            return Landmarks(cells[sure], cells[sure], np.zeros((0, 0, 2)))
        # Each kind of symbol may be printed a little off the middle of its space.
        kinds = [
            np.outer(letters == own, way) for own in set(letters) for way in np.diag(OFF_CENTRE)
        ]
        slack = np.vstack([slips(self._template.tile_of(cells)), kinds])
        return Landmarks(cells[sure], self._view.to_photo(seen[sure]), slack[:, sure])

    def sky(self, tiles: list[TilePlace]) -> Sky:
        letters = self._everything()[2]
        alike = [self.usual.get(letter, 0) for letter in letters[letters != RESEARCH]]
        return Sky(
            self._view,
            self._template,
            tiles,
            self.landmarks(),
            self.explosion_offset,
            self.research_mark,
            float(np.mean(alike)) if alike else 0.0,
            self.usual.get(RESEARCH, 0.0),
        )


def rough_sky(view: View, template: BoardTemplate, sides: list[int]) -> Sky:
    """The sky near a first guess, which has each tile's likeliest side in `sides`."""
    fit = _TilePlacer(view, template, sides, np.zeros(2))
    fit.place_tiles(BOLD)
    fit.centre_spaces()
    return fit.sky(fit.place_tiles())


def place_sky(view: View, rough: Sky) -> Sky:
    """The sky once more, through a better guess at the camera."""
    fit = _TilePlacer(
        view, rough.template, [own.side for own in rough.tiles], rough.explosion_offset
    )
    fit.place_tiles()
    if not rough.template.tracks_card:
        fit.centre_research()
    return fit.sky(fit.place_tiles())
