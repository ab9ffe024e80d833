"""Writes a set of training pictures: python -m tools.training.render KIND COUNT FOLDER"""

from pathlib import Path

import click
import cv2
import numpy as np

from tools.training.drawing import (
    backdrops,
    dice_scenes,
    negative_scenes,
    print_scenes,
    space_scenes,
)

SCENES = {
    "dice": dice_scenes.scene,
    "negatives": negative_scenes.scene,
    "print": print_scenes.scene,
    "spaces": space_scenes.scene,
}


@click.command()
@click.argument("kind", type=click.Choice(list(SCENES)))
@click.argument("count", type=int)
@click.argument("folder", type=click.Path(path_type=Path))
@click.option("--seed", default=1)
def main(kind: str, count: int, folder: Path, seed: int) -> None:
    cv2.setNumThreads(1)
    rng = np.random.default_rng(seed)
    bank = [backdrops.backdrop(rng) for _ in range(min(800, count // 10))]
    with click.progressbar(range(count)) as steps:
        pictures, labels = zip(*(SCENES[kind](rng, bank) for _ in steps), strict=True)
    folder.mkdir(parents=True, exist_ok=True)
    np.savez(folder / f"{kind}-{seed}.npz", pictures=pictures, labels=labels)


if __name__ == "__main__":
    main()
