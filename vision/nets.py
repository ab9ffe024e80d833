"""The three small networks, and how pictures are prepared for them.

Training imports the same preparation, so the two cannot drift apart.
"""

import threading
from pathlib import Path

import cv2
import numpy as np

from vision.geometry import Floats, Image

MODELS = Path(__file__).parent / "models"
FINDER_DIE = 14  # pixels across a die, as the finder sees it
FINDER_STRIDE = 4
FACE = 40  # side of the face reader's crop
FACE_DIE = 22
PATCH = 32  # side of the space reader's patch
WINDOW = 1.6  # spaces across that patch
UNKNOWN = 0.5  # in place of whether a piece was there, for a patch that is compared with itself

# Columns of the face reader's output.
IS_DIE, VALUE, COLOUR, SHIFT, SCALE, TURN = (
    0,
    slice(1, 7),
    slice(7, 11),
    slice(11, 13),
    13,
    slice(14, 16),
)

# Columns of the space reader's output.
STATE, OFFSET = slice(0, 3), slice(3, 5)  # empty, taken or hidden; and where

_LEVELS = (np.log(np.arange(256) + 12) * 1.5 - 6.8).astype(np.float32)
_loaded = threading.local()  # a cv2.dnn network must not run in two threads at once


def run(name: str, batch: Floats) -> Floats:
    if not hasattr(_loaded, name):
        model = (MODELS / f"{name}.onnx").read_bytes()
        setattr(_loaded, name, cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8)))
    net = getattr(_loaded, name)
    net.setInput(np.ascontiguousarray(batch, np.float32))
    return np.array(net.forward())


def finder_input(picture: Image) -> Floats:
    """Contrast against the surroundings, so that dim and bright corners look alike."""
    pixels = picture.astype(np.float32)
    around = cv2.blur(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), (31, 31))
    return np.asarray((pixels.transpose(2, 0, 1) - around) / (around * 0.5 + 12))


def face_input(crops: Image) -> Floats:
    pixels = crops.astype(np.float32).transpose(0, 3, 1, 2)
    middle = pixels[:, :, 6:-6, 6:-6]
    mean, spread = middle.mean((1, 2, 3), keepdims=True), middle.std((1, 2, 3), keepdims=True)
    return np.asarray((pixels - mean) / (spread + 5))


def space_input(before: Image, now: Image, was_taken: Floats) -> Floats:
    """Both patches in the light of the first, their difference, and whether it holds a piece."""
    first, second = (
        cv2.LUT(part.reshape(-1, PATCH, 3), _LEVELS).reshape(part.shape).transpose(0, 3, 1, 2)
        for part in (before, now)
    )
    change = second - first
    gain = np.median(change[:, :, 1::4, 1::4].reshape(len(first), 3, -1), 2)[..., None, None]
    flags = np.broadcast_to(was_taken[:, None, None, None], (len(first), 1, PATCH, PATCH))
    return np.concatenate([first, second - gain, (change - gain) * 3, flags], 1, dtype=np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))
