"""Makes the shipped face reader from the first and the polished: python -m tools.training.settle

Polishing sees far more hard negatives than a table has, and so doubts real dice too. The two sets
of weights are averaged, and the odds of being a die are then fitted to fresh renders.
"""

import click
import cv2
import numpy as np
import onnx
import torch
from torch.nn import functional

from tools.training import polish
from tools.training.drawing import backdrops, dice_scenes, negative_scenes
from tools.training.drawing.dice_scenes import VALUE, WIDTH
from tools.training.fit import export
from vision import nets
from vision.dice.detection import distinct, propose, read_at

SEED, DICE_SCENES, NEGATIVE_SCENES = 9, 600, 200
MORE_THAN_A_TABLE = 5  # how many times more hard negatives these renders are taken to hold


def _sightings() -> torch.Tensor:
    """The reader's log odds for everything that it looks at twice, and whether that is a die."""
    rng, rows = np.random.default_rng(SEED), []
    bank = [backdrops.backdrop(rng) for _ in range(60)]
    for scene in [dice_scenes.scene] * DICE_SCENES + [negative_scenes.scene] * NEGATIVE_SCENES:
        picture, labels = scene(rng, bank)
        dice, width = labels[labels[:, VALUE] > 0], labels[0, WIDTH] or 28
        for seen in distinct(read_at(picture, propose(picture, width), width), 0.01):
            real = (np.linalg.norm(dice[:, :2] - (seen.x, seen.y), axis=1) < width / 2).any()
            rows.append((np.log(seen.presence / (1 + 1e-7 - seen.presence)), real))
    return torch.tensor(rows, dtype=torch.float32)


@click.command()
def main() -> None:
    cv2.setNumThreads(1)
    net, example = polish.network(), torch.zeros(1, 3, nets.FACE, nets.FACE)
    polished, shipped = nets.MODELS / f"{polish.MODEL}.onnx", nets.MODELS / "faces.onnx"
    weights = net.state_dict()
    for stored in onnx.load(polished).graph.initializer:
        weights[stored.name].lerp_(torch.tensor(onnx.numpy_helper.to_array(stored)), 0.5)
    export(net, example, shipped)
    odds, real = _sightings().T
    line = torch.tensor([1.0, 0.0], requires_grad=True)
    optimiser = torch.optim.Adam([line], 0.02)
    for _ in range(1000):
        optimiser.zero_grad()
        functional.binary_cross_entropy_with_logits(line[0] * odds + line[1], real).backward()
        optimiser.step()
    scale, shift = line[0].item(), line[1].item() + np.log(MORE_THAN_A_TABLE)
    click.echo(f"log odds times {scale:.2f}, plus {shift:.2f}")
    net[-1].weight.data[nets.IS_DIE] *= scale
    net[-1].bias.data[nets.IS_DIE] = net[-1].bias.data[nets.IS_DIE] * scale + shift
    export(net, example, shipped)
    polished.unlink()


if __name__ == "__main__":
    main()
