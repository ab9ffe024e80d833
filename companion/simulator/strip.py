"""A strip of LEDs on the simulated table, with the glow and bloom that a camera sees."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.simulator.plan import Array, BoardPlan
from companion.simulator.scene import Scene


def along(corners: Sequence[tuple[float, float]], step: float) -> Array:
    """Points every `step` spaces along a path."""
    path = np.array(corners)
    walked = np.r_[0, np.linalg.norm(np.diff(path, axis=0), axis=1).cumsum()]
    return np.array([np.interp(np.arange(0, walked[-1], step), walked, axis) for axis in path.T]).T


def arrangements(plan: BoardPlan, step: float) -> dict[str, Array]:
    left, right, top, bottom = -2.0, 6.0, -3.7, plan.bottom + 0.3
    return {
        "edge": along([(right, -1), (right, plan.rows + 2)], step),
        "around": along(
            [(left, top), (left, bottom), (right, bottom), (right, top), (left + 1, top)], step
        ),
        "runs": np.vstack(
            [
                along([(left, plan.rows + 1.4), (left, 0)], step),
                along([(right, 0), (right, plan.rows + 1.4)], step),
                along([(4.4, bottom), (-0.4, bottom)], step),
            ]
        ),
    }


def shine(
    scene: Scene, picture: Array, leds: Array, colours: Array, hidden: Sequence[int] = ()
) -> Array:
    """`colours` are red, green and blue. A hidden LED still lights the table around it."""
    pixels, pitch = scene.pixels(leds, 0.1), scene.pitch
    direct, cast = np.zeros((2, scene.size[1] // 2, scene.size[0] // 2, 3), np.float32)
    for led in np.flatnonzero(np.any(colours, 1)):
        centre, light = (pixels[led] * 4).astype(int).tolist(), (colours[led][::-1] / 255).tolist()
        for layer in (cast,) if led in hidden else (cast, direct):
            cv2.circle(layer, centre, int(pitch * 0.11 * 4), light, -1, cv2.LINE_8, 3)
    # Far brighter than the sensor's range, and leaking into its other colours.
    core, bloom = (cv2.GaussianBlur(direct, (0, 0), sigma) for sigma in (0.8, pitch * 0.13))
    lens = cv2.transform(14 * core + 9 * bloom, np.eye(3) * 0.88 + 0.06)
    glow = cv2.resize(cast, None, fx=0.25, fy=0.25, interpolation=cv2.INTER_AREA)
    glow = 25 * cv2.GaussianBlur(glow, (0, 0), pitch * 0.12)
    lit = (picture / np.float32(255)) ** 2 * (1 + cv2.resize(glow, scene.size)) + cv2.resize(
        lens, scene.size
    )
    return np.asarray(np.sqrt(np.minimum(lit, 1)) * 255, np.uint8)
