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
SURE_VALUE = 0.99  # the likelihood from which a die is outlined in green
SURE_OLD_DIE = 0.97  # that a die needs to be drawn where the set-up photo looks the same
OUTLINE, LABEL_ABOVE = 1.15, 0.95  # in die widths
PIECE_RING, MARKED_RING = 0.45, 0.75  # radii, in spaces


def _line_weight(size: float) -> int:
    """Suits text, a die or a space that is this many pixels high."""
    return max(1, round(size / 16))


def _label(picture: Image, text: str, centre: Floats, tall: float, ink: tuple[int, ...]) -> None:
    font, scale, weight = cv2.FONT_HERSHEY_SIMPLEX, tall / FONT_HEIGHT, _line_weight(tall)
    half = np.array(cv2.getTextSize(text, font, scale, weight)[0]) / 2
    corners = [(centre + sign * (half + 2)).astype(int).tolist() for sign in (-1, 1)]
    cv2.rectangle(picture, corners[0], corners[1], BLACK, -1)
    origin = (centre + half * (-1, 1)).astype(int).tolist()
    cv2.putText(picture, text, origin, font, scale, ink, weight, cv2.LINE_AA)


def draw_dice(picture: Image, dice: Iterable[SeenDie]) -> None:
    """Outlines each die, green if it is sure and amber if not, with its colour and value."""
    for die in dice:
        ink = GREY if die.hidden else GREEN if die.confidence >= SURE_VALUE else AMBER
        box = cv2.boxPoints(((die.x, die.y), (die.width * OUTLINE,) * 2, die.angle)).astype(
            np.int32
        )
        cv2.polylines(picture, [box], True, ink, _line_weight(die.width), cv2.LINE_AA)
        above = np.array([die.x, die.y - die.width * LABEL_ABOVE])
        _label(
            picture, f"{die.colour[0]}{die.value}", above, max(SMALLEST_TEXT, die.width / 2), ink
        )


def draw_table(
    picture: Image, grid: Grid, pose: Floats, seen: Observation, marked: Iterable[str] = ()
) -> None:
    """A dot on each spot in view, a ring on each piece, and a red ring on the marked spots."""
    centres = project(pose, list(grid.spots.values())).astype(int).tolist()
    spots = dict(zip(grid.spots, centres, strict=True))
    spots |= {
        f"mothership:{spot[5:]}": at for spot, at in spots.items() if spot.startswith("sky:c")
    }
    weight = _line_weight(grid.pitch)
    for spot, likelihood in seen.pieces.items():
        if spot.startswith("mothership"):
            if likelihood > 0.5:
                row = int(spot.partition(":")[2]) + 0.5
                edge = project(pose @ grid.sky, [(-0.5, row), (4.5, row)]).astype(np.int32)
                cv2.polylines(picture, [edge], False, CYAN, weight, cv2.LINE_AA)
        elif likelihood > 0.5:
            cv2.circle(
                picture, spots[spot], int(grid.pitch * PIECE_RING), CYAN, weight, cv2.LINE_AA
            )
        else:
            cv2.circle(picture, spots[spot], weight, GREY, -1, cv2.LINE_AA)
    beside = [
        die for die in seen.beside if die.presence > (SURE_OLD_DIE if die.as_at_setup else 0.5)
    ]
    on_base = [die for die in seen.dice.values() if die]
    draw_dice(picture, [carried(die, pose) for die in beside + on_base])
    for spot in spots.keys() & set(marked):
        cv2.circle(
            picture, spots[spot], int(grid.pitch * MARKED_RING), RED, weight * 3, cv2.LINE_AA
        )
