"""Finding the tracks on the tiles: marks that look alike, evenly spaced on any one tile."""

from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from calibration.finding.band import FINE, Band
from calibration.finding.lining_up import ALIKE, line_up
from calibration.finding.marks import Marks
from calibration.finding.rectified import Flat, xy
from calibration.printed import Printed
from vision.geometry import COLUMNS, TILE_ROWS, Floats

SURE = 0.3  # a track's score, and its lead over any other place
LEAD = 0.03
MIDDLE = (len(COLUMNS) - 1) / 2
STEPS = np.exp(np.arange(np.log(0.48), np.log(1.7), 0.02)) * FINE  # between marks
FROM_SEAM = np.arange(-0.15 * FINE, 1.5 * FINE)  # to a tile's nearest mark
BESIDE = 1.15  # columns from the base's outer spaces to the middle of the band that is searched


@dataclass(frozen=True)
class Track:
    places: Floats  # of each position, as x + iy in sky units
    score: float
    lead: float = 1.0

    @property
    def sure(self) -> bool:
        return self.score > SURE and self.lead > LEAD


def best_of(tracks: list[Track]) -> Track:
    best = max(tracks, key=lambda track: track.score)
    others = [t.score for t in tracks if np.abs(t.places - best.places).max() > 0.45]
    return Track(best.places, best.score, min(best.lead, best.score - max(others, default=0)))


class _Run(NamedTuple):
    """The marks on one tile, from the seam outwards."""

    worth: float
    step: float
    pixels: Floats


def _runs(layers: Floats, kinds: list[int], x: int, seam: float, way: int) -> list[_Run]:
    """The best few. `kinds` says in which of `layers` each mark is looked up; 0 is a plain mark."""
    across = np.arange(max(0, x - 7), min(layers.shape[2], x + 8))

    def seen(layer: int, steps: float) -> Floats:
        y = np.rint(seam + way * (FROM_SEAM + STEPS[:, None] * steps)).astype(int)
        return np.asarray(layers[layer][:, across][np.clip(y, 0, layers.shape[1] - 1)])

    worth = np.sum([seen(kind, index) for index, kind in enumerate(kinds)], 0)
    # A track has no mark halfway between two, and none past its end.
    worth -= sum(np.maximum(seen(0, index + 0.5) - 0.2, 0) for index in range(len(kinds) - 1))
    worth = worth - np.maximum(seen(1, len(kinds)) - 0.3, 0) - 0.0008 * (across - x) ** 2
    best, found = worth.max(2), []
    tops = best >= cv2.dilate(best, np.ones((9, 7), np.uint8))
    for step, first in np.argwhere(tops)[np.argsort(-best[tops])[: 4 if len(kinds) > 1 else 12]]:
        y = seam + way * (FROM_SEAM[first] + STEPS[step] * np.arange(len(kinds)))
        pixels = np.c_[np.full(len(y), across[worth[step, first].argmax()]), y]
        found.append(_Run(float(best[step, first]), STEPS[step] * (len(kinds) > 1), pixels))
    return found


def _unevenness(upper: _Run, lower: _Run) -> float:
    """A printer keeps roughly to one spacing, and leaves more room at the seam."""
    steps = np.log([run.step for run in (upper, lower) if run.step])
    gap = np.log(max(lower.pixels[0, 1] - upper.pixels[0, 1], 1)) - steps.mean()
    return float(1.5 * np.ptp(steps) ** 2 + 6 * min(gap, 0) ** 2 + 2.5 * max(gap, 0) ** 2)


