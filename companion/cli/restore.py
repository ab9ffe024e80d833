"""ufs restore"""

from pathlib import Path

import click


@click.command()
@click.argument("backup", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def restore(backup: Path | None, yes: bool) -> None:
    """Bring back a backup, by default the latest automatic one. What is there now is kept."""
    from companion.store.automatic import recover
    from companion.store.errors import StoreError
    from companion.store.folder import automatic_backups, data_folder, made_at

    folder = data_folder()
    if not (backup := backup or next(iter(automatic_backups(folder)), None)):
        raise click.ClickException(f"{folder} has no automatic backup: name one of your own.")
    if not yes:
        question = f"Go back to the backup of {made_at(backup)}? What is there now is set aside."
        click.confirm(question, abort=True, err=True)
    try:
        kept = recover(folder, backup)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Restored. What was there before is in {click.format_filename(kept)}.")
