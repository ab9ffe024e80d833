"""Trains one network: python -m tools.training.train NAME FOLDER"""

from pathlib import Path

import click
import cv2
import numpy as np
import torch

from tools.training import faces, finder, polish, spaces
from tools.training.fit import fit
from vision.nets import MODELS

RECIPES = {
    "finder": finder,
    "faces": faces,
    "polish": polish,
    "spaces": spaces,
}


@click.command()
@click.argument("name", type=click.Choice(list(RECIPES)))
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--steps", type=click.IntRange(10), help="Default: as for the shipped network.")
@click.option("--seed", default=1)
@click.option("--afresh", is_flag=True, help="Start from random weights, not the shipped ones.")
@click.option("--into", default=MODELS, type=click.Path(exists=True, path_type=Path))
def main(name: str, folder: Path, steps: int | None, seed: int, afresh: bool, into: Path) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    recipe, rng = RECIPES[name], np.random.default_rng(seed)
    net, batches = recipe.network(), recipe.batches(rng, folder)
    if afresh:
        for layer in net.modules():
            if hasattr(layer, "reset_parameters"):
                layer.reset_parameters()
    target = into / f"{recipe.MODEL}.onnx"
    steps = steps or recipe.STEPS
    fit(net, batches, recipe.losses, steps, recipe.PEAK_RATE, target, muon=recipe is spaces)


if __name__ == "__main__":
    main()
