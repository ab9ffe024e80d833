"""Scoring places by how much they look like a track's marks. Points are x + iy, in sky units."""

import cv2
import numpy as np

from calibration.finding.rectified import Flat, xy
from vision.geometry import Floats

_PATCH = (np.mgrid[-3:4, -3:4].T.reshape(-1, 2) @ [1, 1j]) * 0.125


class Marks:
    """`faint` is the contrast below which a pattern may be the table's grain."""

    def __init__(self, flat: Flat, layers: Floats, patch: Floats, faint: float) -> None:
        self._flat, self._layers, self._patch, self._faint = flat, layers, patch, faint

    @classmethod
    def in_a_row(cls, flat: Flat) -> "Marks":
        """Numbers differ, but each is a patch of detail. It is narrow, to miss what lies beside."""
        detail = cv2.GaussianBlur(np.linalg.norm(_fine(flat), axis=2), (0, 0), 1.5)
        patch = _PATCH.real + _PATCH.imag * 0.85j
        return cls(flat, np.dstack([flat.colours, detail * 4]), patch, 9)

    @classmethod
    def in_a_lattice(cls, flat: Flat) -> "Marks":
        """Thin outlines count as much as the bold edges around them."""
        return cls(flat, np.clip(_fine(flat)[..., :1], -4, 4), _PATCH * 1.2, 2)

    def _looks(self, places: Floats, step: Floats) -> Floats:
        """Each place's patch, turned and sized to the step, as a vector of length up to 1."""
        frame = step / np.maximum(np.abs(step), 1)
        points = places[..., None] + frame[..., None, None] * self._patch
        patches = self._flat.at(self._layers, xy(points))
        looks = (patches - patches.mean(-2, keepdims=True)).reshape(*places.shape, -1)
        length = np.sqrt((looks**2).sum(-1, keepdims=True) + self._faint**2 * len(_PATCH))
        return np.asarray(looks / length)

    def neighbourly(self, places: Floats, step: Floats) -> Floats:
        """How alike each place and the next look, which forgives a step that is a little off."""
        here, between = (self._looks(places + step[..., None] * by, step) for by in (0, 0.5))
        alike = (here[..., 1:, :] * here[..., :-1, :]).sum(-1).mean(-1)
        return np.asarray(alike - np.maximum((here * between).sum(-1).mean(-1), 0))

    def rhythm(self, places: Floats, step: Floats, centred: bool = False) -> Floats:
        """How alike all places look. An edge or a stripe looks the same halfway between them."""
        looks, count = self._looks(places, step), places.shape[-1]
        total = looks.sum(-2)
        alike = ((total**2).sum(-1) - (looks**2).sum((-2, -1))) / (count * (count - 1))
        between = self._looks(places + step[..., None] / 2, step).sum(-2)
        score = alike - np.maximum((total * between).sum(-1) / count**2, 0)
        if centred:
            turned = total.reshape(*total.shape[:-1], len(_PATCH), -1)[..., ::-1, :]
            score += 0.3 * (total * turned.reshape(total.shape)).sum(-1) / count**2
        return np.asarray(score)

    def centred(self, places: Floats, start: int, foot: Floats) -> Floats:
        """Marks look alike however far off they are sampled, but even only about their middles."""
        bare, step = np.delete(places, start), places[1] - places[0]
        shifts = np.mgrid[-7:8, -7:8].T.reshape(-1, 2) @ [0.045, 0.045j]
        points = (shifts[:, None] + _PATCH * step / max(1, abs(step)) * 1.25)[..., None] + bare
        usual = self._flat.at(self._flat.colours, xy(points)).mean(2)
        usual -= usual.mean(1, keepdims=True)
        even = (usual * usual[:, ::-1]).sum((1, 2)) / ((usual**2).sum((1, 2)) + len(_PATCH))
        astray = np.abs(places[start] + shifts - foot)
        return np.asarray(places + shifts[(np.maximum(even, 0) ** 3 - 5 * astray**2).argmax()])


def _fine(flat: Flat) -> Floats:
    return np.asarray(flat.colours - cv2.GaussianBlur(flat.colours, (0, 0), 1.5))
