"""ufs hint"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.rules import Illegal, RecordError, State, replay
from companion.rules.records.record import read_record
from companion.rules.wording.telling import next_step

if TYPE_CHECKING:
    from companion.coach.hints import Hint


MARGIN_EXPLAINED = (
    "The margin is how many rounds the coach expects to have left when it wins from here. "
    "Below 0 it expects to lose."
)


def _lines(given: "Hint", state: State) -> list[str]:
    outlook = f"{given.standing}, with a margin of {given.margin:+.1f} rounds"
    if given.move is None:
        return [f"{next_step(state)} The outlook: {outlook}."]
    return [
        f"{given.move} ({outlook}): {given.reason}.",
        *(f"  or {one.move} ({one.standing}): {one.reason}." for one in given.alternatives),
    ]


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each record.")
@click.option("--width", type=click.IntRange(1, 500), help="Positions followed at each step.")
def hint(files: tuple[Path, ...], as_json: bool, width: int | None) -> None:
    """Give the best move at the end of each record, its margin and win chance."""
    from companion.coach import hints, search

    status, has_hinted = 0, False
    for file in files:
        name = f"{click.format_filename(file)}: " if len(files) > 1 else ""
        try:
            state = replay(read_record(file))
        except RecordError as error:
            status = max(status, 1 if isinstance(error, Illegal) else 2)
            if as_json:
                click.echo(json.dumps(error.to_json()))
            click.echo(f"{name}{error}", err=True)
            continue
        given = hints.hint(state, width or search.WIDTH)
        if as_json:
            click.echo(json.dumps(given.to_json()))
        else:
            click.echo(name + "\n".join(_lines(given, state)))
            has_hinted = True
    if has_hinted:
        click.echo(MARGIN_EXPLAINED)
    sys.exit(status)
