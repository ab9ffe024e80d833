"""ufs review"""

from pathlib import Path

import click

from companion.cli.camera import FILE
from companion.rules.records.record import read_record


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", required=True, type=FILE, metavar="REPORT.html")
def review(file: Path, output: Path) -> None:
    """Write a page that steps through a record, and needs nothing but a browser."""
    from companion.library.games import game_of
    from companion.web.review.exports import review_page
    from companion.web.review.reviews import full_review

    page = review_page(full_review(game_of(read_record(file)), {}), {})
    try:
        if output.exists() and output.samefile(file):
            raise click.ClickException("That would overwrite the record: name another output.")
        output.write_text(page, "utf-8")
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from None
    click.echo(f"Saved {click.format_filename(output)}.")
