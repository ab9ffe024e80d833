"""Drawing what was read over a picture. Decides nothing."""

from collections.abc import Iterable

import cv2
import numpy as np

from vision.dice.memory import carried
from vision.geometry import Floats, Grid, Image, project
from vision.observation import Observation, SeenDie

GREEN, AMBER, RED = (90, 230, 90), (0, 190, 255), (60, 60, 255)
CYAN, GREY, BLACK = (255, 220, 60), (190, 190, 190), (20, 20, 20)
FONT_HEIGHT = 26  # pixels, at a scale of 1
SMALLEST_TEXT = 11  # pixels
LABEL_PADDING = 2  # pixels
LINES_IN_A_HEIGHT = 16  # A line is this many times thinner than what it draws is high.
LIKELY = 0.5  # the likelihood above which a piece or a die is drawn
SURE_VALUE = 0.99  # the likelihood from which a die is outlined in green
SURE_OLD_DIE = 0.97  # Where the set-up photo looks the same, a die may be print, and needs this.
OUTLINE, LABEL_ABOVE, LABEL_HEIGHT = 1.15, 0.95, 0.5  # in die widths
PIECE_RING, MARKED_RING = 0.45, 0.75  # radii, in spaces
MARKED_WEIGHT = 3  # times that of other lines
HALF_A_SPACE = 0.5
SKY_LEFT, SKY_RIGHT = -0.5, 4.5  # The middles of the columns are at 0 to 4.
MIDDLE_COLUMN = "sky:c"


def _line_weight(size: float) -> int:
    """Gives the thickness that suits text, a die or a space that is this many pixels high."""
    return max(1, round(size / LINES_IN_A_HEIGHT))


def _label(picture: Image, text: str, centre: Floats, tall: float, ink: tuple[int, ...]) -> None:
    font, scale, weight = cv2.FONT_HERSHEY_SIMPLEX, tall / FONT_HEIGHT, _line_weight(tall)
    half = np.array(cv2.getTextSize(text, font, scale, weight)[0]) / 2
    corners = [(centre + sign * (half + LABEL_PADDING)).astype(int).tolist() for sign in (-1, 1)]
    cv2.rectangle(picture, corners[0], corners[1], BLACK, cv2.FILLED)
    origin = (centre + half * (-1, 1)).astype(int).tolist()
    cv2.putText(picture, text, origin, font, scale, ink, weight, cv2.LINE_AA)


def _ink_of(die: SeenDie) -> tuple[int, ...]:
    if die.hidden:
        return GREY
    return GREEN if die.confidence >= SURE_VALUE else AMBER


def draw_dice(picture: Image, dice: Iterable[SeenDie]) -> None:
    """Outlines each die, green if it is sure and amber if not, with its colour and value."""
    for die in dice:
        ink, side = _ink_of(die), die.width * OUTLINE
        box = cv2.boxPoints(((die.x, die.y), (side, side), die.angle)).astype(np.int32)
        cv2.polylines(picture, [box], True, ink, _line_weight(die.width), cv2.LINE_AA)
        above = np.array([die.x, die.y - die.width * LABEL_ABOVE])
        text_height = max(SMALLEST_TEXT, die.width * LABEL_HEIGHT)
        _label(picture, f"{die.colour[0]}{die.value}", above, text_height, ink)


def _is_worth_drawing(die: SeenDie) -> bool:
    return die.presence > (SURE_OLD_DIE if die.as_at_setup else LIKELY)


def draw_table(
    picture: Image, grid: Grid, pose: Floats, seen: Observation, marked: Iterable[str] = ()
) -> None:
    """Draws a dot on each spot in view, a ring on each piece, and a red ring on marked spots."""
    centres = project(pose, list(grid.spots.values())).astype(int).tolist()
    spots = dict(zip(grid.spots, centres, strict=True))
    # The mothership's row is marked in the middle column.
    spots |= {
        spot.replace(MIDDLE_COLUMN, "mothership:"): centre
        for spot, centre in spots.items()
        if spot.startswith(MIDDLE_COLUMN)
    }
    weight = _line_weight(grid.pitch)
    piece_radius, marked_radius = int(grid.pitch * PIECE_RING), int(grid.pitch * MARKED_RING)
    for spot, likelihood in seen.pieces.items():
        if spot.startswith("mothership"):
            if likelihood > LIKELY:
                lower_edge = int(spot.partition(":")[2]) + HALF_A_SPACE
                ends = [(SKY_LEFT, lower_edge), (SKY_RIGHT, lower_edge)]
                line = project(pose @ grid.sky, ends).astype(np.int32)
                cv2.polylines(picture, [line], False, CYAN, weight, cv2.LINE_AA)
        elif likelihood > LIKELY:
            cv2.circle(picture, spots[spot], piece_radius, CYAN, weight, cv2.LINE_AA)
        else:
            cv2.circle(picture, spots[spot], weight, GREY, cv2.FILLED, cv2.LINE_AA)
    beside = [die for die in seen.beside if _is_worth_drawing(die)]
    on_base = [die for die in seen.dice.values() if die]
    draw_dice(picture, [carried(die, pose) for die in beside + on_base])
    for spot in spots.keys() & set(marked):
        cv2.circle(picture, spots[spot], marked_radius, RED, weight * MARKED_WEIGHT, cv2.LINE_AA)
