"""What `ufs dice` makes of one photo or video."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from vision.dice.detection import WORKING_DIE, read_dice
from vision.dice.throws import Throw, die_width, find_throws
from vision.errors import VisionError
from vision.geometry import Image
from vision.observation import SeenDie
from vision.overlay import draw_dice
from vision.sources.frames import Video
from vision.sources.photos import NotAPhoto, jpeg, open_photo

READS_A_SECOND = 15  # dice may be gathered up within a second of landing
SURE = 0.9  # the confidence below which a die is given with a question mark


def _in_order(dice: Iterable[SeenDie], scale: float = 1) -> list[SeenDie]:
    full_size = (replace(die, x=die.x / scale, y=die.y / scale) for die in dice)
    return sorted(full_size, key=lambda die: (die.x, die.y))


def _said(dice: list[SeenDie]) -> str:
    faces = (f"{die.colour} {die.value}{'?' if die.confidence < SURE else ''}" for die in dice)
    return ", ".join(faces) or "no dice"


def _draw(picture: Image, dice: list[SeenDie], path: Path) -> None:
    draw_dice(picture, dice)
    path.parent.mkdir(parents=True, exist_ok=True)
    Path(f"{path}.read.jpg").write_bytes(jpeg(picture, 92))


def _photo(path: Path, die_px: float | None, drawing: Path | None) -> list[SeenDie]:
    picture, scale = open_photo(path, str(path), least_scale=WORKING_DIE / die_px if die_px else 0)
    found = read_dice(picture, die_px and die_px * scale)
    if drawing:
        _draw(picture, found, drawing)
    return _in_order(found, scale)


def _film(path: Path, die_px: float | None, drawing: Path | None) -> list[Throw]:
    with closing((film := Video(path)).frames(READS_A_SECOND)) as frames:
        die_px = die_px or die_width(frames)
    throws = find_throws((film := Video(path)).frames(READS_A_SECOND), die_px) if die_px else []
    for warning in film.warnings:
        click.echo(warning, err=True)
    if drawing:
        at = {throw.time: throw.dice for throw in throws}
        for time, picture in Video(path).frames(READS_A_SECOND):
            if time in at:
                _draw(picture, at[time], Path(f"{drawing}.{time:.2f}"))
    return [Throw(round(time, 2), _in_order(dice)) for time, dice in throws]


def read_file(path: Path, die_px: float | None, drawing: Path | None) -> tuple[object, list[str]]:
    """The file's dice as JSON, and in words."""
    try:
        found = _photo(path, die_px, drawing)
        return [die.to_json() for die in found], [_said(found)]
    except NotAPhoto as error:
        try:
            throws = _film(path, die_px, drawing)
        except VisionError:
            raise VisionError(f"{str(error).rstrip('.')}, or a video that can be played.") from None
    return (
        [{"time": time, "dice": [die.to_json() for die in found]} for time, found in throws],
        [f"{time:.1f} s: {_said(found)}" for time, found in throws] or ["no throw"],
    )
