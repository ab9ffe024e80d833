"""Fits the space reader's odds to held-out pictures: python -m tools.training.likelihoods FOLDER

The folder holds rendered spaces that the network was not trained on. The fitted scale and shift
are written into the shipped network's last layer, so the reader needs no correction of its own.
"""

from itertools import pairwise
from pathlib import Path

import click
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from tools.training import spaces
from tools.training.drawing.space_scenes import CLASS, PIECE
from tools.training.fit import export
from vision import nets

BATCHES = 100
BANDS = (0.5, 0.7, 0.9, 0.99, 0.999, 1.0)


def _report(odds: Tensor, taken: Tensor) -> None:
    sureness, right = odds.abs().sigmoid(), (odds > 0) == taken
    for low, high in pairwise(BANDS):
        band = (sureness > low) & (sureness <= high)
        click.echo(
            f"{low} to {high}: {band.sum()} readings, said {sureness[band].mean():.2%}, "
            f"right {right[band].float().mean():.2%}"
        )


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    torch.set_num_threads(1)
    net, batch = spaces.network(), spaces.batches(np.random.default_rng(0), folder)
    outputs, truths = [], []
    for _ in range(BATCHES):
        inputs, targets = batch()
        outputs.append(nets.run(spaces.MODEL, inputs)[spaces.ALONE :, nets.STATE])
        truths.append(targets[spaces.ALONE :, CLASS])
    states, truth = torch.tensor(np.concatenate(outputs)), torch.tensor(np.concatenate(truths))
    scale, shifts = torch.ones(1, requires_grad=True), torch.zeros(3, requires_grad=True)
    optimiser = torch.optim.Adam([scale, shifts], 0.02)
    for _ in range(300):
        optimiser.zero_grad()
        functional.cross_entropy(states * scale + shifts, truth.long()).backward()
        optimiser.step()
    scale, shifts = scale.detach(), shifts.detach()
    click.echo(f"log odds times {scale.item():.2f}, plus {shifts[PIECE] - shifts[0]:.2f}")
    empty, piece, _ = (states * scale + shifts)[truth <= PIECE].T
    _report(piece - empty, truth[truth <= PIECE] == PIECE)
    last = net[-1]
    last.weight.data[nets.STATE] *= scale
    last.bias.data[nets.STATE] = last.bias.data[nets.STATE] * scale + shifts
    export(net, torch.from_numpy(inputs[:1]), nets.MODELS / f"{spaces.MODEL}.onnx")


if __name__ == "__main__":
    main()
