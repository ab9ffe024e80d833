"""Finding the board with no clicks, and saying so when that is in doubt."""

from dataclasses import dataclass, replace

import numpy as np

from calibration.advice import check_picture
from calibration.checks import BASE_LEAD, misplaced_pieces, wrong_tiles
from calibration.finding.base import find_base, outer_columns
from calibration.finding.card import CardFinder
from calibration.finding.lining_up import slipped
from calibration.finding.rectified import Flat, xy
from calibration.finding.sky import SkyFinder, symbols
from calibration.finding.tracks import Track, TrackFinder, best_of
from calibration.printed import Printed
from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import COLUMNS, Floats, Image

SIDE = 1920  # pixels; a larger photo is reduced first
BASE_FIT, PLAIN_BASE = 0.38, 0.55  # shares of the base's colours that its plan explains
IN_LINE = 0.06  # spaces by which a place may be off the line between its neighbours' clicks
USUAL_SIDES = 0.05  # in a track's score, for energy on the left and damage on the right
CUT_OFF = "The board is cut off: move it or the camera until all of it is in view."


@dataclass(frozen=True)
class Found:
    """With any doubt, the clicks are only a start for the player to drag into place."""

    clicks: dict[str, dict[str, tuple[float, float]]]
    bulge: float
    doubts: list[str]


def _no_sky(finder: SkyFinder, printed: Printed) -> VisionError:
    others = {text: rival for text, rival in printed.rivals.items() if rival.sky != printed.sky}
    skies = {
        t: finder.find(other, plainly=True) for t, other in {**others, **printed.strangers}.items()
    }
    if fits := {text: sky.fit for text, sky in skies.items() if sky}:
        return VisionError(max(fits, key=fits.__getitem__))
    return VisionError(
        "No board with these tiles is in view: check the edition and the tiles' sides, "
        "and that the whole sky is in the picture, in good light."
    )


def _bends(points: Floats, first: int, last: int) -> list[int]:
    """The fewest points, from `first` to before `last`, between which the rest lie evenly."""
    off = np.abs(
        points[first : last + 1] - np.linspace(points[first], points[last], last - first + 1)
    )
    if off.max() <= IN_LINE:
        return [first]
    bend = first + int(off.argmax())
    return _bends(points, first, bend) + _bends(points, bend, last)


def _clicked(points: Floats) -> dict[int, complex]:
    return {n: points[n] for n in (*_bends(points, 0, len(points) - 1), len(points) - 1)}


def _base(flat: Flat, printed: Printed) -> tuple[Floats, float]:
    base, fit = find_base(flat, printed)
    if fit < PLAIN_BASE:  # the plan of the wrong rooms fits best in the wrong place
        others = (find_base(flat, r) for r in printed.rivals.values() if r.sky == printed.sky)
        return max([(base, fit + BASE_LEAD), *others], key=lambda one: one[1])
    return base, fit


def _sky_and_tracks(flat: Flat, printed: Printed, base: Floats) -> tuple[Floats, dict[str, Track]]:
    """`base` has the base's outer columns, and the sky's are given in the same way."""
    finder, rows = TrackFinder(flat, printed), np.arange(1, len(printed.sky) + 1)
    cells, places = symbols(flat, printed)

    def column(x: float, down: float = 0.0) -> Floats:
        return np.asarray(slipped(cells, places, xy(x + rows * 1j)) @ [1, 1j] + down * 1j)

    names = ["damage"] if printed.tracks_card else ["energy", "damage"]
    left, right = (
        finder.beside_base(names, side, own) for side, own in zip((-1, 1), base, strict=True)
    )
    if printed.tracks_card:
        research, energy = CardFinder(flat, printed, xy(base.ravel())).find()
        damage = best_of([left["damage"], right["damage"]])
    else:
        usual, swapped = (left["energy"], right["damage"]), (right["energy"], left["damage"])
        lead = sum(t.score for t in usual) - sum(t.score for t in swapped) + 2 * USUAL_SIDES
        energy, damage = usual if lead > 0 else swapped
        line, marks, alike = max(map(finder.beside_sky, (-1, 1)), key=lambda found: found[2])
        x, down = line[:, 0].mean(), (line[:, 1] - line[:, 1].round()).mean()
        cells, places = np.vstack([cells, line - (0, down)]), np.vstack([places, marks - (0, down)])
        first_row = base[:, 0].imag.mean() - (base[:, 1] - base[:, 0]).imag.mean() / 2
        research = finder.on_city(column(x, down), first_row)
        research = replace(research, score=min(research.score, alike))
    sky = np.array([column(0), column(len(COLUMNS) - 1)])
    return sky, {"research": research, "energy": energy, "damage": damage}


def find_board(photo: Image, printed: Printed) -> Found:
    """Raises VisionError, naming the cause, if not even the sky is there."""
    check_picture(photo)
    small = shrink(photo, SIDE / max(photo.shape)) if max(photo.shape) > SIDE else photo
    finder = SkyFinder(small)
    if (lattice := finder.find(printed)) is None:
        raise _no_sky(finder, printed)
    flat = Flat(small, lattice.lens, lattice.homography)
    corners, fit = _base(flat, printed)
    base = outer_columns(flat, printed, corners) @ [1, 1j]
    sky, tracks = _sky_and_tracks(flat, printed, base)
    spots = {f"{name}:{n}": at for name, t in tracks.items() for n, at in enumerate(t.places)}
    places = {
        name: {str(n): at for n, at in _clicked(t.places).items()} for name, t in tracks.items()
    }
    for area, sides in (("sky", sky), ("base", base)):
        outer = zip(COLUMNS[:: len(COLUMNS) - 1], map(_clicked, sides), strict=True)
        places[area] = {f"{column}{n + 1}": at for column, own in outer for n, at in own.items()}
        for column, own in zip(COLUMNS, np.linspace(sides[0], sides[1], len(COLUMNS)), strict=True):
            spots |= {f"{area}:{column}{row}": at for row, at in enumerate(own, 1)}
    spots |= {f"sky:{column}0": spots[f"sky:{column}1"] - 1j for column in COLUMNS}
    doubts = wrong_tiles(flat, printed, corners)
    above = sky[:, 0] + (printed.position.mothership - 2) * 1j
    if not flat.in_view(xy(np.r_[list(spots.values()), above])).all():
        doubts.insert(0, CUT_OFF)
    elif fit < BASE_FIT:
        doubts.append("The base is hard to make out: check the city, and the rings on its corners.")
    doubts += misplaced_pieces(flat, printed.position, spots)
    doubts += [
        f"The {name} track is hard to make out: check that its marker is on "
        f"{printed.position.place_of(name)}."
        for name, track in tracks.items()
        if not track.sure
    ]

    def pixel(point: complex) -> tuple[float, float]:
        inside = np.clip(flat.to_photo(xy(np.array(point))), 0, np.subtract(flat.lens.size, 1))
        x, y = (inside * photo.shape[1] / small.shape[1]).round(1).tolist()
        return x, y

    clicks = {area: {name: pixel(at) for name, at in own.items()} for area, own in places.items()}
    return Found(clicks, flat.lens.bulge, doubts)
