"""First guesses at where the sky lies, from the pattern of its explosions.

Explosions are bright, warm blots on every printing. Three of them are laid on every three
neighbouring blots in the photo, and the guesses that explain most of the others are kept.
"""

from dataclasses import dataclass
from itertools import combinations, permutations, product
from typing import NamedTuple

import cv2
import numpy as np

from calibration.finding.camera import Landmarks, View, fit_homography, fit_view, slips
from calibration.finding.rectified import peaks, sample
from calibration.template import BLANK, EXPLOSION, RED_EXPLOSION, UNKNOWN, BoardTemplate
from vision.dice.detection import shrink
from vision.geometry import COLUMNS, TILE_ROWS, Floats, Image, project
from vision.lens import Lens

SIDE = 960  # pixels of the longer side, at which blots are looked for
HEAT = np.array([[0.35, 0.5, 1.0]])  # of lightness, redness and yellowness
BLURS = 1.7 * 1.4 ** np.arange(7)  # pixels, for blots from the farthest view to the nearest
MOST_BLOTS = 90  # the sky has about 20, and tracks, rooms and pieces have the rest
NEIGHBOURS = 9  # of a blot, among which two of the same tile are expected
SIZE_SPREAD = 0.5  # the log of the ratio by which two explosions may differ in size
HEAT_SPREAD = 1.1  # and in strength
COLOUR_SPREAD = 25.0  # levels of difference that count as much as twice the distance
BLOT_SIZES = (0.07, 0.36)  # an explosion's blur, in spaces
ASPECTS = (0.6, 1.3)  # a row over a column, as a tilted camera sees them
MOST_SKEW = 0.3  # the cosine of the angle between rows and columns
TRIANGLES_A_SIDE = 4
LEAST_TRIANGLE = 1.5  # twice the area, in spaces, of a triangle too flat to fix a guess
NEAR = 0.3  # spaces between an explosion and its blot, at which half of the credit is lost
PAIRED = 0.42  # spaces, beyond which they are no pair
MISSED = 0.3  # what an explosion with no blot costs, where one with a blot earns the rest of 1
ON_OTHER_SYMBOL = 0.25  # what a blot earns there, as some printings have warm arrows too
REACHES = (4, 6, 9, 13, 20)  # rows from the first three, over which a guess is extended
GUESSES_EXTENDED = 24
SAME_PLACE = 0.7  # spaces by which two guesses at one sky differ at most
FEWEST = 4  # explosions that make a guess
NUMBER_WIDTH = 1.2  # of the strokes of a number on an explosion, as a multiple of its blur
PEAKS_APART = 5  # pixels
BLOT_RADIUS = 1.5  # times its blur; a weaker peak within that is part of the same blot
NEGLIGIBLE = 20  # halvings of a credit, after which more would only underflow
BEST_A_TRIANGLE = 3  # guesses that are kept for each


class Guess(NamedTuple):
    score: float  # about the number of explosions found, less those missed and stray blots
    view: View
    sides: list[int]  # for each tile, which of its sides has the explosions that were found


@dataclass(frozen=True)
class Blots:
    pixels: Floats
    sizes: Floats  # pixels
    strengths: Floats
    colours: Floats

    def like(self, index: Floats) -> Floats:
        """For each of these blots, which of all the blots resemble it."""
        size = np.abs(np.log(self.sizes / self.sizes[index, None]))
        strength = np.abs(np.log(self.strengths / self.strengths[index, None]))
        return np.asarray((size < SIZE_SPREAD) & (strength < HEAT_SPREAD))


def _bump(heat: Floats, blur: float) -> Floats:
    """How steeply the heat falls away on all sides, so that edges and lines count for nothing."""
    # Closing wipes out a dark number that is printed on an explosion.
    brush = np.ones((max(3, round(blur * NUMBER_WIDTH) | 1),) * 2, np.uint8)
    soft = cv2.GaussianBlur(cv2.morphologyEx(heat, cv2.MORPH_CLOSE, brush), (0, 0), blur)
    xx, yy = cv2.Sobel(soft, -1, 2, 0, ksize=1), cv2.Sobel(soft, -1, 0, 2, ksize=1)
    xy = cv2.Sobel(soft, -1, 1, 1, scale=0.25)  # which gives it the units of the other two
    return np.asarray((-(xx + yy) / 2 - cv2.magnitude((xx - yy) / 2, xy)) * np.float32(blur**2))


