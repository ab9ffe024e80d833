"""ufs replay"""

import json
from pathlib import Path

import click

from companion import rules
from companion.rules.records.record import read_record
from companion.rules.wording.telling import next_step


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--json", "as_json", is_flag=True, help="Print the state, or the error, as JSON.")
def replay(file: Path, as_json: bool) -> None:
    """Check a game record. Exits 1 if it is illegal, and 2 if it is unreadable."""
    try:
        state = rules.replay(read_record(file))
    except rules.RecordError as error:
        if as_json:
            click.echo(json.dumps(error.to_json()))
        raise
    if as_json:
        click.echo(json.dumps(state.to_json()))
        return
    board = state.board
    click.echo(
        f"{board.title}, round {state.round}: "
        + ("every move is legal." if state.validated else "some moves were not validated.")
        + f"\nEnergy {state.energy}/{board.energy_max}, "
        f"research {state.research}/{len(board.research)}, "
        f"damage {state.damage}/{board.damage_limit}, mothership at row {state.mothership}."
        f"\n{next_step(state)}"
    )
