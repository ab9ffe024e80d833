"""ufs dice, ufs calibrate and ufs watch"""

import json
import math
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from companion.rules import RecordError, lay_out, replay, start
from companion.rules.records.record import read_record
from vision.errors import VisionError

if TYPE_CHECKING:
    from vision.observation import Observation

FILE = click.Path(path_type=Path, readable=False)  # the readers give their own messages
Item = TypeVar("Item")
CAPTURE_STEPS = 600  # The progress bar takes any capture to be this long.


def _progress(items: Iterable[Item], length: int) -> AbstractContextManager[Iterable[Item]]:
    hidden = length < 2 or not sys.stderr.isatty()
    return click.progressbar(items, length=length, file=sys.stderr, hidden=hidden)


@click.command()
@click.argument("images", nargs=-1, required=True, type=FILE, metavar="PHOTO_OR_VIDEO...")
@click.option("--die-px", type=click.FloatRange(8, 10_000), help="A top face's width in pixels.")
@click.option("--json", "as_json", is_flag=True, help="Print the dice as JSON.")
@click.option(
    "--draw", type=FILE, metavar="DIR", help="Write each picture there, with what was read."
)
def dice(images: tuple[Path, ...], die_px: float | None, as_json: bool, draw: Path | None) -> None:
    """Read the dice in photos, and each throw in videos."""
    from companion.cli.dice import read_file

    if die_px is not None and math.isnan(die_px):
        raise click.BadParameter("it must be a number.", param_hint="--die-px")
    images = tuple(dict.fromkeys(images))
    names, results, failed = Counter(path.name for path in images), {}, False
    with _progress(images, len(images)) as paths:
        for number, path in enumerate(paths, 1):
            unique = names[path.name] == 1
            drawing = draw and draw / (path.name if unique else f"{number}-{path.name}")
            try:
                results[path.name if unique else str(path)] = read_file(path, die_px, drawing)
            except VisionError as error:
                failed = True
                click.echo(str(error), err=True)
            except OSError as error:
                failed = True
                click.echo(f"Cannot write into {draw}: {error.strerror}.", err=True)
    if as_json:
        click.echo(json.dumps({name: found for name, (found, _) in results.items()}))
    else:
        for name, (_, lines) in results.items():
            for line in lines:
                click.echo(f"{click.format_filename(name)}: {line}")
    if failed:
        sys.exit(2)


@click.command()
@click.argument("picture", metavar="PHOTO_OR_VIDEO", type=FILE)
@click.option("--setup", required=True, type=FILE, help="The header, or the record so far.")
@click.option(
    "--clicks", type=FILE, help="The corner spaces and track ends. Without, the board is found."
)
@click.option("--anyway", is_flag=True, help="Keep clicks that the picture contradicts.")
@click.option("-o", "--output", required=True, type=FILE, metavar="PROFILE")
def calibrate(picture: Path, setup: Path, clicks: Path | None, anyway: bool, output: Path) -> None:
    """Make a camera profile from a picture of the set-up, or of the record's last position."""
    import numpy as np

    from calibration.clicks import moved, read_clicks
    from calibration.trust import trust_in
    from companion.library.following.setting_up import calibrate_either
    from companion.library.following.tiles import advice_on
    from vision.sources.frame_quality import good_frame
    from vision.sources.photos import NotAPhoto, open_photo

    record, clicked = read_record(setup), read_clicks(clicks) if clicks else None
    states = [start(lay_out(record.setup))]
    if record.moves:
        with suppress(RecordError):  # its header still serves for a picture of the set-up
            states.insert(0, replay(record))
    try:
        photo, scale = open_photo(picture, str(picture))
    except NotAPhoto:
        photo, scale = good_frame(picture).picture, 1
    try:
        scaled = clicked and moved(clicked, lambda at: np.multiply(at, scale))
        profile = calibrate_either(states, photo, scaled, anyway)
    except VisionError as error:
        raise VisionError(f"Nothing was saved. {error}") from None
    profile.save(output)
    for note in advice_on(profile):
        click.echo(note.text, err=True)
    click.echo(f"Saved {click.format_filename(output)}. A die is {profile.die_px:.0f} pixels wide.")
    for part in trust_in(profile.learnt):
        figure = "" if part.trust is None else f" ({part.trust:.0%})"
        click.echo(f"{part.name}: {part.verdict}{figure}. {part.advice}".strip())


