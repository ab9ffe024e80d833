"""Shows how the referee came to its decisions: python -m tools.referee.trace FILE

The file is a capture, or a game that `bench_rough --keep` saved.
"""

from collections.abc import Iterator
from math import inf
from pathlib import Path
from textwrap import indent

import click

from companion.events import Entry, Game, Played, Question, Ruling
from companion.library.following.capture import Capture
from companion.library.following.follower import Follower
from companion.library.following.watch import follow
from companion.referee.referee import Referee
from tools.referee.refereeing import Refereeing
from tools.referee.rough_games import Recording

SHOWN = 3  # hypotheses


def _replayed(path: Path) -> Iterator[tuple[Referee, Game]]:
    if path.name.endswith(".pickle.gz"):
        run = Refereeing(Recording.load(path))
        for seen in run.recording.observations:
            run.take(seen)
            yield run.referee, run.game
    else:
        capture = Capture(path)
        first, moments = capture.seen()
        follower = Follower(first, capture.markers, guess=False)
        for game in follow(moments, follower):
            yield follower.referee, game


def _labels(referee: Referee) -> dict[str, str]:
    sensor = referee.decoder.sensor
    beside = sorted(str(die.face) for die in sensor.loose.lying)
    return sensor.labels | {"beside": ",".join(beside)}


def _told(entry: Entry) -> str:
    match event := entry.event:
        case Played():
            return f"{event.move}, at {event.confidence}"
        case Ruling():
            return f"ruling, {event.rule}: {event.message}"
        case Question():
            return f"question: {event.text}"
    return type(event).__name__.lower()


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--since", default=0.0, help="In seconds.")
@click.option("--until", default=inf, help="In seconds.")
def main(file: Path, since: float, until: float) -> None:
    labels, leading, logged = {}, None, 0
    for referee, game in _replayed(file):
        time, now = referee.decoder.sensor.time, _labels(referee)
        if time > until:
            break
        changed = sorted(site for site in {*now, *labels} if now.get(site) != labels.get(site))
        moves, news = referee.decoder.leader.moves, game.entries[logged:]
        if time >= since:
            if changed:
                seen = " ".join(f"{site}={now.get(site) or 'empty'}" for site in changed)
                click.echo(f"{time:7.1f} seen {seen}")
            if moves != leading or news:
                best = str(referee.decoder).splitlines()[:SHOWN]
                click.echo(indent("\n".join(best), f"{time:7.1f} "))
            for entry in news:
                click.echo(f"{time:7.1f} logged by the {entry.source}: {_told(entry)}")
        labels, leading, logged = now, moves, len(game.entries)


if __name__ == "__main__":
    main()
