"""Lining up marks that are printed alike, which shows how their tiles have slipped."""

import cv2
import numpy as np

from calibration.finding.rectified import UNIT, Flat
from vision.geometry import TILE_ROWS, Floats

ALIKE = 0.25  # the correlation with the others that makes a mark's place count
_REACH, _HALF = 6, 6  # pixels
_STIFFNESS = (0.25, 0.25, 25.0)  # against a shift in x and y, and a turn, in marks' worth


def line_up(flat: Flat, guesses: Floats) -> tuple[Floats, Floats]:
    """Where each mark is best seen as the others are, and how like them it then is."""
    window = np.mgrid[-_REACH - _HALF : _REACH + _HALF + 1, -_REACH - _HALF : _REACH + _HALF + 1]
    window = window.T / UNIT
    y, x = np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1] / UNIT
    around = flat.at(flat.detail, guesses[:, None, None] + window)
    places, alike = guesses.copy(), np.zeros(len(guesses))
    for _ in range(3):
        seen = flat.at(flat.detail, places[:, None, None] + window[_REACH:-_REACH, _REACH:-_REACH])
        usual = (seen / (seen.std((1, 2, 3), keepdims=True) + 1)).mean(0)
        for index, patch in enumerate(around):
            fits = cv2.matchTemplate(patch, usual, cv2.TM_CCOEFF_NORMED) - 0.7 * (x**2 + y**2)
            weights = np.exp((fits - fits.max()) * 25)
            places[index] = guesses[index] + np.average([x, y], (1, 2), weights)
            alike[index] = fits.max()
        places -= np.median(places - guesses, 0)
    return places, alike


def _rigid(cells: Floats) -> Floats:
    """How each point moves for a shift in x, a shift in y, and a turn about its tile's middle."""
    rows = TILE_ROWS["sky"]
    x, y = cells[:, 0] - 2, (cells[:, 1] - 1) % rows - (rows - 1) / 2
    ones, zeros = np.ones_like(x), np.zeros_like(x)
    return np.stack([np.c_[ones, zeros, -y], np.c_[zeros, ones, x]], 1)


def slipped(cells: Floats, places: Floats, wanted: Floats) -> Floats:
    """Where the `wanted` points of the sky lie, given the `places` at which `cells` were seen."""
    # Tiles are counted from the bottom, as a shorter one may lie on top.
    down = 0, -wanted[:, 1].max() % TILE_ROWS["sky"]
    cells, places, wanted = cells + down, places + down, wanted + down
    tiles, wanted_tiles = ((points[:, 1] - 1) // TILE_ROWS["sky"] for points in (cells, wanted))
    found = wanted.astype(np.float64)
    for tile in set(wanted_tiles):
        terms, off = _rigid(cells[tiles == tile]), (places - cells)[tiles == tile]
        weights = np.ones(len(off))
        for _ in range(4):  # a doodle beside a symbol can draw it aside
            normal = np.einsum("n,nai,naj->ij", weights, terms, terms) + np.diag(_STIFFNESS)
            slip = np.linalg.solve(normal, np.einsum("n,nai,na->i", weights, terms, off))
            weights = 1 / (1 + ((off - terms @ slip) ** 2).sum(1) / 0.08**2)
        found[wanted_tiles == tile] += _rigid(wanted[wanted_tiles == tile]) @ slip
    return np.asarray(found - down)
