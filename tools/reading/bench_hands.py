"""The hand mask on a real film of another game: python -m tools.reading.bench_hands FILM

Beside the film lies a JSON file of the same name. It gives the `board`'s corners, the `pitch` of
its spaces, and `frames`, each with a `time` and whether a `hand` is then over the board.
"""

import json
from collections import Counter
from pathlib import Path

import click
import numpy as np

from vision.motion.changes import Changes
from vision.sources.frames import Video
from vision.view import FrameView

READS_A_SECOND = 10  # as at the table
COVERED = 0.01  # the share of the board, a few spaces, from which on a hand counts as seen


@click.command()
@click.argument("film", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def main(film: Path) -> None:
    labels = json.loads(film.with_suffix(".json").read_text("utf-8-sig"))
    moments, changes = list(labels["frames"]), None
    tally = Counter(hands=0, missed=0, clear=0, invented=0)
    for time, picture in Video(film).frames(READS_A_SECOND):
        changes = changes or Changes(picture, labels["pitch"])
        changes.see(FrameView(picture), time)
        changes.collect()
        if not moments or time < moments[0]["time"] - 0.5 / READS_A_SECOND:
            continue
        hand, board = moments.pop(0)["hand"], changes.mask(np.array(labels["board"])) > 0
        share = np.mean(changes.covered[board] > 0)
        tally["hands" if hand else "clear"] += 1
        if hand != (share > COVERED):
            tally["missed" if hand else "invented"] += 1
            click.echo(f"{time:.1f} s: {share:.1%} of the board is covered", err=True)
    click.echo(json.dumps(tally))


if __name__ == "__main__":
    main()
