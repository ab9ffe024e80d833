"""The piece reader on real pictures of other games: python -m tools.bench_pieces FOLDER...

Each folder has a labels.json, and either a photo after each move or the film chess.avi. The reader
gets the spaces' centres, and the first picture with its position. It learns nothing more.

The last line printed is JSON, summed over the folders. A reading is one space in one later picture.
It has `changed` if the space is not taken or empty as it was in the first. It is `wrong` unless the
truth is the likelier, so an unread space is wrong too, and `sure_wrong` at 0.9 or more.
"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import click
import numpy as np

from vision import nets
from vision.geometry import Floats, Image
from vision.pieces import patches
from vision.pieces.spaces import SpaceReader
from vision.sources.frames import Video
from vision.sources.photos import read_photo

FIGURES = ("readings", "changed", "wrong", "changed_wrong", "sure_wrong")
SURE = 0.9


class Picture(NamedTuple):
    name: str
    pixels: Image
    taken: set[str]


class Game(NamedTuple):
    centres: dict[str, Floats]
    pitch: float
    pictures: Iterator[Picture]


def _spaces(listed: str | list[str]) -> set[str]:
    return set(listed.split() if isinstance(listed, str) else listed)


def _photographed(folder: Path, labels: dict[str, Any]) -> Game:
    pictures = (
        Picture(f["image"], read_photo(folder / f["image"], f["image"]), _spaces(f["taken"]))
        for f in labels["frames"]
    )
    centres = {space: np.array(at) for space, at in labels["spaces"].items()}
    return Game(centres, labels["pitch"], pictures)


def _filmed(film: Path, labels: dict[str, Any]) -> Game:
    taken = {label["frame"]: _spaces(label["taken"]) for label in labels["frames"]}
    pictures = (
        Picture(f"frame {number}", frame.picture, taken[number])
        for number, frame in enumerate(Video(film).frames(1000))
        if number in taken
    )
    centres = {square: np.array(at) for square, at in labels["squares"].items()}
    return Game(centres, float(np.linalg.norm(centres["d4"] - centres["e4"])), pictures)


def open_game(folder: Path) -> Game:
    try:
        labels = json.loads((folder / "labels.json").read_text("utf-8-sig"))
        if "chess" in labels:
            return _filmed(folder / "chess.avi", labels["chess"])
        return _photographed(folder, labels)
    except (OSError, ValueError, KeyError) as error:
        raise click.ClickException(f"{folder} has no usable labels.json ({error}).") from None


def score(game: Game) -> Counter[str]:
    views = {space: patches.view_of(at, game.pitch) for space, at in game.centres.items()}
    first = next(game.pictures)
    reader, tally = SpaceReader(first.pixels, views, first.taken, {}), Counter[str]()
    for name, pixels, taken in game.pictures:
        for space, reading in reader.read(pixels, dict.fromkeys(views, np.eye(3))).items():
            likelihood = float(nets.sigmoid(np.array(reading.taken))) if reading else 0.5
            error = 1 - likelihood if space in taken else likelihood
            changed, wrong = (space in taken) != (space in first.taken), error >= 0.5
            counted = True, changed, wrong, changed and wrong, error >= SURE
            tally.update(figure for figure, counts in zip(FIGURES, counted, strict=True) if counts)
            if wrong:
                truth = "taken" if space in taken else "empty"
                click.echo(f"{name}: {space} is {truth}, and read {likelihood:.2f}", err=True)
    return tally


@click.command()
@click.argument(
    "folders",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, file_okay=False, path_type=Path),
)
def main(folders: tuple[Path, ...]) -> None:
    total = Counter[str]()
    for folder in folders:
        tally = score(open_game(folder))
        click.echo(f"{folder.name}: " + ", ".join(f"{tally[name]} {name}" for name in FIGURES))
        total += tally
    click.echo(json.dumps({name: total[name] for name in FIGURES}))


if __name__ == "__main__":
    main()
