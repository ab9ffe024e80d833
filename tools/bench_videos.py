"""Runs `ufs calibrate` and `ufs watch` on clips: python -m tools.bench_videos FOLDER [CLIP...]

The folder holds score.py and a folder for each clip. Needs Linux or macOS, for os.wait4.
"""

import json
import os
import runpy
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import click

from companion.rules import parse_record, replay
from companion.rules.records.record import read_record

DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"


class Cost(NamedTuple):
    output: str
    seconds: float
    cpu: float
    megabytes: float


def measure(*arguments: object) -> Cost:
    began = time.monotonic()
    child = subprocess.Popen(
        [sys.executable, *map(str, arguments)], stdout=subprocess.PIPE, text=True
    )
    output = child.stdout.read()
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise click.ClickException(f"{arguments} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Cost(output, time.monotonic() - began, usage.ru_utime + usage.ru_stime, megabytes)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("clips", nargs=-1)
@click.option("--clicks/--no-clicks", default=True, help="Without, the board is found unaided.")
def main(folder: Path, clips: tuple[str, ...], clicks: bool) -> None:
    scoring = runpy.run_path(str(folder / "score.py"))
    found = sorted(video.parent.name for video in folder.glob("*/video.mp4"))
    for clip in (folder / name for name in clips or found):
        given = clip / "video.mp4", "--setup", clip / "setup.ufs"
        with tempfile.TemporaryDirectory() as scratch:
            profile = Path(scratch) / "profile.json"
            clicked = ["--clicks", clip / "clicks.json"] * clicks
            measure("-m", "companion", "calibrate", *given, *clicked, "-o", profile)
            watched = measure("-m", "companion", "watch", *given, "--profile", profile, "--json")
        decoded = measure("-c", DECODE, clip / "video.mp4")
        output, truth = (
            json.loads(watched.output),
            json.loads((clip / "truth.json").read_text("utf-8")),
        )
        states = (
            replay(r).to_json()
            for r in (parse_record(output["record"]), read_record(clip / "game.ufs"))
        )
        click.echo(f"{clip.name}\n{scoring['report'](scoring['score'](truth, output))}")
        click.echo(f"same final state  {'yes' if next(states) == next(states) else 'no'}")
        click.echo(
            f"speed             {truth['duration'] / watched.seconds:.0f}x real time, "
            f"{watched.cpu / decoded.cpu:.1f}x the CPU time of decoding, "
            f"{watched.megabytes:.0f} MB\n"
        )


if __name__ == "__main__":
    main()