class TrackFinder:
    """Points are x + iy in sky units."""

    def __init__(self, flat: Flat, printed: Printed) -> None:
        self._flat, self._ends = flat, dict(printed.layout.track_ends)
        self._rows, self._skipped = len(printed.sky), printed.skipped
        self._markers = {name: int(printed.position.place_of(name)) for name in self._ends}
        if printed.skipped is not None:  # here marks are counted as they are printed
            self._ends["research"] += 1
            self._markers["research"] += self._markers["research"] >= printed.skipped

    def _layers(self, band: Band, marks: Floats) -> Floats:
        """How each place would do as a plain mark, as an end, under the marker and next to it."""
        plain = 0.7 * band.likeness(marks) + 0.3 * np.maximum(band.roundness, 0)
        end = np.maximum(plain, band.roundness * 0.8)  # it may bear a skull
        # A piece has an outline, but rough print can pass for one too.
        outline = band.at_feet(cv2.GaussianBlur(np.maximum(band.roundness, 0), (0, 0), 1.5))
        piece = np.sqrt(outline) * (0.3 + band.solid * (0.55 + 0.35 * band.pieces))
        return np.array([plain, end, np.maximum(plain, piece), np.maximum(plain, 0.7 * piece)])

    def _across_seam(
        self, band: Band, name: str, top: int, seam: float, marks: Floats
    ) -> list[Track]:
        count, marker, x = self._ends[name] + 1, self._markers[name], int(np.median(marks[:, 0]))
        layers = self._layers(band, marks)
        layers[:, :top] = -1  # the city has marks of its own
        kinds = [1, *(3 * (abs(place - marker) == 1) for place in range(1, count - 1)), 1]
        kinds[marker] = 2
        tracks = []
        for split in range(1, count):
            for upper in _runs(layers, kinds[:split][::-1], x, seam, -1):
                for lower in _runs(layers, kinds[split:], x, seam, 1):
                    worth = upper.worth + lower.worth - _unevenness(upper, lower)
                    tracks.append(
                        Track(np.vstack([upper.pixels[::-1], lower.pixels]), worth / count)
                    )
        return tracks

    def beside_base(self, names: list[str], side: int, column: Floats) -> dict[str, Track]:
        """Each track as it would lie beside `column`, the base's first (-1) or last (1)."""
        down = (column[-1] - column[0]) / (len(column) - 1)
        start = column[0] + side * BESIDE - down * 1.5
        band = Band(self._flat, start, start + down, abs(down) * self._flat.row * 10, 1.9)
        upper = TILE_ROWS["base"]
        seam, seeds = band.along(column[upper - 1 : upper + 1].mean()), band.likeliest_marks(12)
        top = round(band.along(column[0] - down * 0.6))
        seeds = seeds[seeds[:, 1] > top]
        # A mark is one of many alike.
        support = [band.likeness(seed[None])[seeds[:, 1], seeds[:, 0]].sum() for seed in seeds]
        found = {}
        for name in names:
            tracks = [Track(np.zeros((self._ends[name] + 1, 2)), 0)]
            for seed in seeds[np.argsort(support)[::-1][:3]]:
                tracks += self._across_seam(band, name, top, seam, seed[None])
            rough = max(tracks, key=lambda track: track.score).places
            bare = np.delete(rough, [self._markers[name], len(rough) - 1], 0)
            tracks = self._across_seam(band, name, top, seam, bare)
            found[name] = best_of([Track(band.in_sky(t.places), t.score) for t in tracks])
        return found

    def beside_sky(self, side: int) -> tuple[Floats, Floats, float]:
        """The research marks on that side: as if no tile had slipped, as seen, and a score."""
        rows, marks = np.arange(1.0, self._rows + 1), Marks.in_a_row(self._flat)
        rows = rows[rows != self._ends["research"] + 1 - self._markers["research"]]
        lines = MIDDLE + side * np.arange(2.6, 3.8, 0.04)[:, None] + rows * 1j
        line = lines[marks.rhythm(lines, np.full(len(lines), 1j), centred=True).argmax()]
        places, alike = line_up(self._flat, xy(line))
        # Marks look alike however far off they are taken, but are round only about their middles.
        band = Band(self._flat, line[0].real, line[-1], (self._rows + 1) * self._flat.row, 2)
        shifts = np.mgrid[-6:7, -6:7].T.reshape(-1, 1, 2)
        pixels = (places - (line[0].real, 0)) * (FINE, FINE * self._flat.row) + (FINE, 0)
        x, y = np.clip(np.rint(pixels + shifts).astype(int), 0, np.subtract(band.size, 1)).T
        roundness = band.roundness[y, x].mean(0) - 0.001 * (shifts**2).sum((1, 2))
        shift = shifts[roundness.argmax(), 0] / (FINE, FINE * self._flat.row)
        sure = alike > ALIKE
        return xy(line)[sure] + shift, places[sure] + shift, float(alike.mean())

    def on_city(self, sky: Floats, base_top: float) -> Track:
        """The research track, given its marks on the sky from the top. It begins on the city."""
        count, marker = self._ends["research"] + 1 - self._rows, self._markers["research"]
        start, depth = sky[-4] - 0.6j, base_top - sky[-4].imag + 0.6
        band = Band(self._flat, start, start + 1j, depth * self._flat.row, 2)
        known = np.array([(FINE + (at - start).real * FINE, band.along(at)) for at in sky[-4:]])
        _, end, piece, _ = self._layers(band, known)
        y, x = np.indices(end.shape)
        paths = [Track(known[-1:], 0)]
        for position in reversed(range(count)):
            layer, longer = piece if position == marker else end, []
            for path in paths:
                last = path.places[-1]
                gap = np.log(np.maximum(y - last[1], 0.1) / (FINE * self._flat.row))
                worth = layer - 3 * np.minimum(gap + 0.2, 0) ** 2 - 0.3 * np.maximum(gap, 0) ** 2
                worth = worth - 0.8 * ((x - last[0]) / FINE) ** 2
                tops = worth >= cv2.dilate(worth, np.ones((9, 9), np.uint8))
                for at in np.argwhere(tops)[np.argsort(-worth[tops])[:4]]:
                    score = path.score + worth[tuple(at)] / count
                    longer.append(Track(np.vstack([path.places, at[::-1]]), score))
            paths = longer
        marks = (np.r_[sky, band.in_sky(path.places[1:])][::-1] for path in paths)
        tracks = (own if self._skipped is None else np.delete(own, self._skipped) for own in marks)
        return best_of([Track(t, path.score) for t, path in zip(tracks, paths, strict=True)])
