"""The three small networks, and how pictures are prepared for them.

Training imports the same preparation, so the two cannot drift apart.
"""

import threading
from functools import cache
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
SPACE_CHANNELS = 13  # of its input
# What the space reader is told of the earlier patch. UNKNOWN is for one that is compared with
# itself. ON_MARK is for a piece on a mark that may be printed in its outline and colour.
BARE, UNKNOWN, ON_MARK, TAKEN = 0.0, 0.5, 1.0, 1.5

# Columns of the face reader's output.
IS_DIE, VALUE, COLOUR, SHIFT, SCALE, TURN = (
    0,
    slice(1, 7),
    slice(7, 11),
    slice(11, 13),
    13,
    slice(14, 16),
)
HAS_PIPS = 16  # the log odds that what is read as a six has pips, and is not lettering
SIX = 5  # among the VALUE columns

# Columns of the space reader's output.
STATE, OFFSET = slice(0, 3), slice(3, 5)  # empty, taken or hidden; and where

# The networks were trained with the numbers below, so a change to one needs new training.
_DARK = 12  # levels that are added before dividing or taking logs, so that noise counts for little
_SURROUNDINGS = 31  # pixels across what the finder takes a die's contrast against
_FACE_RIM = 6  # pixels around a face's crop, which are not the die and do not set its contrast
_FLAT = 5  # levels that are added to a crop's spread, so that a flat one is not stretched
_LEVELS = (np.log(np.arange(256) + _DARK) * 1.5 - 6.8).astype(np.float32)  # about -3 to 1.5
_CHANGE_GAIN, _DETAIL_GAIN = 3, 4  # which give all the channels a like spread
_DETAIL_BLUR, _NEAR_BLUR = 2.5, 1.8  # pixels: the coarsest detail, and how far it is gathered from
_FAINT_DETAIL = 0.03  # in those levels, squared: less may be the camera's noise
_LARGE_INPUT = 1_000_000  # numbers; most frames need far fewer
_loaded = threading.local()  # a cv2.dnn network must not run in two threads at once


def run(name: str, batch: Floats) -> Floats:
    net = getattr(_loaded, name, None)
    if net is None:
        model = (MODELS / f"{name}.onnx").read_bytes()
        net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
    net.setInput(np.ascontiguousarray(batch, np.float32))
    output = np.array(net.forward())
    # A network holds on to its buffers, which for a whole photo take a hundred megabytes.
    setattr(_loaded, name, net if batch.size <= _LARGE_INPUT else None)
    return output


def finder_input(picture: Image) -> Floats:
    """Contrast against the surroundings, so that dim and bright corners look alike."""
    pixels = picture.astype(np.float32)
    around = cv2.blur(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY), (_SURROUNDINGS, _SURROUNDINGS))
    return np.asarray((pixels.transpose(2, 0, 1) - around) / (around * 0.5 + _DARK))


def face_input(crops: Image) -> Floats:
    pixels = crops.astype(np.float32).transpose(0, 3, 1, 2)
    middle = pixels[:, :, _FACE_RIM:-_FACE_RIM, _FACE_RIM:-_FACE_RIM]
    mean, spread = middle.mean((1, 2, 3), keepdims=True), middle.std((1, 2, 3), keepdims=True)
    return np.asarray((pixels - mean) / (spread + _FLAT))


@cache
def _blurring(spread: float) -> Floats:
    """The matrix that blurs along one side of a patch, by that many pixels."""
    apart = np.subtract.outer(np.arange(PATCH), np.arange(PATCH))
    weights = np.exp(-((apart / spread) ** 2) / 2) * (np.abs(apart) < 3 * spread)
    return np.asarray(weights / weights.sum(1, keepdims=True), np.float32)


def _blurred(planes: Floats, spread: float) -> Floats:
    across = planes.reshape(-1, PATCH) @ _blurring(spread).T
    return np.asarray(_blurring(spread) @ across.reshape(planes.shape))


def _shared_detail(both: Floats) -> Floats:
    """Around each pixel: the detail that two patches share, then each one's own, as shares."""
    detail = both - _blurred(both, _DETAIL_BLUR)
    old, new = detail[:, :3], detail[:, 3:]
    products = [np.einsum("ncyx,ncyx->nyx", a, b) for a, b in ((old, new), (old, old), (new, new))]
    near = _blurred(np.stack(products, 1), _NEAR_BLUR)
    return np.asarray(near * (_DETAIL_GAIN / (near[:, 1:2] + near[:, 2:3] + _FAINT_DETAIL)))


def space_input(before: Image, now: Image, held: Floats) -> Floats:
    """The space reader's input, for each pair of patches.

    Its channels are both patches, their difference less a change of light, what the first held,
    and where their detail agrees.
    """
    count = len(before)
    channels = np.empty((count, SPACE_CHANNELS, PATCH, PATCH), np.float32)
    for first_channel, part in ((0, before), (3, now)):
        levels = cv2.LUT(part.reshape(-1, PATCH, 3), _LEVELS).reshape(part.shape)
        channels[:, first_channel : first_channel + 3] = levels.transpose(0, 3, 1, 2)
    change = channels[:, 3:6] - channels[:, 0:3]
    samples = np.sort(change[:, :, 1::4, 1::4].reshape(count, 3, -1), 2)
    light = samples[:, :, samples.shape[2] // 2, None, None]
    channels[:, 6:9] = (change - light) * _CHANGE_GAIN
    channels[:, 9] = held[:, None, None]
    channels[:, 10:] = _shared_detail(channels[:, :6])
    return channels


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))


def softmax(logits: Floats) -> Floats:
    raised = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(raised / raised.sum(-1, keepdims=True))