@click.command()
@click.argument("video", type=FILE)
@click.option(
    "--setup", type=FILE, help="The record up to the video's start. A capture has its own."
)
@click.option("--profile", type=FILE, help="From 'ufs calibrate'. A capture has its own.")
@click.option("--lights", metavar="PORT|wled://HOST|auto", help="Also drive this strip.")
@click.option("--no-markers", is_flag=True, help="The player leaves the three tracks to the app.")
@click.option("--reread", is_flag=True, help="Read a capture's last minute from its pictures.")
@click.option("--json", "as_json", is_flag=True, help="Print moves, rulings and questions too.")
def watch(
    video: Path,
    setup: Path | None,
    profile: Path | None,
    lights: str | None,
    no_markers: bool,
    reread: bool,
    as_json: bool,
) -> None:
    """Referee a recording, or a capture saved from the dashboard, and print its record."""
    import zipfile

    import cv2

    from calibration.profile import load_profile
    from companion.events import Entry, Game, Played, Question, Ruling, Warned
    from companion.library.following import watch as watching
    from companion.library.following.capture import Capture
    from companion.library.following.follower import Follower
    from companion.library.following.visibility_gaps import VisibilityGaps
    from companion.table.lighting import shown_on_strip
    from vision.sources.frames import READS_A_SECOND, Video

    cv2.setNumThreads(1)  # the pictures are small, and idle threads spin
    gaps, faults = VisibilityGaps(), list[tuple[float, str]]()

    def note(seen: "Observation") -> None:
        gaps.see(seen, game.state.status == "playing")

    def print_remarks(entries: Iterable[Entry]) -> None:
        for entry in entries:
            if isinstance(event := entry.event, Ruling):
                click.echo(f"{entry.time:.1f} s: {event.message} [{event.rule}]", err=True)
            elif isinstance(event, Question):
                click.echo(f"{entry.time:.1f} s: {event.text}", err=True)

    if video.suffix.lower() == ".ufscap" or zipfile.is_zipfile(video):
        capture = Capture(video)
        game, length = capture.game, CAPTURE_STEPS
        if capture.exact and not reread:
            game, moments = capture.seen()
            games = watching.follow(moments, Follower(game, capture.markers, guess=False))
        else:
            follower = Follower(game, capture.markers, guess=False)
            games = watching.watch(capture.moments(), capture.profile, follower, noting=note)
    elif setup and profile:
        record = read_record(setup)
        game = Game(lay_out(record.setup))
        replay(record, game.board)
        for move in record.moves:
            game = game.after(Entry(Played(move), "player", 0.0))
        film = Video(video)
        length, faults = int(film.seconds * READS_A_SECOND), film.faults
        gaps = VisibilityGaps(film.speed)
        games = watching.watch(
            film.as_played(), load_profile(profile), Follower(game, not no_markers), noting=note
        )
    else:
        raise click.UsageError("A video needs both --setup and --profile.")
    first = told = len(game.entries)
    games = shown_on_strip(games, lights, lambda problem: click.echo(problem, err=True))
    with _progress(games, length) as steps:
        for game in steps:
            if not as_json:
                print_remarks(game.entries[told:])
            told = len(game.entries)
    warnings = [text for _, text in sorted([*faults, *gaps.warnings()])]
    for warning in warnings:
        click.echo(warning, err=True)
        game = game.after(Entry(Warned(warning), "camera", 0.0))
    report = watching.report(game, first) | {"warnings": warnings}
    click.echo(json.dumps(report) if as_json else game.record.rstrip())
