"""Telling a player who is aiming the camera whether the whole board is in its picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.advice import advise
from calibration.clicks import lay_grid
from calibration.finding.finder import BoardFinder
from companion.library.following.setup_reading import read_setup, template_for
from companion.library.following.tiles import layout_of
from companion.rules import Setup, State, lay_out, start
from companion.table.table import Table
from vision.errors import VisionError
from vision.geometry import Image, project
from vision.lens import Lens

NOT_FOUND = "Lay the game out, and bring all of it into the dashed frame."
# The corners of the mothership's tile above the sky, as columns and rows of the sky.
MOTHERSHIP = [(-0.5, -2.0), (4.5, -2.0)]


@dataclass(frozen=True)
class Aim:
    outline: list[list[float]]  # Its corners are in shares of the picture's width and height.
    fits: bool
    advice: list[str]


def aim_at(photo: Image, state: State | None) -> Aim:
    """Without a game's position, whichever set-up lies there will do."""
    size = photo.shape[1], photo.shape[0]
    try:
        finder = BoardFinder(photo)
        state = state or start(lay_out(read_setup(finder, Setup()).setup))
        found = finder.find(template_for(state))
        lens = Lens(size, found.distortion)
        grid = lay_grid(layout_of(state.board), found.clicks, lens)
    except VisionError:
        return Aim([], False, [NOT_FOUND, *(note.text for note in advise(photo))])
    points = lens.bend_points(np.vstack([*grid.spots.values(), project(grid.sky, MOTHERSHIP)]))
    centre, sides, angle = cv2.minAreaRect(points.astype(np.float32))
    # The points are the middles of spaces, so the board reaches half a space beyond them.
    corners = cv2.boxPoints((centre, (sides[0] + grid.pitch, sides[1] + grid.pitch), angle))
    advice = [note.text for note in advise(lens.straighten(photo), grid)] or list(found.doubts)
    return Aim((corners / size).round(4).tolist(), not advice, advice)


def aim(table: Table) -> Aim:
    game = table.games.live
    return aim_at(table.watcher.still(), game.state if game else None)
