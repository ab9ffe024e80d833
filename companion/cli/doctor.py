"""ufs doctor"""

import sys
from pathlib import Path

import click


@click.command()
@click.option("--lights", metavar="PORT|wled://HOST", help="By default the last port chosen.")
@click.option(
    "--report",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Where to write the report. By default doctor.txt in the data folder.",
)
def doctor(lights: str | None, report: Path | None) -> None:
    """Check the installation, data, cameras, strip and network. Exits 1 on a fault."""
    from companion.cli.checkup import findings
    from companion.store.folder import data_folder

    lines = []
    for grade, text in findings(lights):
        lines.append(f"{grade:6}{text}")
        click.echo(lines[-1])
    report, text = report or data_folder() / "doctor.txt", "\n".join([*lines, ""])
    if (home := Path.home()).name:  # it gives away the player's name
        text = text.replace(str(home), "~")
    try:
        report.write_text(text, "utf-8", "replace")
    except OSError as error:
        raise click.ClickException(
            f"Cannot write {click.format_filename(report)} ({error.strerror}): give --report."
        ) from None
    click.echo(f"This report is in {click.format_filename(report)}, with no picture or secret.")
    sys.exit(any(line.startswith("fault") for line in lines))
