"""The player's clicks: reading them, and checking that they can be a board."""

import math
from collections.abc import Callable
from itertools import combinations, starmap
from pathlib import Path
from typing import Annotated

import cv2
import numpy as np
from pydantic import FiniteFloat, StringConstraints, TypeAdapter, ValidationError

from vision.errors import VisionError
from vision.geometry import Clicks, Floats, Grid, Layout, project
from vision.lens import Lens
from vision.observation import TRACKS

MAX_BYTES = 100_000
LEAST_PITCH = 14  # pixels; far below this no die can be read

_Name = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True)]
ClickMap = dict[_Name, dict[_Name, tuple[FiniteFloat, FiniteFloat]]]
_CLICKS = TypeAdapter(ClickMap)


def read_text(path: Path, limit: int) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(limit + 1)
    except OSError as error:
        raise VisionError(f"Cannot read {path}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise VisionError(f"{path} is not UTF-8 text.") from None
    if len(text) > limit:
        raise VisionError(f"{path} is over the limit of {limit:,} bytes.")
    return text


def first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    where = ".".join(map(str, fault["loc"]))[:60]
    return f"{where}: {fault['msg']}" if where else fault["msg"]


def read_clicks(path: Path) -> Clicks:
    try:
        return _CLICKS.validate_json(read_text(path, MAX_BYTES))
    except ValidationError as error:
        raise VisionError(f"{path} is not a file of clicks ({first_fault(error)}).") from None


def wanted_clicks(layout: Layout) -> dict[str, list[str]]:
    """The clicks that every calibration needs. A track that winds needs its turns too."""
    corners = {area: layout.corners(area) for area in ("sky", "base")}
    return corners | {track: ["0", str(layout.track_ends[track])] for track in TRACKS}


def moved(clicks: Clicks, move: Callable[[tuple[float, float]], Floats]) -> Clicks:
    return {
        area: {place: tuple(move(point).round(2).tolist()) for place, point in places.items()}
        for area, places in clicks.items()
    }


def _clickable(layout: Layout, area: str) -> set[str]:
    if area in TRACKS:
        return set(map(str, range(layout.track_ends[area] + 1)))
    return {f"{column}{row + 1}" for column in "ae" for row in range(layout.rows(area))}


def _check_complete(layout: Layout, clicks: Clicks, size: tuple[int, int]) -> None:
    for area, places in wanted_clicks(layout).items():
        given = clicks.get(area, {})
        if missing := [place for place in places if place not in given]:
            raise VisionError(
                f"The clicks lack {area} {' and '.join(missing)}: "
                "check that they were made for this edition and city."
            )
        if unknown := sorted(given.keys() - _clickable(layout, area)):
            raise VisionError(f"This set-up has no {area} {unknown[0][:20]!r} to click.")
        for place, (x, y) in given.items():
            if not (0 <= x < size[0] and 0 <= y < size[1]):
                raise VisionError(f"The click on {area} {place} lies outside the picture.")


def _check_corners(layout: Layout, clicks: Clicks, area: str) -> None:
    first, second, fourth, third = (clicks[area][space] for space in layout.corners(area))
    outline = np.array([first, second, third, fourth], np.float32)
    if not cv2.isContourConvex(outline) or cv2.contourArea(outline) < 100:
        raise VisionError(f"The corners of the {area} are out of order: they make no rectangle.")
    if cv2.contourArea(outline, oriented=True) < 0:
        raise VisionError(
            f"The corners of the {area} are mirrored: with the mothership at the top, "
            "column a is on the left. Turn off any mirroring in the camera."
        )


def lay_grid(layout: Layout, clicks: Clicks, lens: Lens) -> Grid:
    """On the straightened picture. Raises VisionError if the clicks cannot be this board."""
    _check_complete(layout, clicks, lens.size)
    clicks = moved(clicks, lens.straighten_points)
    for area in ("sky", "base"):
        _check_corners(layout, clicks, area)
    grid = Grid(layout, clicks, lens.size)
    top, bottom = project(grid.to_sky, [grid.spots["base:c1"], grid.spots["base:c6"]])
    if not layout.sky_rows < top[1] < bottom[1]:
        raise VisionError(
            "The base must lie below the sky, with row 1 of each nearest the mothership."
        )
    if min(grid.pitch, grid.pitch_at(grid.spots["sky:c1"])) < LEAST_PITCH:
        raise VisionError("The board is too small in the picture: bring the camera closer.")
    for track in TRACKS:
        points = [grid.spots[f"{track}:{n}"] for n in range(layout.track_ends[track] + 1)]
        if min(starmap(math.dist, combinations(points, 2))) < grid.pitch * 0.25:
            raise VisionError(f"The clicks on the {track} track lie too close together.")
    return grid
