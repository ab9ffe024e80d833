"""Analysing games in another process, so that the referee is never kept waiting."""

import hashlib
import json
import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from companion.coach.analysis import METHOD, Json, analysis, appraise
from companion.coach.value.judgement import fingerprint
from companion.events import Game
from companion.library.games import Conflict
from companion.library.processes import Report, reports_of
from companion.rules import Outcome

KEPT = 100  # analyses


def _work(outcomes: Sequence[Outcome], report: Report) -> None:
    appraisals = []
    for appraisal in appraise(outcomes):
        appraisals.append(appraisal)
        report({"progress": len(appraisals) / (len(outcomes) + 2)})
    report({"progress": 1, **analysis(outcomes, appraisals)})


def _key(game: Game) -> str:
    """Gives a digest of all that an analysis rests on, the game's own tile values included."""
    board = game.board
    tiles = board.sky, board.rooms, board.research, board.revision
    return hashlib.sha256(repr((METHOD, fingerprint(), game.record, tiles)).encode()).hexdigest()


class Analyst:
    """Analyses one game at a time. Asking starts the work, and asking again gives its progress.

    Finished analyses are kept in a folder, but only to save time: any may be lost or damaged.
    """

    def __init__(self, folder: Path) -> None:
        self._folder, self._lock = folder, threading.Condition()
        self._latest: dict[str, Json] = {}
        self._busy: str | None = None

    def _read(self, key: str) -> Json | None:
        with suppress(OSError, ValueError):
            digest, _, text = (self._folder / key).read_bytes().partition(b"\n")
            if digest.decode() == hashlib.sha256(text).hexdigest():
                return dict(json.loads(text))
        return None

    def _write(self, key: str, done: Json) -> None:
        text = json.dumps(done).encode()
        with suppress(OSError):
            self._folder.mkdir(exist_ok=True)
            (self._folder / key).write_bytes(
                hashlib.sha256(text).hexdigest().encode() + b"\n" + text
            )
            for old in sorted(self._folder.iterdir(), key=lambda p: p.stat().st_mtime)[:-KEPT]:
                old.unlink()

    def _run(self, key: str, outcomes: Sequence[Outcome]) -> None:
        try:
            for news in reports_of(partial(_work, outcomes)):
                if news["progress"] == 1:
                    self._write(key, news)
                with self._lock:
                    self._latest[key] = news
        finally:
            with self._lock:
                self._busy = None
                self._lock.notify_all()

    def ask(self, game: Game) -> Json:
        """Gives the `progress`, and once that is 1 the analysis too."""
        if not game.outcomes:
            raise Conflict("That game has no move to analyse yet.")
        key = _key(game)
        with self._lock:
            if key not in self._latest:
                self._latest = dict(list(self._latest.items())[-KEPT:])
                if stored := self._read(key):
                    self._latest[key] = stored
                elif self._busy is None:
                    self._busy, self._latest[key] = key, {"progress": 0}
                    threading.Thread(
                        target=self._run, args=(key, game.outcomes), daemon=True
                    ).start()
            news = self._latest.get(key, {"progress": 0})
            if news["progress"] < 1 and key in self._latest and self._busy != key:
                del self._latest[key]
                raise Conflict("The analysis stopped before its end: try again.")
        return news

    def wait_for(self, game: Game) -> Json | None:
        """Gives the analysis, however long it takes, or None if the game has no move yet."""
        if not game.outcomes:
            return None
        while (news := self.ask(game))["progress"] < 1:
            with self._lock:
                self._lock.wait_for(lambda: self._busy is None)
        return news
