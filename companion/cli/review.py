"""ufs review"""

import sys
from pathlib import Path

import click

from companion.cli.camera import FILE
from companion.rules.records.record import read_record


@click.command()
@click.argument("file", type=FILE)
@click.option("-o", "--output", required=True, type=FILE, metavar="REPORT.html")
def review(file: Path, output: Path) -> None:
    """Write a page that steps through a record and its analysis, and needs only a browser."""
    from companion.coach.analysis import analysis, appraise
    from companion.library.games import game_of
    from companion.web.review.coach_views import analysis_json
    from companion.web.review.exports import review_page
    from companion.web.review.reviews import full_review

    game, analysed = game_of(read_record(file)), None
    if output.exists() and output.samefile(file):
        raise click.ClickException("That would overwrite the record: name another output.")
    if outcomes := game.outcomes:
        steps = len(outcomes) + 1
        with click.progressbar(appraise(outcomes), steps, "Analysing", file=sys.stderr) as shown:
            analysed = analysis_json(game, analysis(outcomes, list(shown)))
    page = review_page(full_review(game, {}), {}, analysed)
    try:
        output.write_text(page, "utf-8")
    except OSError as error:
        raise click.ClickException(f"Cannot write {output}: {error.strerror}.") from None
    click.echo(f"Saved {click.format_filename(output)}.")
