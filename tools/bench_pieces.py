"""The piece reader on a real film of chess: python -m tools.bench_pieces FOLDER

It gets the squares' centres, and the first frame with its position. It learns nothing more.
"""

import json
from collections import Counter
from pathlib import Path

import click
import numpy as np

from vision import nets
from vision.pieces import patches
from vision.pieces.spaces import SpaceReader
from vision.sources.frames import Video


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
def main(folder: Path) -> None:
    labels = json.loads((folder / "labels.json").read_text("utf-8"))["chess"]
    centres = {square: np.array(at) for square, at in labels["squares"].items()}
    pitch = float(np.linalg.norm(centres["d4"] - centres["e4"]))
    views = {square: patches.view_of(at, pitch) for square, at in centres.items()}
    wanted, reader, tally = {f["frame"]: f for f in labels["frames"]}, None, Counter[str]()
    for number, (_, picture) in enumerate(Video(folder / "chess.avi").frames(1000)):
        if (label := wanted.get(number)) is None:
            continue
        taken, light = label["taken"].split(), "shadow" if label["shadow"] else "even light"
        if reader is None:
            reader = SpaceReader(picture, views, taken, {})
            continue
        for square, reading in reader.read(picture, dict.fromkeys(views, np.eye(3))).items():
            likelihood = float(nets.sigmoid(np.array(reading.taken))) if reading else 0.5
            error = abs(likelihood - (square in taken))
            tally.update([light, *[f"{light}, wrong or unread"] * (error >= 0.5)])
            tally[f"{light}, wrong at 0.9 or more"] += error >= 0.9
            if error >= 0.5:
                click.echo(f"frame {number}, {square}: {likelihood:.2f}", err=True)
    for name, count in sorted(tally.items()):
        click.echo(f"{name}: {count}")


if __name__ == "__main__":
    main()
