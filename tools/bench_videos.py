"""Referees and scores clips, with no clicks: python -m tools.bench_videos FOLDER [CLIP...]

The folder holds score.py and a folder for each clip. Each is read by `ufs calibrate` and
`ufs watch`, and then by `ufs import`. Needs Linux or macOS, for os.wait4.
"""

import json
import os
import runpy
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import click

DECODE = """import av, sys
for frame in av.open(sys.argv[1]).decode(video=0):
    frame.to_ndarray(format="bgr24")"""


class Run(NamedTuple):
    output: str
    cpu: float  # seconds
    megabytes: float


def measure(*arguments: object, data: Path) -> Run:
    command, env = [sys.executable, *map(str, arguments)], os.environ | {"UFS_DATA": str(data)}
    child = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env)
    output = child.stdout.read()
    _, child.returncode, usage = os.wait4(child.pid, 0)
    if child.returncode:
        raise click.ClickException(f"{arguments} failed")
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(output, usage.ru_utime + usage.ru_stime, megabytes)


def bench(clip: Path, scratch: Path, clicks: bool, importing: bool) -> None:
    scoring = runpy.run_path(str(clip.parent / "score.py"))
    truth = json.loads((clip / "truth.json").read_text("utf-8"))
    video, profile = clip / "video.mp4", scratch / "profile.json"

    def ufs(*arguments: object) -> Run:
        return measure("-m", "companion", *arguments, data=scratch)

    def report(command: str, run: Run, against: str, cpu: float) -> None:
        scored = scoring["report"](scoring["score"](truth, json.loads(run.output)))
        click.echo(f"{clip.name}, ufs {command}\n{scored}")
        click.echo(f"CPU time          {run.cpu:.1f} s, {run.cpu / cpu:.2f} times {against}")
        click.echo(f"memory            {run.megabytes:.0f} MB\n")

    given = video, "--setup", clip / "setup.ufs"
    clicked = ["--clicks", clip / "clicks.json"] if clicks else []
    calibrated = ufs("calibrate", *given, *clicked, "-o", profile)
    watched = ufs("watch", *given, "--profile", profile, "--json")
    report("watch", watched, "decoding", measure("-c", DECODE, video, data=scratch).cpu)
    if importing:
        imported = ufs("import", video, "--json")
        report("import", imported, "calibrating and watching", calibrated.cpu + watched.cpu)


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.argument("clips", nargs=-1)
@click.option("--clicks/--no-clicks", default=False, help="With, calibrate from clicks.json.")
@click.option("--import/--no-import", "importing", default=True)
def main(folder: Path, clips: tuple[str, ...], clicks: bool, importing: bool) -> None:
    found = sorted(video.parent.name for video in folder.glob("*/video.mp4"))
    for name in clips or found:
        with tempfile.TemporaryDirectory() as scratch:
            bench(folder / name, Path(scratch), clicks, importing)


if __name__ == "__main__":
    main()
