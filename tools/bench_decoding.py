"""Compares reading a film with only decoding it: python -m tools.bench_decoding FILM..."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import av
import click
import cv2

from vision.sources.frames import Video

RUNS = 5


def _decoded(film: Path) -> Iterable[object]:
    """Every frame, left in the film's own colours."""
    with av.open(str(film)) as container:
        container.streams.video[0].thread_type = "AUTO"
        yield from container.decode(video=0)


def _read(film: Path) -> Iterable[object]:
    return Video(film).frames()


def _seconds(frames_of: Callable[[Path], Iterable[object]], film: Path) -> float:
    began = time.process_time()
    deque(frames_of(film), maxlen=0)
    return time.process_time() - began


@click.command()
@click.argument("films", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(films: tuple[Path, ...]) -> None:
    cv2.setNumThreads(1)
    for film in films:
        runs = [(_seconds(_decoded, film), _seconds(_read, film)) for _ in range(RUNS)]
        decoding, reading = map(min, zip(*runs, strict=True))
        click.echo(
            f"{film.name}: decoding {decoding:.2f} s of processor time, "
            f"reading {reading:.2f} s, {reading / decoding:.2f} times as much"
        )


if __name__ == "__main__":
    main()