def find_blots(photo: Image) -> Blots:
    scale = SIDE / max(photo.shape)
    lab = cv2.cvtColor(shrink(photo, scale), cv2.COLOR_BGR2LAB).astype(np.float32)
    heat = cv2.transform(lab, HEAT)
    bumps = np.array([_bump(heat, blur) for blur in BLURS])
    tops = peaks(bumps.max(0), PEAKS_APART, 3 * MOST_BLOTS)
    own = bumps[:, tops[:, 1], tops[:, 0]]
    sizes = BLURS[own.argmax(0)]
    apart = np.linalg.norm(tops[:, None] - tops, axis=2)
    within_stronger = np.tril(apart < BLOT_RADIUS * np.maximum(sizes[:, None], sizes), -1).any(1)
    kept = np.flatnonzero(~within_stronger)[:MOST_BLOTS]
    colours = sample(cv2.GaussianBlur(lab, (0, 0), BLURS[1]), tops[kept])
    return Blots((tops[kept] + 0.5) / scale - 0.5, sizes[kept] / scale, own.max(0)[kept], colours)


class _Pattern:
    """The sky's spaces in view, and what each side of each tile has on them."""

    def __init__(self, template: BoardTemplate) -> None:
        self.tiles: list[tuple[slice, Floats]] = []  # its part of `cells`; letters by side
        cells: list[tuple[float, float]] = []
        for tile in template.sky_tiles:
            sides = []
            for side in tile.sides:
                places, letters = template.spaces(tile, side)
                sides.append(dict(zip(map(tuple, places.tolist()), letters, strict=True)))
            own = sorted(set().union(*sides))
            letters = np.array([[side.get(place, UNKNOWN) for place in own] for side in sides], str)
            self.tiles.append((slice(len(cells), len(cells) + len(own)), letters))
            cells += own
        self.cells = np.array(cells).reshape(-1, 2)
        everywhere = [letters for _, letters in self.tiles]
        self._explosive = [np.isin(own, (EXPLOSION, RED_EXPLOSION)) for own in everywhere]
        self._credits = [
            np.select([explosive, own == BLANK], [1, -1], ON_OTHER_SYMBOL)
            for own, explosive in zip(everywhere, self._explosive, strict=True)
        ]

    def triangles(self) -> list[Floats]:
        """On each side, a few triangles of like explosions: small ones that are not flat."""
        found = []
        for part, sides in self.tiles:
            for letters, kind in product(sides, (EXPLOSION, RED_EXPLOSION)):
                threes = combinations(self.cells[part][letters == kind], 3)
                own = [np.c_[three, np.ones(3)] for three in threes]
                own = [corners for corners in own if abs(np.linalg.det(corners)) > LEAST_TRIANGLE]
                own.sort(key=lambda corners: corners.var(0).sum() / abs(np.linalg.det(corners)))
                found += own[:TRIANGLES_A_SIDE]
        return found

    def score(self, apart: Floats, counted: Floats) -> tuple[Floats, list[Floats]]:
        """Guesses' scores and likeliest sides, from how far each space is from a blot."""
        hits = counted * np.exp2(-np.minimum((apart / NEAR) ** 2, NEGLIGIBLE))
        by_tile = [
            hits[..., part] @ credits.T - counted[..., part] @ (MISSED * explosive.T)
            for (part, _), credits, explosive in zip(
                self.tiles, self._credits, self._explosive, strict=True
            )
        ]
        return np.sum([own.max(-1) for own in by_tile], 0), [own.argmax(-1) for own in by_tile]

    def explosive(self, sides: list[Floats]) -> Floats:
        return np.concatenate([own[side] for own, side in zip(self._explosive, sides, strict=True)])


def _neighbouring_threes(blots: Blots) -> Floats:
    """Each blot with every two of those that are nearest to it, in place and in colour."""
    indices = np.arange(len(blots.pixels))
    apart = np.linalg.norm(blots.pixels[:, None] - blots.pixels, axis=2)
    apart *= 1 + np.linalg.norm(blots.colours[:, None] - blots.colours, axis=2) / COLOUR_SPREAD
    threes = []
    for first, alike in zip(indices, blots.like(indices), strict=True):
        nearest = [other for other in np.argsort(apart[first])[1:] if alike[other]][:NEIGHBOURS]
        threes += [(first, *pair) for pair in permutations(nearest, 2)]
    return np.array(threes, int).reshape(-1, 3)


def _plausible(maps: Floats, sizes: Floats) -> Floats:
    """Which affine maps a camera could give, for explosions of those sizes. Mirrors are allowed."""
    column, row = np.linalg.norm(maps[:, 0], axis=1), np.linalg.norm(maps[:, 1], axis=1)
    square = np.abs((maps[:, 0] * maps[:, 1]).sum(1)) < MOST_SKEW * column * row
    shaped = (row > ASPECTS[0] * column) & (row < ASPECTS[1] * column)
    sized = (sizes > BLOT_SIZES[0] * column) & (sizes < BLOT_SIZES[1] * column)
    return np.asarray(square & shaped & sized)


