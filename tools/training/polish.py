"""More training for the face reader, on the very things that it mistakes for dice."""

from functools import partial
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from tools.training import faces
from tools.training.fit import Batches, load
from vision import nets
from vision.dice.detection import propose, read_at
from vision.geometry import Floats, Image

STEPS, PEAK_RATE, MODEL = 9000, 3e-4, "polished"
NEGATIVES = 18  # in each batch
MINED_FROM = 0.05, 0.5, 0.9  # a mistake is listed once for each of these presences that it passes


def network() -> nn.Module:
    """The shipped face reader. Its export folded each norm into the convolution before it."""
    graph = onnx.load(nets.MODELS / "faces.onnx").graph
    stored = {one.name: torch.tensor(onnx.numpy_helper.to_array(one)) for one in graph.initializer}
    nodes = [node for node in graph.node if node.input and node.input[-1] in stored]
    weights = [[stored[name] for name in node.input if name in stored] for node in nodes]
    body, head = faces.network()
    layers = [layer for layer in body if not isinstance(layer, nn.BatchNorm2d)]
    for layer, (weight, bias) in zip(layers[::2], weights, strict=False):
        layer.weight, layer.bias = nn.Parameter(weight), nn.Parameter(bias)
    (hidden,), (scale, shift, mean, variance), last = weights[-3:]
    gain = scale / torch.sqrt(variance + head[2].eps)
    head[1].weight = nn.Parameter((hidden * gain).T.contiguous())
    head[1].bias = nn.Parameter(shift - mean * gain)
    head[4].weight, head[4].bias = map(nn.Parameter, last)
    return nn.Sequential(*layers, head[0], head[1], head[3], head[4])


def _batch(
    rng: Generator, dice: tuple[Image, Floats], negatives: Image, found: Floats
) -> tuple[Floats, Floats]:
    inputs, targets = faces.batch(rng, *dice, faces.BATCH - NEGATIVES)
    crops = [
        faces.crop(
            rng,
            negatives[int(index)],
            np.array([x, y]) + rng.normal(0, 1, 2),
            width * rng.uniform(0.92, 1.08),
        )[0]
        for index, x, y, width in found[rng.integers(len(found), size=NEGATIVES)]
    ]
    return np.vstack([inputs, nets.face_input(np.stack(crops))]), np.pad(
        targets, ((0, NEGATIVES), (0, 0))
    )


def batches(rng: Generator, folder: Path) -> Batches:
    negatives, found = load(folder, "negatives")[0], []
    for index, picture in enumerate(negatives):
        for width in (22, 32):
            dice = read_at(picture, propose(picture, width), width)
            found += [
                (index, d.x, d.y, d.width)
                for d in dice
                for least in MINED_FROM
                if d.presence > least
            ]
    return partial(_batch, rng, load(folder, "dice"), negatives, np.array(found))


def losses(output: Tensor, target: Tensor) -> dict[str, Tensor]:
    # A die that blur or glare has made unreadable would teach that any blank thing is a die.
    readable = output[:, nets.VALUE].detach().softmax(1).gather(1, target[:, 1:2].long())[:, 0]
    weight = torch.where(target[:, 0] > 0, readable**2, 1.5)
    die = functional.binary_cross_entropy_with_logits(output[:, nets.IS_DIE], target[:, 0], weight)
    return faces.losses(output, target) | {"die": die * 2}
