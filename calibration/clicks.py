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
from vision.geometry import Clicks, Floats, Grid, Layout, project, top_row_of
from vision.lens import Lens
from vision.observation import TRACKS

MAX_BYTES = 100_000
LEAST_PITCH = 14  # pixels; far below this no die can be read
LEAST_AREA = 100  # square pixels between four corners; less is a line or a point
LEAST_TRACK_STEP = 0.25  # spaces; a marker is wider than this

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
    """Says where a file is at fault. The validator's own words would mean nothing to a player."""
    where = ".".join(map(str, error.errors()[0]["loc"]))[:60]
    return f"look at its '{where}'" if where else "it is cut short, or is another kind of file"


def read_clicks(path: Path) -> Clicks:
    try:
        return _CLICKS.validate_json(read_text(path, MAX_BYTES))
    except ValidationError as error:
        raise VisionError(f"{path} is not a file of clicks ({first_fault(error)}).") from None


def wanted_clicks(layout: Layout, top_row: int | None = 1) -> dict[str, list[str]]:
    """The clicks for a view of the sky from `top_row` down, or with None for the base alone.

    A track that winds needs its turns too.
    """
    wanted = {"sky": layout.corners("sky", top_row)} if top_row else {}
    wanted["base"] = layout.corners("base")
    for track in TRACKS:
        if track != "research" or top_row == 1:
            wanted[track] = ["0", str(layout.track_ends[track])]
    return wanted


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
    for area in ("sky", "base", *TRACKS):
        given = clicks.get(area, {})
        if unknown := sorted(given.keys() - _clickable(layout, area)):
            raise VisionError(
                f"This set-up has no {area} {unknown[0][:20]!r} to click: "
                "check that the clicks were made for this edition and city."
            )
        for place, (x, y) in given.items():
            if not (0 <= x < size[0] and 0 <= y < size[1]):
                raise VisionError(f"The click on {area} {place} lies outside the picture.")
    top_row = top_row_of(clicks)
    if top_row == layout.sky_rows:
        raise VisionError("Click at least two rows of the sky, or none if it is out of view.")
    wanted = wanted_clicks(layout, top_row)
    if top_row != 1 and clicks.get("research"):
        wanted["research"] = ["0"]  # and as far up as it is in view
    for track in TRACKS:
        # With the whole sky in view, a track is more likely forgotten, unless it is listed empty.
        if not clicks.get(track) and (top_row != 1 or track in clicks):
            wanted.pop(track, None)
    for area, places in wanted.items():
        if missing := [place for place in places if place not in clicks.get(area, {})]:
            raise VisionError(
                f"The clicks lack {area} {' and '.join(missing)}: "
                "check that they were made for this edition and city."
            )


def _clockwise(clicks: Clicks, area: str, corners: list[str]) -> bool:
    """Which way round the corners lie. Raises VisionError if they make no rectangle."""
    first, second, fourth, third = (clicks[area][space] for space in corners)
    outline = np.array([first, second, third, fourth], np.float32)
    if not cv2.isContourConvex(outline) or cv2.contourArea(outline) < LEAST_AREA:
        raise VisionError(f"The corners of the {area} are out of order: they make no rectangle.")
    return cv2.contourArea(outline, oriented=True) > 0


def lay_grid(layout: Layout, clicks: Clicks, lens: Lens) -> Grid:
    """The grid on the straightened picture. Raises VisionError if the clicks make no board."""
    _check_complete(layout, clicks, lens.size)
    clicks = moved(clicks, lens.straighten_points)
    top_row, clockwise = top_row_of(clicks), _clockwise(clicks, "base", layout.corners("base"))
    if top_row and _clockwise(clicks, "sky", layout.corners("sky", top_row)) != clockwise:
        raise VisionError(
            f"The corners of the {'sky' if clockwise else 'base'} are mirrored: "
            "column a must be on the same side in the sky and in the base."
        )
    grid = Grid(layout, clicks, lens.size)
    last_row, top, bottom = project(
        grid.to_sky, [grid.spots[s] for s in (f"sky:c{layout.sky_rows}", "base:c1", "base:c6")]
    )
    if not last_row[1] < top[1] < bottom[1]:
        raise VisionError(
            "The base must lie below the sky, with row 1 of each nearest the mothership."
        )
    highest = grid.spots[f"sky:c{top_row}" if top_row else "base:c1"]
    if min(grid.pitch, grid.pitch_at(highest)) < LEAST_PITCH:
        raise VisionError("The board is too small in the picture: bring the camera closer.")
    for track in TRACKS:
        spots = {f"{track}:{n}" for n in range(layout.track_ends[track] + 1)} - grid.out_of_view
        gaps = starmap(math.dist, combinations((grid.spots[spot] for spot in spots), 2))
        if min(gaps, default=math.inf) < grid.pitch * LEAST_TRACK_STEP:
            raise VisionError(f"The clicks on the {track} track lie too close together.")
    return grid
