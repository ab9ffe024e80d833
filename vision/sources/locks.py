"""Holding a webcam's focus and exposure, so that they do not hunt whenever a hand passes."""

from typing import NamedTuple

import cv2
import numpy as np

from vision.geometry import Image
from vision.sources.frames import Frame

SETTLE = 1.5  # seconds between looks. A picture that is the same in two has come to rest.
CHANGED = 12  # levels by which a part of the picture has changed
MOSTLY = 0.4  # the share of the picture that hands and pieces do not change
PARTS = (32, 18)  # into which a picture is cut, across and down
BRIGHTNESS_JUMP = 1.25  # the ratio, either way, that a passing hand cannot explain
OUT_OF_FOCUS = 0.6  # the share of its sharpness that a picture has left


class Control(NamedTuple):
    name: str
    switch: int
    level: int
    held: int = 0
    free: int = 1


FOCUS = Control("focus", cv2.CAP_PROP_AUTOFOCUS, cv2.CAP_PROP_FOCUS)
EXPOSURE = Control("exposure", cv2.CAP_PROP_AUTO_EXPOSURE, cv2.CAP_PROP_EXPOSURE)
V4L2_EXPOSURE = EXPOSURE._replace(held=1, free=3)  # there it is a menu


class PictureQuality:
    def __init__(self, picture: Image) -> None:
        grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        self._parts = cv2.resize(grey, PARTS, interpolation=cv2.INTER_AREA)
        self.brightness = float(grey.mean()) + 1
        half = cv2.pyrDown(grey)  # without most of the sensor's noise
        self.sharpness = cv2.norm(cv2.Laplacian(half, cv2.CV_16S)) / self.brightness

    def like(self, other: "PictureQuality") -> bool:
        return bool(np.mean(cv2.absdiff(self._parts, other._parts) > CHANGED) < MOSTLY)

    def spoilt_since(self, before: "PictureQuality") -> str | None:
        """The control that would explain its being worse."""
        if not 1 / BRIGHTNESS_JUMP < self.brightness / before.brightness < BRIGHTNESS_JUMP:
            return EXPOSURE.name
        return FOCUS.name if self.sharpness < OUT_OF_FOCUS * before.sharpness else None


class Locks:
    """Locks once the picture is at rest, and lets go when the camera or the light has changed.

    Some cameras jump to an old setting when they are locked. Those are left to themselves.
    """

    def __init__(self, capture: cv2.VideoCapture) -> None:
        exposure = V4L2_EXPOSURE if capture.getBackendName() == "V4L2" else EXPOSURE
        self._capture, self._controls = capture, [FOCUS, exposure]
        self._due: float | None = None
        self._last: PictureQuality | None = None
        self._locked_on: PictureQuality | None = None
        self._on_trial = False
        self.held: list[Control] = []

    @property
    def refused(self) -> list[str]:
        able = [control.name for control in self._controls]
        return [control.name for control in (FOCUS, EXPOSURE) if control.name not in able]

    def tend(self, frame: Frame) -> None:
        if self._due is None:  # a mere glimpse changes no setting
            self._due = frame.time + SETTLE / 3
        if frame.time < self._due:
            return
        last, look = self._last, PictureQuality(frame.picture)
        self._last, self._due = look, frame.time + SETTLE
        if last is None:  # a camera keeps its locks after a crash
            self._free(self._controls)
        elif self._on_trial and self._locked_on:
            spoilt = [c for c in self.held if c.name == look.spoilt_since(self._locked_on)]
            self._free(spoilt)
            self._controls = self.held = [c for c in self.held if c not in spoilt]
            self._on_trial = bool(spoilt)  # the other may have jumped too
        elif not look.like(last):
            return
        elif self._locked_on is None:
            self._controls = self.held = [c for c in self._controls if self._lock(c)]
            self._locked_on, self._on_trial = look, True
        elif not look.like(self._locked_on) or look.spoilt_since(self._locked_on):
            self.release()

    def _lock(self, control: Control) -> bool:
        level = self._capture.get(control.level)
        if locked := self._capture.set(control.switch, control.held):
            self._capture.set(control.level, level)  # Media Foundation forgets it
        return locked

    def _free(self, controls: list[Control]) -> None:
        for control in controls:
            self._capture.set(control.switch, control.free)

    def release(self) -> None:
        """Other programs would find the camera locked."""
        self._free(self.held)
        self.held, self._locked_on, self._on_trial = [], None, False
