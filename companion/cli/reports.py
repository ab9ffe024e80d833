"""ufs reports"""

import json
import sys
from collections import Counter
from pathlib import Path

import click

EXIT_STATUS = {"right": 0, "unchecked": 0, "wrong": 1, "unreadable": 2}


def _printable(text: str) -> str:
    """A report is a stranger's file, whose text must not steer the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def _files_in(folder: Path) -> list[Path]:
    if not folder.is_dir():
        return [folder]
    try:
        found = sorted(path for path in folder.iterdir() if path.suffix.lower() == ".zip")
    except OSError as error:
        raise click.UsageError(f"Cannot open {folder}: {error.strerror}.") from None
    if not found:
        raise click.UsageError(f"{folder} holds no report. A report's name ends in .zip.")
    return found


@click.command()
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option("--reread", is_flag=True, help="Read the pictures again too, to try the reader.")
@click.option("--json", "as_json", is_flag=True, help="Print a line of JSON for each report.")
def reports(folder: Path, reread: bool, as_json: bool) -> None:
    """Replay a folder of “The referee was wrong here” files, and say which now come out right."""
    from companion.library.reporting.replaying import Finding, replay_report
    from companion.library.reporting.report_file import read_report
    from companion.rules import Unreadable

    counts = Counter[str]()
    for path in _files_in(folder):
        try:
            report = read_report(path)
            finding, words = replay_report(report, reread), report.index.claim.words
        except Unreadable as error:
            finding, words = Finding("unreadable", error.message), ""
        counts[finding.result] += 1
        name = click.format_filename(path.name)
        if as_json:
            click.echo(json.dumps({"file": name, **finding._asdict(), "words": words}))
            continue
        click.echo(_printable(f"{finding.result:<10} {name}: {finding.reason}"))
        if words and finding.result != "right":
            click.echo(_printable(f"{'':<10} The player says: {words}"))
    if not as_json:
        click.echo(", ".join(f"{counts[kind]} {kind}" for kind in EXIT_STATUS if counts[kind]))
    sys.exit(max(EXIT_STATUS[kind] for kind in counts))
