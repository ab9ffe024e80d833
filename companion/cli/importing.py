"""ufs import"""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from companion.cli.camera import FILE
from companion.rules import Illegal, RecordError
from companion.rules.records.record import read_record
from vision.errors import VisionError

if TYPE_CHECKING:
    from companion.library.importing.imported import Known, Progress

STEPS = 1000


@contextmanager
def _bars() -> Iterator["Progress"]:
    """Shows a progress bar for each stage of the work."""
    with ExitStack() as stack:
        bar = None

        def progress(stage: str, share: float) -> None:
            nonlocal bar
            if bar is None or bar.label != stage:
                stack.close()
                bar = click.progressbar(length=STEPS, label=stage, file=sys.stderr)
                stack.enter_context(bar)
            bar.update(max(0, int(share * STEPS) - bar.pos))

        yield progress if sys.stderr.isatty() else lambda stage, share: None


def _import(path: Path, known: "Known", as_json: bool) -> None:
    from companion.library.doubts import doubts
    from companion.library.importing.files import reading
    from companion.store.database import Store
    from companion.store.folder import data_folder

    # The data folder is taken only for the writing, so that the app can be started meanwhile.
    with ExitStack() as stack:
        with _bars() as progress:
            read = stack.enter_context(reading(path, known, progress))
        store = stack.enter_context(closing(Store(data_folder(), guest=True)))
        game_id = read.keep(store)
    game, state, name = read.game, read.game.state, click.format_filename(path)
    for warning in [*store.notices, *read.warnings]:
        click.echo(warning, err=True)
    if as_json:
        told = read.report or {"record": game.record, "state": state.to_json()}
        click.echo(json.dumps(told | {"id": game_id, "warnings": read.warnings}))
        return
    result = "unfinished" if state.status == "playing" else state.status
    click.echo(f"{name} is game {game_id}: {game.board.title}, {result} in round {state.round}.")
    if waiting := len(doubts(game)):
        click.echo(f"Questions that wait in its review, under 'ufs play': {waiting}.")


def _back_up() -> None:
    """Backs up the new games, unless a running app will, and warns before photos are removed."""
    from companion.library.safekeeping import photo_warning
    from companion.store.backup.automatic import back_up_automatically
    from companion.store.database import Store, StoreError
    from companion.store.folder import data_folder

    with closing(Store(data_folder(), guest=True)) as store:
        if warning := photo_warning(store):
            click.echo(warning, err=True)
        try:
            if not store.beside_app:
                back_up_automatically(store)
        except StoreError as error:
            click.echo(f"No automatic backup could be made. {error}", err=True)


@click.command("import")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=FILE)
@click.option(
    "--setup",
    type=FILE,
    help="For a film: the record up to its start. Without, the set-up is read off the picture.",
)
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each game.")
def import_(files: tuple[Path, ...], setup: Path | None, as_json: bool) -> None:
    """Add films, records, captures or exported games to the history."""
    from companion.library.importing.files import complaint
    from companion.library.importing.imported import Known
    from companion.library.own_tiles import OwnTiles
    from companion.store.database import Store, StoreError
    from companion.store.folder import DATABASE, data_folder

    known = Known(read_record(setup) if setup else None)
    status, imported = 0, False
    try:
        if (data_folder() / DATABASE).exists():  # Damage is better told before a long film.
            with closing(Store(data_folder(), guest=True)) as store:
                known = known._replace(tiles=OwnTiles(store).all())
        for path in files:
            try:
                _import(path, known, as_json)
                imported = True
            except (RecordError, VisionError) as error:
                click.echo(complaint(path, error), err=True)
                status = max(status, 1 if isinstance(error, Illegal) else 2)
        if imported:
            _back_up()
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    sys.exit(status)
