"""The one way into the log, for taps and for the camera."""

import threading
import time
from collections.abc import Callable, Sequence

from companion.events import (
    Cleared,
    Corrected,
    Entry,
    Event,
    Game,
    Played,
    Source,
    Undone,
    answering,
)
from companion.rules import Illegal, Move, Record, lay_out, replay
from companion.rules.board import shipped_tiles
from companion.rules.engine import attempt
from companion.store.database import Store

ECHO_SECONDS = 30  # a tap this soon after the camera saw the same move is that move


class Conflict(Exception):
    """A request that does not fit the game as it now stands. The message is for the player."""


def revision(game: Game) -> int:
    """Goes up whenever the moves change. Rulings and questions leave it alone."""
    return sum(isinstance(entry.event, Played | Undone | Corrected) for entry in game.entries)


class Games:
    """Every change is stored before anyone hears of it. `lock` guards the live game."""

    def __init__(self, store: Store, on_change: Callable[[], None]) -> None:
        self.store, self._on_change = store, on_change
        self.lock = threading.RLock()
        self.live_id: int | None = store.setting("live")
        self.live: Game | None = None if self.live_id is None else store.load(self.live_id)
        self.provisional: Move | None = None  # a roll on the table, none of whose dice is placed
        self._echoed: set[tuple[int, int]] = set()

    def start(
        self, record: Record, live: bool = True, name: str = "", practice: bool = False
    ) -> int:
        """Practice games stay out of the win rates. Take `lock` before any outer transaction."""
        game, now = Game(lay_out(record.setup)), time.time()
        replay(record, game.board)  # so that a refusal names the record's line
        for move in record.moves:
            game = game.after(Entry(Played(move), "player", now))
        with self.lock:
            game_id = self.store.create(
                game, shipped_tiles(record.setup.edition), now, live, name, practice
            )
            if live:
                self.live_id, self.live, self.provisional = game_id, game, None
        self._on_change()
        return game_id

    def resume(self, game_id: int) -> None:
        with self.lock:
            game = self.get(game_id)
            self.store.remember("live", game_id)
            self.live_id, self.live, self.provisional = game_id, game, None
        self._on_change()

    def get(self, game_id: int, expected_revision: int | None = None) -> Game:
        with self.lock:
            game = self.live if self.live and game_id == self.live_id else self.store.load(game_id)
        if expected_revision not in (None, revision(game)):
            raise Conflict("The game has moved on since: look at it again.")
        return game

    def add(
        self, game_id: int, events: Sequence[tuple[Event, Source]], photo: bytes | None = None
    ) -> Game:
        with self.lock:
            game = before = self.get(game_id)
            for event, source in events:
                game = game.after(Entry(event, source, time.time()))
            self.store.append(game_id, game, len(before.entries), photo)
            if game_id == self.live_id:
                self.live = game
                self.provisional = self.provisional if game.state == before.state else None
        self._on_change()
        return game

    def play(self, game_id: int, move: Move, expected_revision: int | None = None) -> Game:
        with self.lock:
            game = self.get(game_id, expected_revision)
            tapped: list[tuple[Event, Source]] = [(Played(move), "player")]
            if not attempt(game.state, move):
                if self._is_echo(game_id, game, move):
                    return game
                if self.provisional and game_id == self.live_id:
                    tapped.insert(0, (Played(self.provisional), "camera"))
            return self.add(game_id, tapped)

    def _is_echo(self, game_id: int, game: Game, move: Move) -> bool:
        for outcome, origin in zip(game.outcomes[-3:], game.origins[-3:], strict=True):
            entry = game.entries[origin]
            recent = entry.source == "camera" and time.time() - entry.time < ECHO_SECONDS
            if recent and outcome.move == move and (game_id, origin) not in self._echoed:
                self._echoed.add((game_id, origin))
                return True
        return False

    def undo(self, game_id: int, count: int, expected_revision: int | None = None) -> Game:
        with self.lock:
            if count > len(self.get(game_id, expected_revision).outcomes):
                raise Conflict("There are not that many moves to undo.")
            return self.add(game_id, [(Undone(count), "player")])

    def correct(
        self, game_id: int, number: int, move: Move, expected_revision: int | None = None
    ) -> Game:
        """Replaces move `number`, counted from 1, if every later move stays legal."""
        with self.lock:
            game = self.get(game_id, expected_revision)
            if number > len(game.outcomes):
                raise Conflict(f"There is no move {number}.")
            try:
                return self.add(game_id, [(Corrected(number - 1, move), "player")])
            except Illegal as error:
                if error.line == number:
                    raise
                later = (
                    f"Move {error.line}, '{game.outcomes[error.line - 1].move}', would be illegal"
                )
                raise Illegal(
                    error.rule, f"{later}, so undo it first. {error.message}", error.line
                ) from None

    def answer(self, game_id: int, choice: int, expected_revision: int | None = None) -> Game:
        with self.lock:
            question = self.get(game_id, expected_revision).question
            if question is None or choice >= len(question.answers):
                raise Conflict("That question no longer stands.")
            return self.add(
                game_id, [(event, "player") for event in answering(question.answers[choice])]
            )

    def overrule(self, game_id: int, rule: str) -> Game:
        with self.lock:
            rulings = [ruling for ruling in self.get(game_id).rulings if ruling.rule == rule]
            if not rulings:
                raise Conflict("That ruling no longer stands.")
            return self.add(game_id, [(Cleared(ruling), "player") for ruling in rulings])
