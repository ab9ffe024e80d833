"""Finding the tracks on the tiles: marks that look alike, evenly spaced on any one tile."""

from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np

from calibration.finding.base import LAST, SEAM, Base
from calibration.finding.rectified import (
    PATCH_RADIUS,
    UNIT,
    RectifiedImage,
    likeness_among,
    normalised,
    peaks,
    sample,
    shifts,
)
from calibration.finding.sky import Sky
from calibration.template import BoardTemplate
from vision.geometry import BASE_ROWS, Floats

# Scores are in marks' worth: a mark that is plain to see earns about 1.
SURE, LEAD = 0.3, 0.25  # a sure track's score for each mark, and its lead over any other place
ELSEWHERE = 0.4  # spaces by which another place differs
RADII = (0.19, 0.24, 0.3, 0.37, 0.45)  # that a mark may have, in columns
BESIDE = (0.55, 1.45)  # columns from the base's outer spaces to a track; the box has 0.98
STEPS = np.exp(np.arange(np.log(0.48), np.log(1.3), 0.022)) * UNIT  # between marks, in pixels
FROM_SEAM = np.arange(-0.15 * UNIT, 1.1 * UNIT)  # to a tile's nearest mark, in pixels
SIDEWAYS = np.arange(-4, 5)  # pixels by which a tile's marks may lie beside the first guess
SEEDS, SEEDS_TRIED = 14, 3  # round things that are looked at, and taken for a mark
RUNS_KEPT = 5
FAINT = 3.0  # levels of contrast, below which a patch is noise
HUE_SPREAD = 18.0  # levels by which the marks of one track may differ
HUE_WEIGHTS = np.array([0.5, 1, 1], np.float32)  # lightness varies along a track with the lamp
PATTERN_SHARE = 0.7  # of a mark's worth; the rest is for being round
CHANCE = 0.25  # what bare print earns at its best
OTHER_SPLIT_COST = 0.6  # for one mark more or fewer on the upper tile than the tile data has
SIDEWAYS_COST = 0.012  # for each square pixel between the two tiles' marks
# For each square log ratio: of the tiles' steps, and of the gap at the seam to the step.
UNEVEN_COST, NARROW_SEAM_COST, WIDE_SEAM_COST = 1.5, 6.0, 1.5
# From the last sky row's research mark to the city's, in sky columns and rows, as in the box.
CITY_SHIFT, CITY_STEP, CITY_SPREAD = 0.08, 1.02, (0.3, 0.3)
# From one mark of the city to the next, which no slip of a tile comes between.
STEP_ON_CITY, SPREAD_ON_CITY = 0.98, (0.08, 0.18)
RUNS_APART = 7  # steps of the search, within which two runs of marks count as one
# In base rows: the strip beside the base that is searched, and where the city ends.
STRIP_TOP, STRIP_BOTTOM, CITY_EDGE = -0.4, BASE_ROWS + 2.2, 0.45
HUE_BLUR = 3  # pixels, which leave only a mark's overall colour
CENTRING = shifts(3, 1)  # pixels by which marks are moved in search of their middles
MODEL_MARKS = 4  # the lowest of the sky, which show what the city's research marks look like
NEAR_CITY_MARK = shifts(0.48, 0.04)  # less than half a step, so that no other mark is met
CITY_MARGIN = (1.2, 1.5)  # columns and rows around the city's marks that are looked at


@dataclass(frozen=True)
class Track:
    places: Floats  # of each printed mark, as sky columns and rows
    score: float
    lead: float = np.inf

    @property
    def sure(self) -> bool:
        return self.score > SURE * len(self.places) and self.lead > LEAD


def best_of(tracks: list[Track]) -> Track:
    best = max(tracks, key=lambda track: track.score)
    others = [t.score for t in tracks if np.abs(t.places - best.places).max() > ELSEWHERE]
    return Track(best.places, best.score, min(best.lead, best.score - max(others, default=0)))


class _Run(NamedTuple):
    """The marks on one tile, from the seam outwards."""

    worth: float
    step: float
    pixels: Floats


def _runs(layers: list[Floats], plain: Floats, x: int, seam: float, way: int) -> list[_Run]:
    """The best few. `layers` says what each mark earns at each pixel, and then one past the end."""
    across = np.clip(x + SIDEWAYS, 0, plain.shape[1] - 1)

    def earned(layer: Floats, steps: float) -> Floats:
        y = np.rint(seam + way * (FROM_SEAM + STEPS[:, None] * steps)).astype(int)
        return np.asarray(layer[:, across].take(y, 0, mode="clip"))

    count = len(layers) - 1
    worth = np.sum([earned(layer, index) for index, layer in enumerate(layers)], 0)
    stray = np.maximum(plain - CHANCE, 0)  # a track has no mark halfway between two
    for index in range(count - 1):
        worth -= earned(stray, index + 0.5)
    best, runs = worth.max(2), []
    for first, step in peaks(best - best.min(), RUNS_APART, RUNS_KEPT):
        y = seam + way * (FROM_SEAM[first] + STEPS[step] * np.arange(count))
        pixels = np.c_[np.full(count, across[worth[step, first].argmax()]), y]
        runs.append(_Run(float(best[step, first]), STEPS[step], pixels))
    return runs


