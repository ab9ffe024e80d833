"""Teaches the face reader a six from lettering: python -m tools.training.lettering FOLDER

Two lines of small print blur into the two rows of a six. Training the whole network against them
makes it doubt real dice, so only one more output is fitted, which is asked of sixes alone.
"""

from pathlib import Path

import click
import cv2
import numpy as np
import onnx
from numpy.random import Generator

from tools.training import faces
from tools.training.drawing.dice_scenes import VALUE, WIDTH
from tools.training.fit import load
from vision import nets
from vision.geometry import Floats, Image

SHIPPED = nets.MODELS / "faces.onnx"
TEMPTING = -2.0  # the log odds of a die, from which on a crop that is read as a six is used
SHRINKAGE, ROUNDS = 3.0, 12  # of the logistic regression
SIXES_TO_LETTERING = 20  # how many times more sixes than lettered panels a table is taken to hold


def _set_last_layer(model: onnx.ModelProto, weights: Floats, biases: Floats) -> None:
    stored = {one.name: one for one in model.graph.initializer}
    for name, values in zip(model.graph.node[-1].input[1:], (weights, biases), strict=True):
        stored[name].CopyFrom(onnx.numpy_helper.from_array(values.astype(np.float32), name))
    model.graph.output[0].type.tensor_type.shape.dim[1].dim_value = len(biases)


def _features(rng: Generator, net: cv2.dnn.Net, pictures: Image, places: Floats) -> Floats:
    """The last hidden layer, and a 1, for a crop of each place. `net` gives that layer."""
    found = []
    for picture, own in zip(pictures, places, strict=True):
        crops = [
            faces.crop(rng, picture, place[:2] + rng.normal(0, 1.2, 2), place[WIDTH])[0]
            for place in own[own[:, WIDTH] > 0]
        ]
        if crops:
            net.setInput(np.ascontiguousarray(nets.face_input(np.stack(crops))))
            found.append(np.c_[net.forward(), np.ones(len(crops))])
    return np.concatenate(found)


def _read_as_six(features: Floats, layer: Floats) -> Floats:
    output = features @ layer.T
    six = output[:, nets.VALUE].argmax(1) == nets.SIX
    return features[six & (output[:, nets.IS_DIE] > TEMPTING)]


def _fit(sixes: Floats, lettering: Floats) -> Floats:
    """The weights for the log odds of a six, by Newton's method."""
    features = np.concatenate([sixes, lettering])
    truth = np.arange(len(features)) < len(sixes)
    weights = np.zeros(features.shape[1])
    for _ in range(ROUNDS):
        said = nets.sigmoid(features @ weights)
        slope = features.T @ (said - truth) + SHRINKAGE * weights
        curve = (features.T * said * (1 - said)) @ features + SHRINKAGE * np.eye(len(weights))
        weights -= np.linalg.solve(curve, slope)
    weights[-1] += np.log(SIXES_TO_LETTERING * len(lettering) / len(sixes))
    return weights


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    model, rng = onnx.load(SHIPPED), np.random.default_rng(1)
    stored = {one.name: onnx.numpy_helper.to_array(one) for one in model.graph.initializer}
    layer = np.column_stack([stored[name] for name in model.graph.node[-1].input[1:]])
    layer, hidden = layer[: nets.HAS_PIPS], layer.shape[1] - 1
    _set_last_layer(model, np.eye(hidden), np.zeros(hidden))
    net = cv2.dnn.readNetFromONNX(np.frombuffer(model.SerializeToString(), np.uint8))
    pictures, dice = load(folder, "dice")
    dice[dice[..., VALUE] != nets.SIX + 1] = 0
    sixes = _read_as_six(_features(rng, net, pictures, dice), layer)
    lettering = _read_as_six(_features(rng, net, *load(folder, "print")), layer)
    click.echo(f"{len(sixes)} sixes, and {len(lettering)} panels that pass for one")
    layer = np.vstack([layer, _fit(sixes, lettering)])
    _set_last_layer(model, layer[:, :-1], layer[:, -1])
    onnx.save(model, SHIPPED)


if __name__ == "__main__":
    main()
