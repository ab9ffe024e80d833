"""Vision alone, on rendered stills: python -m tools.reading.bench_stills FOLDER [CLIP...]

The folder is that of bench_videos. The reader is calibrated from each clip's clicks, is shown one
frame of each still for a second, and is then taught the true position, as a referee would teach it.
"""

import json
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
import cv2

from companion.library.following.tiles import calibrate_for
from companion.rules import lay_out, start
from companion.rules.records.record import read_record
from vision.geometry import Image
from vision.observation import EXCAVATOR, EXTRA, SHIP, TRACKS, Observation, Position

Still = dict[str, Any]
LOOKS, BETWEEN_LOOKS = 4, 0.4  # at each still, and the seconds from one to the next
DIE_COLOURS = {"white": "white", "blue": "blue"}  # any other is dark
SURE = 0.9


def _frames(clip: Path, truth: dict[str, Any]) -> Iterator[tuple[Still, Image]]:
    """Each still, with the frame from its middle."""
    video, number = cv2.VideoCapture(str(clip / "video.mp4")), -1
    for still in truth["stills"]:
        while number < round((still["time"] + still["until"]) / 2 * truth["fps"]):
            video.grab()
            number += 1
        yield still, video.retrieve()[1]


def _position(still: Still, ship_colour: str) -> tuple[Position, dict[str, int]]:
    """The true position, and the value of each die on the base."""
    pieces, values, waiting = {}, {}, 0
    for piece in still["pieces"]:
        kind, place = piece["kind"], piece["space"]
        if place == "table":
            continue
        if place == "waiting":
            waiting += 1
        elif kind in TRACKS:
            pieces[f"{kind}:{place}"] = kind
        elif kind == "ship":
            pieces[f"sky:{place}"] = SHIP if piece["colour"] == ship_colour else EXTRA
        elif kind == EXCAVATOR:
            pieces[f"base:{place}"] = EXCAVATOR
        else:
            pieces[f"base:{place}"] = DIE_COLOURS.get(piece["colour"], "dark")
            values[place] = piece["value"]
    return Position(pieces, still["mothership"], waiting), values


def _errors(
    seen: Observation, position: Position, values: dict[str, int]
) -> Iterator[tuple[str, str, float]]:
    """For each reading: its kind, its place, and the likelihood that it gives to what is false."""
    taken = position.pieces.keys() - {f"base:{space}" for space in values}
    taken.add(f"mothership:{position.mothership}")
    for spot, likelihood in seen.pieces.items():
        area, _, place = spot.partition(":")
        on_tile = area == "sky" and int(place[1:]) == position.mothership
        kind = "drop points" if on_tile else "tracks" if area in TRACKS else area
        yield kind, spot, 1 - likelihood if spot in taken else likelihood
    for space, die in seen.dice.items():
        if space in values:
            yield "dice", space, 1 - (die.presence * die.values[values[space] - 1] if die else 0)
        else:
            yield "no die", space, die.presence if die else 0
    for space, extra in seen.extra_ships.items():
        if part := position.pieces.get(f"sky:{space}"):
            yield "ship colour", space, 1 - extra if part == EXTRA else extra
    if seen.waiting is not None:
        counts = [1.0] + [0.0] * max(len(seen.waiting), position.waiting)
        for ship in seen.waiting:
            pairs = zip(counts, [0.0, *counts], strict=False)
            counts = [same * (1 - ship.presence) + fewer * ship.presence for same, fewer in pairs]
        yield "waiting", str(position.waiting), 1 - counts[position.waiting]


def read_clip(clip: Path, tallies: dict[str, Counter[str]]) -> None:
    truth, clicks = (
        json.loads((clip / f"{n}.json").read_text("utf-8")) for n in ("truth", "clicks")
    )
    state = start(lay_out(read_record(clip / "setup.ufs").setup))
    photo = cv2.VideoCapture(str(clip / "video.mp4")).read()[1]
    reader, time = calibrate_for(state, photo, clicks).reader(), 0.0
    first_pieces = truth["stills"][0]["pieces"]
    ship_colour = next(piece["colour"] for piece in first_pieces if piece["space"] == "a0")
    for still, frame in _frames(clip, truth):
        position, values = _position(still, ship_colour)
        for _ in range(LOOKS):
            time += BETWEEN_LOOKS
            seen = reader.read(frame, time)
            reader.learn(position)
        for kind, place, error in _errors(seen, position, values):
            tally = tallies[kind]
            tally["readings"] += 1
            tally["millinats"] += round(-1000 * math.log(max(1 - error, 1e-4)))
            if error >= 0.5:
                tally.update(["wrong", "sure"] if error >= SURE else ["wrong"])
                click.echo(f"{clip.name} {still['time']}: {kind} {place} {error:.2f}", err=True)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("clips", nargs=-1)
def main(folder: Path, clips: tuple[str, ...]) -> None:
    tallies = defaultdict[str, Counter[str]](Counter)
    for name in clips or sorted(video.parent.name for video in folder.glob("*/video.mp4")):
        read_clip(folder / name, tallies)
    for kind, tally in sorted(tallies.items()):
        click.echo(
            f"{kind}: {tally['readings']} readings, {tally['wrong']} wrong, "
            f"{tally['sure']} at {SURE} or more, log loss {tally['millinats'] / 1000:.0f}"
        )


if __name__ == "__main__":
    main()
