"""Whether the tiles and pieces on the table are those of the chosen set-up."""

from collections.abc import Mapping

import numpy as np

from calibration.base import Plan
from calibration.flat import UNIT, Flat
from calibration.printed import Printed
from vision.geometry import COLUMNS, Floats, cell, project

SKY_LEAD, BASE_LEAD = 0.3, 0.08  # by which other tiles must fit better
PIECE = 1.5  # how much a piece looks like one, at least
_NEAR = np.mgrid[-2:3, -2:3].T.reshape(-1, 2) / UNIT


def _sky_lead(flat: Flat, printed: Printed, rival: Printed) -> float:
    """How much more ink the spaces have that only the rival marks, than those only we mark."""
    (cells, ours), theirs = printed.sky_cells, rival.sky_cells[1]
    if len(ours) != len(theirs) or min((ours & ~theirs).sum(), (theirs & ~ours).sum()) < 1:
        return 0.0
    ink = np.log(flat.at(flat.ink, cells[:, None] + _NEAR).max(1) + 1)
    return float(ink[theirs & ~ours].mean() - ink[ours & ~theirs].mean())


def wrong_tiles(flat: Flat, printed: Printed, base: Floats) -> list[str]:
    """`base` has the base's corner spaces, in sky units."""
    rivals, own_fit = printed.rivals, float(Plan(printed).fit(flat, base))
    wrong = [text for text, rival in rivals.items() if _sky_lead(flat, printed, rival) > SKY_LEAD]
    bases = {
        text: float(Plan(rival).fit(flat, base))
        for text, rival in rivals.items()
        if rival.sky == printed.sky
    }
    if bases and max(bases.values()) > own_fit + BASE_LEAD:
        wrong.append(max(bases, key=bases.__getitem__))
    return wrong


def _presence(flat: Flat, foot: Floats) -> float:
    around = foot + _NEAR * 2
    tops = around + foot - flat.foot(np.array(foot @ [1, 1j])).reshape(1).view(float)
    return float(flat.at(flat.pieces, tops).max())


def missing_pieces(flat: Flat, printed: Printed, base: Floats) -> Mapping[str, float]:
    """How much each start looks as if its piece were there. `base` is its homography."""
    starts = {
        f"Put a ship on drop point {column}.": np.array([x, 0.0])
        for x, column in enumerate(COLUMNS)
    }
    space = printed.start("base")
    starts[f"Put the excavator on {space}."] = project(base, cell(space))
    return {text: _presence(flat, foot) for text, foot in starts.items()}
