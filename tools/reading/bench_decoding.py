"""Compares reading a film with only decoding it: python -m tools.reading.bench_decoding FILM..."""

import time
from collections import deque
from collections.abc import Callable, Iterable
from pathlib import Path

import av
import click
import cv2

from vision.sources.frames import Video

RUNS = 5


def _decoded(film: Path) -> Iterable[av.VideoFrame]:
    """Every frame, left in the film's own colours."""
    with av.open(str(film)) as container:
        container.streams.video[0].thread_type = "AUTO"
        yield from container.decode(video=0)


def _decoded_to_pictures(film: Path) -> Iterable[object]:
    """Every frame as FFmpeg converts it, which leaves HDR's colours flat."""
    return (frame.to_ndarray(format="bgr24") for frame in _decoded(film))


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
        ways = _read, _decoded_to_pictures, _decoded
        runs = [[_seconds(way, film) for way in ways] for _ in range(RUNS)]
        reading, to_pictures, bare = map(min, zip(*runs, strict=True))
        click.echo(
            f"{film.name}: {reading:.2f} s of processor time, "
            f"{reading / to_pictures:.2f} times that of decoding it to pictures, "
            f"and {reading / bare:.2f} times that of decoding alone"
        )


if __name__ == "__main__":
    main()
