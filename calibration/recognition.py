"""Telling from a photo which of many sets of tiles lies on the table."""

from collections.abc import Iterable, Mapping
from typing import Generic, TypeVar

import numpy as np

from calibration.finding.base import find_base
from calibration.finding.finder import SIDE
from calibration.finding.rectified import UNIT, Flat
from calibration.finding.sky import Sky, SkyFinder
from calibration.printed import Printed
from vision.dice.detection import shrink
from vision.geometry import Floats, Image

Name = TypeVar("Name")
SURELY_FOUND = 0.6  # a fit that no lattice of chance marks reaches
_NEAR = np.mgrid[-2:3, -2:3].T.reshape(-1, 2) / UNIT


def _inked(flat: Flat, printed: Printed) -> float:
    """How closely the ink on the sky's spaces follows the pattern of its symbols."""
    cells, marked = printed.sky_cells
    ink = np.log(flat.at(flat.ink, cells[:, None] + _NEAR).max(1) + 1)
    return float(np.mean((ink - ink.mean()) * (marked - marked.mean())) / marked.std())


class Recogniser(Generic[Name]):
    def __init__(self, photo: Image) -> None:
        self._photo = shrink(photo, SIDE / max(photo.shape)) if max(photo.shape) > SIDE else photo
        self._finder = SkyFinder(self._photo)
        self._found: dict[tuple[tuple[str, ...], int], tuple[Sky, Flat] | None] = {}

    def _find(self, printed: Printed) -> tuple[Sky, Flat] | None:
        if (key := (printed.sky, printed.position.mothership)) not in self._found:
            sky = self._finder.find(printed, plainly=True)
            self._found[key] = (sky, Flat(self._photo, sky.lens, sky.homography)) if sky else None
        return self._found[key]

    def shows(self, printed: Printed) -> bool:
        """Whether that sky is there, or one that differs from it by a tile."""
        return self._find(printed) is not None

    def sky(self, skies: Mapping[Name, Printed], tries: Iterable[Name]) -> Name | None:
        """One of the `tries` must be within a tile of the truth: the rest is read off the ink."""
        for name in tries:
            if (found := self._find(skies[name])) is None:
                continue
            flat, rows = found[1], len(skies[name].sky)
            alike = [other for other in skies if len(skies[other].sky) == rows]
            read = max(alike, key=lambda other: _inked(flat, skies[other]))
            if (again := self._find(skies[read])) and again[0].fit > SURELY_FOUND:
                return read
        fits = {
            name: found[0].fit
            for name, printed in skies.items()
            if (found := self._found.get((printed.sky, printed.position.mothership)))
        }
        return max(fits, key=fits.__getitem__, default=None)

    def base(self, bases: Mapping[Name, Printed]) -> Name:
        """They all have the sky that the photo shows."""
        if (sky := self._finder.find(next(iter(bases.values())))) is None:
            return next(iter(bases))
        flat = Flat(self._photo, sky.lens, sky.homography)
        return max(bases, key=lambda name: find_base(flat, bases[name])[1])

    def standing(self, printed: Printed, places: Floats) -> Floats:
        """The log odds of a piece at each place, which is given as a sky column + i * row."""
        found = self._find(printed)
        return found[1].standing(places)[0] if found and len(places) else np.zeros(len(places))
