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
PATCH = 24  # side of the space reader's patch
WINDOW = 1.6  # spaces across that patch

# Columns of the face reader's output.
IS_DIE, VALUE, COLOUR, SHIFT, SCALE, TURN = (
    0,
    slice(1, 7),
    slice(7, 11),
    slice(11, 13),
    13,
    slice(14, 16),
)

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


def space_input(before: Image, now: Image, began_taken: Floats) -> Floats:
    """Both patches, their difference once the light is matched, and which ones began taken."""
    first, second = (part.astype(np.float32).transpose(0, 3, 1, 2) for part in (before, now))
    ratios = ((second + 12) / (first + 12))[:, :, ::2, ::2].reshape(len(first), 3, -1)
    gain = np.median(ratios, 2)[..., None, None]
    change = np.log((second + 12) / (first + 12) / gain) * 3
    flags = np.broadcast_to(began_taken[:, None, None, None], (len(first), 1, PATCH, PATCH))
    planes = [first / 64 - 1.6, second / 64 - 1.6, change, flags]
    return np.concatenate(planes, 1, dtype=np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))
