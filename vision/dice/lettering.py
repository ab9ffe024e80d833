"""Telling a six from two short lines of print, where no earlier picture shows the print."""

import cv2
import numpy as np

from vision.geometry import Image
from vision.observation import SeenDie

FACE = 24  # pixels across the die, as it is looked at here
PIPS_RADIUS = 9  # pixels around its middle that hold the pips
OFF_CENTRE = 4  # pixels by which the turned face is moved in search of a match
SHADING = 1.5  # pixels of blur, beyond which a change of brightness is no pip
LEAST_LIKENESS = 0.72  # rendered print reaches 0.65, and a six seldom has less than 0.85
_PIPS = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * PIPS_RADIUS, 2 * PIPS_RADIUS))


def is_lettering(picture: Image, die: SeenDie) -> bool:
    """A six looks the same after half a turn, from any angle. Two lines of print do not."""
    if die.value != 6:
        return False
    side = 2 * (PIPS_RADIUS + OFF_CENTRE)
    in_picture = max(1, round(side * die.width / FACE))
    crop = cv2.getRectSubPix(picture, (in_picture, in_picture), (die.x, die.y))
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    face = cv2.resize(grey, (side, side), interpolation=cv2.INTER_AREA)
    detail = face - cv2.GaussianBlur(face, (0, 0), SHADING)
    turned = cv2.rotate(detail[OFF_CENTRE:-OFF_CENTRE, OFF_CENTRE:-OFF_CENTRE], cv2.ROTATE_180)
    likeness = cv2.matchTemplate(detail, turned, cv2.TM_CCOEFF_NORMED, mask=_PIPS)
    return bool(likeness.max() < LEAST_LIKENESS)