def _unevenness(upper: _Run, lower: _Run) -> float:
    """A printer keeps to one line and roughly to one step, and leaves more room at the seam."""
    steps = np.log([upper.step, lower.step])
    sideways, down = lower.pixels[0] - upper.pixels[0]
    gap = np.log(max(down, 1)) - steps.mean()
    seam = (WIDE_SEAM_COST if gap > 0 else NARROW_SEAM_COST) * gap**2
    return float(UNEVEN_COST * np.ptp(steps) ** 2 + seam + SIDEWAYS_COST * sideways**2)


def _passed_over(plain: Floats, upper: _Run, lower: _Run) -> float:
    """What a mark would earn that lies unclaimed at the seam, between the two tiles' runs."""
    above, below = upper.pixels[0], lower.pixels[0]
    if below[1] - above[1] < 2 * STEPS[0]:  # there is no room for one
        return 0.0
    between = np.linspace(np.add(above, (0, STEPS[0])), np.subtract(below, (0, STEPS[0])), UNIT)
    return max(float(sample(plain, between).max()) - CHANCE, 0.0)


class _Strip:
    """The table beside one side of the base, where a track may lie."""

    def __init__(self, base: Base, side: int) -> None:
        self._base = base
        outer, margin = (0 if side < 0 else LAST), 0.5
        left, right = sorted(outer + side * reach for reach in BESIDE)
        box = (left - margin, STRIP_TOP, right + margin, STRIP_BOTTOM)
        self._image = image = RectifiedImage(base.image.view, box, base.place)
        self._seam = float(image.pixels(np.array([0, SEAM]))[1])
        self._rings = np.array([image.roundness(radius) for radius in RADII])
        self._round = np.maximum(self._rings.max(0), 0)
        self._soft = cv2.GaussianBlur(image.colours, (0, 0), 1)  # numbers blur away
        self._hues = cv2.GaussianBlur(image.colours, (0, 0), HUE_BLUR) * HUE_WEIGHTS
        points = image.points(np.mgrid[: self._round.shape[1], : self._round.shape[0]].T)
        self._below_city = points[..., 1] > CITY_EDGE
        self._allowed = self._below_city & (points[..., 0] > left) & (points[..., 0] < right)
        middle = base.place(np.array([(left + right) / 2, SEAM]))
        self._lean = (image.view.top_of(middle) - middle) * UNIT

    def _like(self, marks: Floats) -> Floats:
        """Up to 1 where the pattern and the hue are as at these pixels."""
        image = self._image
        patches = normalised(image.patches(self._soft, image.points(marks)), FAINT)
        pattern = np.maximum(image.correlation(self._soft, patches.mean(0)), 0)
        if len(marks) > 1:  # any patches are like their own mean, so scale by how alike they are
            own_match = sample(pattern, marks).mean() + 0.01  # never 0
            pattern *= np.sqrt(likeness_among(patches).clip(0)) / own_match
        # A stripe or an edge is as like them all along, and a mark only at its middle.
        pattern = cv2.morphologyEx(pattern, cv2.MORPH_TOPHAT, np.ones((UNIT, 1), np.uint8))
        unlike = ((self._hues - np.median(sample(self._hues, marks), 0)) ** 2).sum(2)
        return np.asarray(pattern / (1 + unlike / HUE_SPREAD**2))

    def seeds(self) -> list[Floats]:
        """The round things that most others in line with them resemble."""
        tops = peaks(self._round * self._allowed, PATCH_RADIUS, SEEDS)

        def support(top: Floats) -> float:
            in_line = tops[np.abs(tops[:, 0] - top[0]) <= SIDEWAYS[-1]]
            like = cv2.dilate(self._like(top[None]), np.ones((3, 3), np.uint8))
            return float(sample(like, in_line).sum())

        return sorted(tops, key=support, reverse=True)[:SEEDS_TRIED]

    def centred(self, marks: Floats) -> Floats:
        """Marks look alike however far off they are taken, but are round only at their middles."""
        tried = CENTRING
        by_radius = [sample(ring, marks + tried[:, None]).sum(1) for ring in self._rings]
        return np.asarray(marks + tried[np.max(by_radius, 0).argmax()])

    def tracks(self, marks: Floats, count: int, marker: int, on_upper: int) -> list[Track]:
        """The ways in which a track could lie, in pixels, if its marks look as `marks` do."""
        plain = PATTERN_SHARE * self._like(marks) + (1 - PATTERN_SHARE) * self._round
        end = np.maximum(plain, self._round)  # it may bear a skull, or be left plain
        # A marker's outline shows anywhere between its foot and its top.
        leaning = [
            np.roll(self._round, np.rint(self._lean * share).astype(int), (1, 0))
            for share in (0, -0.5, -1)
        ]
        piece = np.maximum(plain, np.max(leaning, 0))
        layers = [end, *[plain] * (count - 2), end]
        layers[marker] = piece
        layers = [np.where(self._below_city, layer, -1) for layer in layers]
        beyond = -np.maximum(plain - CHANCE, 0) * self._below_city
        x, tracks = int(np.median(marks[:, 0])), []
        for split in range(max(1, on_upper - 1), min(count, on_upper + 2)):
            uppers = _runs([*layers[:split][::-1], beyond], plain, x, self._seam, -1)
            lowers = _runs([*layers[split:], beyond], plain, x, self._seam, 1)
            for upper, lower in product(uppers, lowers):
                cost = _unevenness(upper, lower) + OTHER_SPLIT_COST * abs(split - on_upper)
                cost += _passed_over(plain, upper, lower)
                pixels = np.vstack([upper.pixels[::-1], lower.pixels])
                tracks.append(Track(pixels, upper.worth + lower.worth - cost))
        return tracks

    def on_table(self, track: Track) -> Track:
        return Track(self._base.place(self._image.points(track.places)), track.score)


