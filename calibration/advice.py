"""What is wrong with the camera's picture, in plain words and with the place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import COLUMNS, Floats, Grid, Image, project
from vision.motion.hands import disc
from vision.observation import SeenDie

LEAST_DIE = 22  # pixels; the manual asks for 24, and a die's width is measured to about 2
DIE_WIDTH = 0.75  # in spaces, until a die has been measured
DICE_ACROSS = 50  # that would fill the longer side of a picture of the whole board
DIE_PX = 30  # the size to which a die is reduced, to judge the focus
DARKEST = 70  # the level of the brightest twentieth of the picture
BLACK = 25  # the level of its brightest hundredth, when the lens is covered
NO_COLOUR = 10  # levels between the channels, which compression alone can cause
BLANK, FEATURELESS = 2, 8  # the spread of levels in a picture of nothing, and in one with no edges
GLARE = 243  # the level, in every channel, at which print is washed out
SOFTEST = 0.075  # an edge's blur, in die widths, at which pips run together
PITCH = 12  # pixels to a space in the masks
SPACE_RADIUS = 0.7  # in spaces: a circle that covers one
ROLLING_ROOM = 1.5  # the radius of a clear circle, in spaces
AT_THE_EDGE = 0.2  # spaces between a spot and the picture's edge
MOTHERSHIP_ROWS = 2  # of its tile that are needed to follow it
SURE_DIE = 0.8  # the likelihood from which a die is counted
DARK = "The picture is too dark: add a lamp."
BLURRED = "The picture is out of focus: refocus the camera, or wipe its lens."
STRONGEST_EDGES = 99.5  # the percentile of the slopes that stands for the sharpest edges
LEAST_FLATTENING = 1.01  # by a further blur; with none, a picture's own blur would be endless
SPARSE = np.s_[::4, ::4]  # enough pixels to judge the light by


class Advice(NamedTuple):
    text: str
    at: tuple[float, float] | None = None  # pixels


def _blur(grey: Image) -> float:
    """In pixels, from how much more a known blur flattens the strongest edges."""
    slight, strong = 1, 3

    def steepest(sigma: float) -> float:
        soft = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma)
        slopes = cv2.magnitude(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))
        return float(np.percentile(slopes[::2, ::2], STRONGEST_EDGES)) + 1

    # An edge's slope falls with the root of the sum of the squares of all its blurs.
    ratio = max(steepest(slight) / steepest(strong), LEAST_FLATTENING) ** 2
    return float(np.sqrt(max(0, (strong**2 - ratio * slight**2) / (ratio - 1))))


def _widest(mask: Image) -> tuple[float, Floats]:
    """The radius and centre of the largest circle inside the mask."""
    framed = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    _, radius, _, centre = cv2.minMaxLoc(cv2.distanceTransform(framed, cv2.DIST_L2, 3))
    return radius, np.array(centre) - 0.5


def _pixel(point: Floats) -> tuple[float, float]:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def _cut_off(grid: Grid, mothership: Floats) -> Advice | None:
    in_view = [at for spot, at in grid.spots.items() if spot not in grid.out_of_view]
    points = np.vstack([*in_view, mothership] if grid.first_row_in_view == 0 else in_view)
    room = np.minimum(points, grid.size - points).min(1)
    at = _pixel(np.clip(points[room.argmin()], 0, grid.size))
    if grid.first_row_in_view != 0:
        top_row = grid.first_row_in_view
        part = f"The board is cut off above sky row {top_row}" if top_row else "The sky is cut off"
        return Advice(f"{part}: what is out of view is left to the rules.", at)
    if room.min() < grid.pitch * AT_THE_EDGE:
        return Advice("The board is cut off here: move it, or raise the camera.", at)
    return None


def _of_the_board(picture: Image, grid: Grid) -> Iterator[Advice]:
    corners = [(x, y) for y in (-MOTHERSHIP_ROWS, 0) for x in (0, len(COLUMNS) - 1)]
    mothership, scale = project(grid.sky, corners), PITCH / grid.pitch
    if cut := _cut_off(grid, mothership):
        yield cut
    small = shrink(picture, scale)
    board: Image = np.zeros(small.shape[:2], np.uint8)
    for points in (mothership, *([grid.spots[spot] for spot in tile] for tile in grid.tiles)):
        cv2.fillConvexPoly(board, cv2.convexHull((np.array(points) * scale).astype(np.int32)), 255)
    board = cv2.dilate(board, disc(PITCH * SPACE_RADIUS))
    radius, centre = _widest(cv2.bitwise_and(cv2.inRange(small, (GLARE,) * 3, (255,) * 3), board))
    if radius > PITCH * SPACE_RADIUS:
        text = "Glare hides the board here: move the lamp to one side, or tilt the camera."
        yield Advice(text, _pixel(centre / scale))
    radius, centre = _widest(cv2.bitwise_not(board))
    if radius < PITCH * ROLLING_ROOM:
        text = "There is no room to roll in view: move the board to one side of the picture."
        yield Advice(text, _pixel(centre / scale))


def check_picture(picture: Image) -> None:
    """Raises VisionError, naming the cause, for a picture that no profile can be made from."""
    few = picture[SPARSE][::2, ::2]
    if np.percentile(few, 99) < BLACK:
        raise VisionError("The picture is black: uncover the lens, or add a lamp.")
    if np.ptp(few, axis=2).max() < NO_COLOUR and few.std() > BLANK:
        raise VisionError(
            "The picture is black and white, and the pieces are told apart by colour: "
            "turn off the filter or the night mode."
        )


def why_unusable(picture: Image, die_px: float | None = None) -> str | None:
    """The fault of light or focus that would hide a board, if the picture has one."""
    die_px = die_px or max(picture.shape) / DICE_ACROSS
    grey = cv2.cvtColor(shrink(picture, min(1, DIE_PX / die_px)), cv2.COLOR_BGR2GRAY)
    if np.percentile(grey[SPARSE], 95) < DARKEST:
        return DARK
    # No edge is sharper than a pixel, so a small picture is judged as if it were large enough.
    softest = SOFTEST * min(DIE_PX, max(die_px, LEAST_DIE))
    if grey.std() > FEATURELESS and _blur(grey) > softest:
        return BLURRED
    return None


def advise(picture: Image, grid: Grid | None = None, die_px: float | None = None) -> list[Advice]:
    """Without a grid, only the light and the focus can be judged."""
    if grid is None:
        fault = why_unusable(picture, die_px)
        return [Advice(fault)] if fault else []
    die_px, middle = die_px or grid.pitch * DIE_WIDTH, _pixel(grid.spots["base:c3"])
    notes = list(_of_the_board(picture, grid))
    if fault := why_unusable(picture, die_px):
        notes.append(Advice(fault, middle))
    if die_px < LEAST_DIE:
        text = (
            f"The camera is too far for the pips: a die is {die_px:.0f} pixels wide, and 24 are "
            "needed. Bring it closer, or raise its resolution."
        )
        notes.append(Advice(text, middle))
    return notes


def count_dice(beside: Sequence[SeenDie]) -> list[Advice]:
    colours = [die.colour for die in beside if die.presence > SURE_DIE]
    if (seen := (colours.count("dark"), colours.count("white"))) == (3, 2):
        return []
    text = (
        f"The camera sees {seen[0]} dark and {seen[1]} white dice, where the game has 3 and 2: "
        "roll them in view, away from glare."
    )
    return [Advice(text)]
