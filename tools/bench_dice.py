"""Scores the dice reader on labelled photos: python -m tools.bench_dice FOLDER

The folder holds the photos, labels.json, score.py and baseline.py.
"""

import contextlib
import io
import json
import runpy
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
import cv2

from vision.dice.detection import read_dice
from vision.geometry import Image
from vision.sources.photos import read_photo

Predictions = list[dict[str, Any]]


def _blob_method(folder: Path) -> Callable[[Image, float], Predictions]:
    sys.argv = ["baseline.py", "30"]
    with contextlib.redirect_stdout(io.StringIO()):
        read = runpy.run_path(str(folder / "baseline.py"))["read"]
    return lambda picture, size: read(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), size)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    cv2.setNumThreads(1)
    labels = json.loads((folder / "labels.json").read_text("utf-8"))
    scoring = runpy.run_path(str(folder / "score.py"))
    photos = {
        e["image"]: (read_photo(folder / e["image"], e["image"]), e["die_px"]) for e in labels
    }
    methods: dict[str, Callable[..., Predictions]] = {
        "Size given": lambda picture, size: [die.to_json() for die in read_dice(picture, size)],
        "Size not given": lambda picture, _: [die.to_json() for die in read_dice(picture)],
    }
    try:
        methods["Blob method"] = _blob_method(folder)
    except ModuleNotFoundError as error:
        click.echo(f"The blob method is left out, as it needs {error.name}.", err=True)
    for name, method in methods.items():
        began = time.process_time()
        found = {image: method(*photo) for image, photo in photos.items()}
        milliseconds = (time.process_time() - began) / len(photos) * 1000
        result, sure = (scoring["score"](labels, found, least) for least in (0.0, 0.99))
        overall = result["overall"]
        click.echo(
            f"{name}: {overall['right_share']:.1%} right, "
            f"{overall['phantom'] / overall['dice'] * 100:.1f} phantoms per 100 dice, "
            f"{milliseconds:.0f} ms of CPU a photo"
        )
        if name != "Blob method":
            named = sum(
                row["dice"] - row["missed"] for c, row in result["colours"].items() if c != "other"
            )
            unsure = sure["overall"]["missed"] / overall["dice"]
            click.echo(
                f"  colour right for {1 - overall['colour_wrong'] / named:.1%}; "
                f"confidence 0.99 or more for {1 - unsure:.1%}, "
                f"with {sure['overall']['wrong']} wrong"
            )
            scoring["show"](result)


if __name__ == "__main__":
    main()