def beside_base(base: Base, template: BoardTemplate, name: str, side: int) -> Track:
    """A track on the left (-1) or the right (1) of the base."""
    strip, count, marker = _Strip(base, side), template.mark_count(name), template.marker(name)
    printed = (
        count,
        marker,
        int(np.clip(template.on_upper_tile.get(name, count // 2), 1, count - 1)),
    )
    tracks: list[Track] = []
    tried: list[Floats] = []
    for seed in strip.seeds():
        if any(np.abs(places - seed).max(1).min() < 3 for places in tried):
            continue
        rough = max(strip.tracks(seed[None], *printed), key=lambda t: t.score, default=None)
        if rough:
            tried.append(rough.places)
            plain = np.delete(rough.places, [marker, count - 1], 0)
            tracks += strip.tracks(strip.centred(plain), *printed)
    if not tracks:
        usual = np.c_[np.full(count, LAST / 2 + side * 3), np.linspace(1, BASE_ROWS - 1, count)]
        return Track(base.place(usual), 0)
    return best_of([strip.on_table(track) for track in tracks])


def beside_sky(sky: Sky, template: BoardTemplate) -> Track:
    """The research track, which begins on the city and has a mark to the left of each sky row."""
    rows, count = template.layout.sky_rows, template.mark_count("research")
    on_sky = sky.place(np.c_[np.zeros(rows), np.arange(rows, 0, -1)] + sky.research_mark)
    x, y = on_sky[0]
    beside, below = CITY_MARGIN
    bottom = y + max(count - rows, 0) + below
    image = RectifiedImage(sky.view, (x - beside, y - MODEL_MARKS, x + beside, bottom))
    soft = cv2.GaussianBlur(image.colours, (0, 0), 1)
    usual = normalised(image.patches(soft, on_sky[:MODEL_MARKS]), FAINT).mean(0)
    outlines = cv2.GaussianBlur(np.max([image.roundness(r) for r in RADII], 0), (0, 0), 1)
    like_a_mark = np.maximum(image.correlation(soft, usual), 0) ** 2
    tried = NEAR_CITY_MARK
    # The city does not share the slip of the tile above it.
    places, expected = list(on_sky), np.array([sky.research_mark[0] + CITY_SHIFT, y + CITY_STEP])
    spread = CITY_SPREAD
    for mark in reversed(range(count - rows)):
        feet = expected + tried
        # A marker has an outline at its foot and another at its top, and may let the mark show.
        tops = sky.view.top_of(feet) if mark == template.marker("research") else feet
        worth = (image.at(outlines, feet) + image.at(outlines, tops)) / 2
        worth += image.at(like_a_mark, feet) - CHANCE * ((tried / spread) ** 2).sum(1)
        places.insert(0, feet[worth.argmax()])
        expected, spread = places[0] + (0, STEP_ON_CITY), SPREAD_ON_CITY
    return Track(np.array(places[-count:]), np.sqrt(max(sky.research_likeness, 0)) * count)
