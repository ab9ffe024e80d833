"""Analysing games in another process, so that the referee is never kept waiting."""

import multiprocessing
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection

from companion.coach.analysis import analysis, appraise
from companion.coach.hints import Hint
from companion.events import Game
from companion.rules import Outcome
from companion.table.games import Conflict

KEPT = 20  # analyses


def _work(outcomes: Sequence[Outcome], views: Connection) -> None:
    if hasattr(os, "nice"):
        os.nice(10)
    with suppress(BrokenPipeError, KeyboardInterrupt):  # the app has been closed
        for view in appraise(outcomes):
            views.send(view)


class Analyst:
    """One game at a time. Asking starts the work, and asking again gives its progress."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._views: dict[tuple[int, str], list[Hint]] = {}
        self._busy: tuple[int, str] | None = None

    def _run(self, outcomes: Sequence[Outcome], views: list[Hint]) -> None:
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        try:
            with ours, suppress(EOFError):
                with theirs:
                    worker = context.Process(target=_work, args=(outcomes, theirs), daemon=True)
                    worker.start()
                while True:
                    views.append(ours.recv())
            worker.join()
        finally:
            self._busy = None

    def ask(self, game_id: int, game: Game) -> dict[str, object]:
        key, total = (game_id, game.record), len(game.outcomes) + 1
        if not game.outcomes:
            raise Conflict("That game has no move to analyse yet.")
        with self._lock:
            if key not in self._views and self._busy is None:
                self._views = dict(list(self._views.items())[-KEPT:]) | {key: []}
                self._busy, work = key, (game.outcomes, self._views[key])
                threading.Thread(target=self._run, args=work, daemon=True).start()
            busy, views = self._busy, self._views.get(key, [])
            if len(views) < total and key in self._views and busy != key:
                del self._views[key]
                raise Conflict("The analysis stopped before its end: try again.")
        if len(views) < total:
            return {"progress": len(views) / total}
        return {"progress": 1, **analysis(game.outcomes, views)}
