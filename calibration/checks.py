"""Whether the tiles and pieces on the table are those of the chosen set-up."""

import numpy as np

from calibration.finding.base import Plan
from calibration.finding.rectified import UNIT, Flat, xy
from calibration.printed import Printed
from vision.geometry import COLUMNS, Floats
from vision.observation import COLOURS, SHIP, SHIPS, TRACKS, Position

SKY_LEAD, BASE_LEAD = 0.3, 0.08  # by which other tiles must fit better
PLAINLY = 2.5  # the log odds of a piece, or against one, that leave no doubt
ODD, LEAD = 2.0, 1.0  # times as far off in colour as any other place, and in log odds
GRAIN = 2.5  # by which colours differ through noise and light alone
ASTRAY = 0.42  # spaces between a marker and its place
_NEAR = np.mgrid[-2:3, -2:3].T.reshape(-1, 2) / UNIT


def _sky_lead(flat: Flat, printed: Printed, rival: Printed) -> float:
    """How much more ink the spaces have that only the rival marks, than those only we mark."""
    cells = [cell for cell in printed.sky_in_view if cell in rival.sky_in_view]
    ours, theirs = (
        np.array([one.sky_in_view[c] != "." for c in cells]) for one in (printed, rival)
    )
    if not ((ours & ~theirs).any() and (theirs & ~ours).any()):
        return 0.0
    ink = np.log(flat.at(flat.ink, np.array(cells)[:, None] + _NEAR).max(1) + 1)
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


def _named(spot: str, position: Position) -> str:
    area, _, place = spot.partition(":")
    if area in TRACKS:
        return f"the {area} marker on {place}"
    if area == "base":
        return f"the excavator on {place}"
    at_top = int(place[1:]) == position.mothership
    return f"a ship on drop point {place[0]}" if at_top else f"a ship on {place}"


def _odd_one(flat: Flat, spots: dict[str, complex]) -> str | None:
    """Of places that are printed alike, the one whose colour is far from all the others'."""
    if len(spots) < 4:
        return None
    places = np.array(list(spots.values()))
    colours = flat.at(flat.colours, xy(2 * places - flat.foot(places))[:, None] + _NEAR * 1.5)
    apart = np.linalg.norm(colours.mean(1) - np.median(colours.mean(1), 0), axis=1)
    usual = max(np.sort(apart)[-2], GRAIN)
    return list(spots)[int(apart.argmax())] if apart.max() > ODD * usual else None


def misplaced_pieces(flat: Flat, position: Position, spots: dict[str, complex]) -> list[str]:
    """A piece that is merely not seen may be hard to see, so it takes more to raise a doubt."""
    odds, feet = flat.standing(np.array(list(spots.values())))
    taken, foot = dict(zip(spots, odds, strict=True)), dict(zip(spots, feet, strict=True))
    ships = [taken[spot] for spot, part in position.pieces.items() if part in SHIPS]
    drops = (f"sky:{column}{position.mothership}" for column in COLUMNS)
    odd_drop = _odd_one(flat, {s: spots[s] for s in drops if position.pieces.get(s) == SHIP})
    doubts = []
    for spot, part in position.pieces.items():
        area = spot.partition(":")[0]
        if part in COLOURS:
            continue
        own = {other: at for other, at in spots.items() if other.startswith(area)}
        if part in SHIPS:
            evidence = float(np.median(ships))
            by_colour = spot == odd_drop and taken[spot] < min(0, evidence - LEAD)
        else:
            evidence = max(taken[other] for other in own if other not in position.pieces)
            # A track's ends may be printed unlike the rest.
            odd = _odd_one(flat, own) if area in TRACKS else None
            by_colour = odd in list(own)[1:-1] and taken[odd] > taken[spot] + LEAD
        if by_colour or taken[spot] < -PLAINLY < PLAINLY < evidence:
            doubts.append(f"Put {_named(spot, position)}.")
        elif area in TRACKS and taken[spot] > PLAINLY and abs(foot[spot] - spots[spot]) > ASTRAY:
            doubts.append(f"The {area} track does not line up: put {_named(spot, position)}.")
    return doubts
