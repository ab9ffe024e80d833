"""What is wrong with the camera's picture, in plain words and with the place."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.dice.detection import shrink
from vision.errors import VisionError
from vision.geometry import Floats, Grid, Image, project
from vision.motion.hands import disc
from vision.observation import SeenDie

LEAST_DIE = 22  # pixels
DARKEST = 70  # the level of the brightest twentieth of the picture
BLACK, NO_COLOUR = 25, 10  # levels, and the difference between channels
SOFTEST = 0.075  # an edge's blur, in die widths, at which pips run together
PITCH = 12  # pixels to a space in the masks
ROLLING_ROOM = 1.5  # the radius of a clear circle, in spaces


class Advice(NamedTuple):
    text: str
    at: tuple[float, float] | None = None  # pixels


def _blur(grey: Image) -> float:
    """In pixels, from how much more a known blur flattens the strongest edges."""

    def slopes(sigma: float) -> Floats:
        soft = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma)
        return cv2.magnitude(cv2.Sobel(soft, -1, 1, 0), cv2.Sobel(soft, -1, 0, 1))

    fine, coarse = (np.percentile(slopes(sigma)[::2, ::2], 99.5) + 1 for sigma in (1, 3))
    ratio = max(fine / coarse, 1.01) ** 2
    return float(np.sqrt(max(0, (9 - ratio) / (ratio - 1))))


def _widest(mask: Image) -> tuple[float, Floats]:
    """The radius and centre of the largest circle inside the mask."""
    framed = cv2.copyMakeBorder(mask, 1, 1, 1, 1, cv2.BORDER_CONSTANT)
    _, radius, _, centre = cv2.minMaxLoc(cv2.distanceTransform(framed, cv2.DIST_L2, 3))
    return radius, np.array(centre) - 0.5


def _pixel(point: Floats) -> tuple[float, float]:
    return round(float(point[0]), 1), round(float(point[1]), 1)


def _of_the_board(picture: Image, grid: Grid) -> Iterator[Advice]:
    scale = PITCH / grid.pitch
    small = shrink(picture, scale)
    board: Image = np.zeros(small.shape[:2], np.uint8)
    mothership = project(grid.sky, [(x, y) for y in (-2, 0) for x in (0, 4)])
    for points in (mothership, *([grid.spots[spot] for spot in tile] for tile in grid.tiles)):
        cv2.fillConvexPoly(board, cv2.convexHull((np.array(points) * scale).astype(np.int32)), 255)
    board = cv2.dilate(board, disc(PITCH * 0.7))
    points = np.vstack([*grid.spots.values(), mothership])
    room = np.minimum(points, grid.size - points).min(1)
    if room.min() < grid.pitch * 0.2:
        at = _pixel(np.clip(points[room.argmin()], 0, grid.size))
        yield Advice("The board is cut off here: move it, or raise the camera.", at)
    radius, centre = _widest(cv2.bitwise_and(cv2.inRange(small, (243,) * 3, (255,) * 3), board))
    if radius > PITCH * 0.7:
        text = "Glare hides the board here: move the lamp to one side, or tilt the camera."
        yield Advice(text, _pixel(centre / scale))
    radius, centre = _widest(cv2.bitwise_not(board))
    if radius < PITCH * ROLLING_ROOM:
        text = "There is no room to roll in view: move the board to one side of the picture."
        yield Advice(text, _pixel(centre / scale))


def check_picture(picture: Image) -> None:
    """Raises VisionError, naming the cause, for a picture that no profile can be made from."""
    few = picture[::8, ::8]
    if np.percentile(few, 99) < BLACK:
        raise VisionError("The picture is black: uncover the lens, or add a lamp.")
    if np.ptp(few, axis=2).max() < NO_COLOUR and few.std() > 2:
        raise VisionError(
            "The picture is black and white, and the pieces are told apart by colour: "
            "turn off the filter or the night mode."
        )


def advise(picture: Image, grid: Grid | None = None, die_px: float | None = None) -> list[Advice]:
    """Without a grid, only the light and the focus can be judged."""
    die_px = die_px or (grid.pitch * 0.75 if grid else max(picture.shape) / 50)
    middle = _pixel(grid.spots["base:c3"]) if grid else None
    grey = cv2.cvtColor(shrink(picture, min(1, 30 / die_px)), cv2.COLOR_BGR2GRAY)
    notes = list(_of_the_board(picture, grid)) if grid else []
    if np.percentile(grey[::4, ::4], 95) < DARKEST:
        notes.append(Advice("The picture is too dark: add a lamp.", middle))
    elif grey.std() > 8 and _blur(grey) > SOFTEST * min(30, die_px):
        text = "The picture is out of focus: refocus the camera, or wipe its lens."
        notes.append(Advice(text, middle))
    if grid and die_px < LEAST_DIE:
        text = (
            f"The camera is too far for the pips: a die is {die_px:.0f} pixels wide, and 24 are "
            "needed. Bring it closer, or raise its resolution."
        )
        notes.append(Advice(text, middle))
    return notes


def count_dice(beside: Sequence[SeenDie]) -> list[Advice]:
    colours = [die.colour for die in beside if die.presence > 0.8]
    if (seen := (colours.count("dark"), colours.count("white"))) == (3, 2):
        return []
    text = (
        f"The camera sees {seen[0]} dark and {seen[1]} white dice, where the game has 3 and 2: "
        "roll them in view, away from glare."
    )
    return [Advice(text)]
