"""ufs restore"""

from pathlib import Path

import click


@click.command()
@click.argument("backup", required=False, type=click.Path(True, dir_okay=False, path_type=Path))
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def restore(backup: Path | None, yes: bool) -> None:
    """Bring back a backup, by default the latest automatic one. What is there now is kept."""
    from companion.store.backup.kept import default_backup
    from companion.store.backup.restoring import recover
    from companion.store.errors import StoreError
    from companion.store.folder import data_folder, made_at

    folder = data_folder()
    try:
        backup = backup or default_backup(folder)
        if not yes:
            question = f"Go back to the backup of {made_at(backup)}? What is here is set aside."
            click.confirm(question, abort=True, err=True)
        kept = recover(folder, backup)
    except StoreError as error:
        raise click.ClickException(str(error)) from None
    click.echo(f"Restored. What was there before is in {click.format_filename(kept)}.")
