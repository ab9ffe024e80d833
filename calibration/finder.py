"""Finding the board with no clicks, and saying so when that is in doubt."""

from dataclasses import dataclass

import numpy as np

from calibration.base import base_homography, find_base
from calibration.checks import BASE_LEAD, PIECE, missing_pieces, wrong_tiles
from calibration.flat import Flat
from calibration.marks import xy
from calibration.printed import Printed
from calibration.sky import SkyFinder
from calibration.tracks import TrackFinder
from vision.dice import shrink
from vision.errors import VisionError
from vision.geometry import Floats, Image, cell

SIDE = 1920  # pixels; a larger photo is reduced first
BASE_FIT, PLAIN_BASE = 0.38, 0.55  # shares of the base's colours that its plan explains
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


def find_board(photo: Image, printed: Printed) -> Found:
    """Raises VisionError, naming the cause, if not even the sky is there."""
    small = shrink(photo, SIDE / max(photo.shape)) if max(photo.shape) > SIDE else photo
    finder = SkyFinder(small)
    if (sky := finder.find(printed)) is None:
        raise _no_sky(finder, printed)
    flat, layout = Flat(small, sky.lens, sky.homography), printed.layout
    base, fit = find_base(flat, printed)
    if fit < PLAIN_BASE:  # the plan of the wrong rooms fits best in the wrong place
        others = (find_base(flat, r) for r in printed.rivals.values() if r.sky == printed.sky)
        base, fit = max([(base, fit + BASE_LEAD), *others], key=lambda one: one[1])
    tracks = TrackFinder(flat, printed, base).find()
    places: dict[str, dict[str, Floats]] = {
        "sky": {space: np.array(cell(space), float) for space in layout.corners("sky")},
        "base": dict(zip(layout.corners("base"), base, strict=True)),
    }
    for name, track in tracks.items():
        turns = np.r_[True, np.abs(np.diff(track.places, 2)) > 0.02, True]
        places[name] = {str(n): xy(track.places[n]) for n in np.flatnonzero(turns)}
    points = np.array([point for area in places.values() for point in area.values()])
    doubts = wrong_tiles(flat, printed, base)
    if not flat.in_view(np.vstack([points, (0, -1), (4, -1)])).all():
        doubts.append(CUT_OFF)
    elif fit < BASE_FIT:
        doubts.append("The base is hard to make out: check the city, and the rings on its corners.")
    doubts += [
        f"The {name} track is hard to make out: check that its marker is on {printed.start(name)}."
        for name, track in tracks.items()
        if not track.sure
    ]
    starts = missing_pieces(flat, printed, base_homography(base))
    doubts += [text for text, presence in starts.items() if presence < PIECE]

    def pixel(point: Floats) -> tuple[float, float]:
        inside = np.clip(flat.to_photo(point), 0, np.subtract(sky.lens.size, 1))
        x, y = (inside * photo.shape[1] / small.shape[1]).round(1).tolist()
        return x, y

    clicks = {area: {name: pixel(at) for name, at in own.items()} for area, own in places.items()}
    return Found(clicks, sky.lens.bulge, doubts)