class _SkySearch:
    def __init__(self, photo: Image, blots: Blots, template: BoardTemplate) -> None:
        self._photo, self._blots, self._pattern = photo, blots, _Pattern(template)
        self._template, self._lens = template, Lens((photo.shape[1], photo.shape[0]))

    def _inside(self, pixels: Floats) -> Floats:
        x, y = pixels[..., 0], pixels[..., 1]
        return np.asarray((x >= 0) & (y >= 0) & (x < self._lens.size[0]) & (y < self._lens.size[1]))

    def first_guesses(self) -> list[tuple[float, Floats, int, float]]:
        """The best first: each one's score, homography, first blot and middle row."""
        blots, cells, threes = self._blots, self._pattern.cells, _neighbouring_threes(self._blots)
        scale = SIDE / max(self._lens.size)
        dots = np.ones(np.ceil(np.multiply(self._lens.size[::-1], scale)).astype(int) + 1, np.uint8)
        dots[tuple(np.rint(blots.pixels * scale).astype(int).T[::-1])] = 0
        distance = cv2.distanceTransform(dots, cv2.DIST_L2, 3) / scale
        guesses = []
        for corners in self._pattern.triangles():
            maps = np.linalg.inv(corners) @ blots.pixels[threes]
            kept = _plausible(maps, blots.sizes[threes[:, 0]])
            maps, firsts, middle = maps[kept], threes[kept, 0], corners[:, 1].mean()
            pixels = cells @ maps[:, :2] + maps[:, 2:]
            apart = sample(distance, pixels * scale) / np.linalg.norm(maps[:, :1], axis=2)
            counted = self._inside(pixels) & (np.abs(cells[:, 1] - middle) < REACHES[1])
            scores, _ = self._pattern.score(apart, counted)
            for best in np.argsort(-scores)[:BEST_A_TRIANGLE]:
                homography = np.vstack([maps[best].T, [0, 0, 1]])
                guesses.append((scores[best], homography, firsts[best], middle))
        return sorted(guesses, key=lambda guess: -guess[0])

    def pair_up(self, view: View, pixels: Floats, near: Floats) -> tuple[Guess, Floats, Floats]:
        """The guess for the `near` spaces, the explosions that have a blot, and those blots."""
        cells = self._pattern.cells
        apart = np.linalg.norm(cells[:, None] - view.to_table(pixels), axis=2)
        counted = near & self._inside(view.to_photo(cells))
        score, sides = self._pattern.score(apart.min(1), counted)
        paired = counted & self._pattern.explosive(sides) & (apart.min(1) < PAIRED)
        guess = Guess(float(score), view, list(map(int, sides)))
        return guess, cells[paired], pixels[apart.argmin(1)[paired]]

    def extended(
        self, homography: Floats, first: int, middle: float
    ) -> tuple[Guess, Floats] | None:
        """A guess about a few rows, carried over the whole sky; and the blots that it draws on."""
        pixels = self._blots.pixels[self._blots.like(np.array(first))]
        for reach in REACHES:
            near = np.abs(self._pattern.cells[:, 1] - middle) < reach
            guess, cells, paired = self.pair_up(
                View(self._photo, self._lens, homography), pixels, near
            )
            if len(cells) < FEWEST - 1 or np.linalg.matrix_rank(cells - cells[0]) < 2:
                return None
            homography = fit_homography(cells, paired)
        return (guess, pixels) if len(cells) >= FEWEST else None

    def through_lens(self, guess: Guess, pixels: Floats) -> Guess:
        everywhere = np.ones(len(self._pattern.cells), bool)
        for _ in range(2):  # a wide lens brings the sky's far ends within reach
            _, cells, paired = self.pair_up(guess.view, pixels, everywhere)
            if len(cells) >= FEWEST:
                seen = Landmarks(cells, paired, slips(self._template.tile_of(cells)))
                guess = self.pair_up(fit_view(self._photo, seen), pixels, everywhere)[0]
        return guess


def guess_sky(photo: Image, blots: Blots, template: BoardTemplate, most: int) -> list[Guess]:
    """The likeliest different places of the sky, the best first."""
    if len(blots.pixels) < FEWEST:
        return []
    search = _SkySearch(photo, blots, template)
    tried = [search.extended(*guess[1:]) for guess in search.first_guesses()[:GUESSES_EXTENDED]]
    last_row = template.layout.sky_rows
    lowest_tile = np.array([(0, last_row - TILE_ROWS["sky"]), (len(COLUMNS) - 1, last_row)])
    guesses: list[Guess] = []
    for guess, pixels in sorted(filter(None, tried), key=lambda one: -one[0].score):
        seen = project(guess.view.sky, lowest_tile)
        if all(
            np.abs(other.view.to_table(seen) - lowest_tile).max() > SAME_PLACE for other in guesses
        ):
            guesses.append(search.through_lens(guess, pixels))
        if len(guesses) == most:
            break
    return guesses
