"""The one way into the log, for taps and for the camera."""

import random
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from companion.events import (
    Agreed,
    Entry,
    Event,
    Game,
    MoveChange,
    Played,
    Rejoined,
    Source,
    Undone,
    answering,
)
from companion.library.command_queue import CommandQueue, in_turn
from companion.library.own_tiles import OwnTiles
from companion.rules import Move, Record, State, lay_out, replay
from companion.rules.chance import by_chance
from companion.rules.engine import attempt
from companion.rules.layout import all_cities, tiles_for
from companion.rules.records.record import MAX_MOVES
from companion.store.campaigns import rival_missions
from companion.store.database import Label, Store
from companion.store.errors import StoreError

ECHO_SECONDS = 30  # A tap this soon after the camera saw the same move is not a second move.
ECHO_MOVES = 3  # The camera may have recorded this many moves by the time that the tap comes.
OVERRULED = "The camera saw wrongly, so the app keeps the position that the rules give."


class Conflict(Exception):
    """A request that does not fit the game as it now stands. The message is for the player."""


def revision(game: Game) -> int:
    """Gives a number that goes up whenever the moves change, or the player answers a ruling."""
    return sum(isinstance(entry.event, MoveChange | Agreed) for entry in game.entries)


def game_of(record: Record, now: float = 0.0) -> Game:
    """Plays a record as a game. An illegal move raises Illegal, with its line in the record."""
    game = Game(lay_out(record.setup))
    replay(record, game.board)
    for move in record.moves:
        game = game.after(Entry(Played(move), "player", now))
    return game


def _fills_the_gap(game: Game, move: Move) -> bool:
    """Whether the moves that a correction set aside fit again after this move."""
    if not game.aside or game.state.round > game.parted_in:  # Later, they fit only by chance.
        return False
    return game.after(Entry(Played(move), "player", 0.0)).rejoinable


class Games:
    """The stored games and the live one. Every change is stored before it is announced."""

    def __init__(self, store: Store, queue: CommandQueue) -> None:
        self.store, self.queue = store, queue
        self.current: tuple[int, Game] | None = None  # the live game, with its id
        self.provisional: Move | None = None  # a roll on the table, none of whose dice is placed
        self._echoed: set[tuple[int, int]] = set()  # each game and entry that a tap has repeated
        self._read_live()

    @property
    def live_id(self) -> int | None:
        return current[0] if (current := self.current) else None

    @property
    def live(self) -> Game | None:
        return current[1] if (current := self.current) else None

    def _read_live(self) -> None:
        self.current = self.provisional = None
        if (game_id := self.store.setting("live", None, int | None)) is not None:
            try:
                self.current = game_id, self.store.load(game_id)
            except StoreError as error:  # The other games must stay within reach.
                self.store.notify(str(error))

    @in_turn
    def reload(self) -> None:
        """Reads the live game again, after a backup has changed the store."""
        self._read_live()
        self.queue.announce()

    def _put_on_table(self, current: tuple[int, Game] | None) -> None:
        def put() -> None:
            self.current, self.provisional = current, None

        self.store.remember("live", current and current[0])
        self.store.once_stored(put)

    @in_turn
    def start(
        self,
        /,
        record: Record,
        live: bool = True,
        name: str = "",
        practice: bool = False,
        **more: Any,
    ) -> int:
        """Stores a new game, and gives its id. `more` holds the other fields of its Label.

        A live game with no moves yet takes the player's corrections of the tile values.
        """
        if live and not record.moves:
            record = Record(OwnTiles(self.store).applied(record.setup))
        now = time.time()
        game, label = game_of(record, now), Label(name, practice=practice, **more)
        with self.store.transaction():
            game_id = self.store.create(game, tiles_for(record.setup), now, label)
            if live:
                self._put_on_table((game_id, game))
            self.store.once_stored(self.queue.announce)
        return game_id

    def rematch(self, game_id: int) -> int:
        game = self.get(game_id)
        if not self.has_rematch(game_id, game):
            raise Conflict(
                "A rematch follows a defeat on a city's intact side. "
                "A campaign offers its own, on its page."
            )
        lost = game.board.setup
        hard = tuple(random.sample(lost.hard, len(lost.hard)))
        setup = OwnTiles(self.store).second_chance(lost, hard)
        return self.start(Record(setup), practice=self.store.label(game_id).practice)

    def has_rematch(self, game_id: int, game: Game) -> bool:
        first_defeat = game.state.status == "lost" and not game.board.setup.damaged
        return (
            first_defeat
            and game.board.city in all_cities()
            and self.store.campaign_of(game_id) is None
        )

    @in_turn
    def resume(self, game_id: int) -> None:
        """Makes the game the live one, and abandons any other unfinished game of its campaign."""
        with self.store.transaction():
            for rival in rival_missions(self.store, game_id):
                self.relabel(rival, abandoned=True)
            self.relabel(game_id, abandoned=False, deleted=False)
            self._put_on_table((game_id, self.get(game_id)))
            self.store.once_stored(self.queue.announce)

    @in_turn
    def relabel(self, /, game_id: int, **changes: Any) -> None:
        """Changes fields of a game's Label. One that is abandoned or deleted leaves the table."""
        with self.store.transaction():
            label = replace(self.store.label(game_id), **changes)
            if changes.get("deleted") is False and game_id != self.live_id:
                # A mission comes back abandoned if its campaign has begun another since.
                superseded = bool(rival_missions(self.store, game_id))
                label = replace(label, abandoned=label.abandoned or superseded)
            self.store.relabel(game_id, label)
            if game_id == self.live_id and (label.abandoned or label.deleted):
                self._put_on_table(None)
            self.store.once_stored(self.queue.announce)

    @in_turn
    def abandon(self, game_id: int) -> None:
        if self.get(game_id).state.status != "playing":
            raise Conflict("That game is already over.")
        self.relabel(game_id, abandoned=True)

    def delete(self, game_id: int, confirmed: bool = False) -> None:
        if not confirmed and (campaign := self.store.campaign_of(game_id)) is not None:
            raise Conflict(
                f"Campaign {campaign} rests on this game: confirm that you want to delete it."
            )
        self.relabel(game_id, deleted=True)

    def get(self, game_id: int, expected_revision: int | None = None) -> Game:
        current = self.current
        game = current[1] if current and current[0] == game_id else self.store.load(game_id)
        if expected_revision is not None and expected_revision != revision(game):
            raise Conflict("The game has moved on since: look at it again.")
        return game

    def on_table(self) -> Game:
        if (game := self.live) is None:
            raise Conflict("Start a game first.")
        return game

    def rolled(self, game_id: int | None, game: Game) -> State | None:
        """Gives the position with the roll that lies on the table but is not recorded yet."""
        roll = self.provisional if game_id == self.live_id else None
        outcome = attempt(game.state, roll) if roll else None
        return outcome.after if outcome else None

    @in_turn
    def add(
        self, game_id: int, events: Sequence[tuple[Event, Source]], photo: bytes | None = None
    ) -> Game:
        """Appends events to a game's log, all of them or none, and gives the game after them."""
        game = before = self.get(game_id)
        label = self.store.label(game_id)
        if label.deleted or label.abandoned:
            fate = "deleted" if label.deleted else "abandoned"
            raise Conflict(f"That game was {fate}: bring it back before you change it.")
        for event, source in events:
            game = game.after(Entry(event, source, time.time()))
        if len(game.outcomes) > MAX_MOVES:
            raise Conflict(f"A game may have at most {MAX_MOVES:,} moves.")
        try:
            self.store.append(game_id, game, len(before.entries), photo)
        except StoreError:
            if photo is None:
                raise
            self.store.append(game_id, game, len(before.entries))  # It may fit without the photo.
            self.store.notify("The disk is full, so photos are being dropped. The moves are kept.")
        if game_id == self.live_id:
            self.current = game_id, game
            if game.state != before.state:
                self.provisional = None
        self.queue.announce()
        return game

    @in_turn
    def play(self, game_id: int, move: Move, expected_revision: int | None = None) -> Game:
        """Records a move that the player tapped, unless it is already in the log."""
        game = self.get(game_id, expected_revision)
        tapped: list[tuple[Event, Source]] = [(Played(move), "player")]
        if not (outcome := attempt(game.state, move)):
            if self._is_echo(game_id, game, move):
                return game
            if self.provisional and game_id == self.live_id:
                tapped.insert(0, (Played(self.provisional), "camera"))
        elif game.outcomes and game.outcomes[-1].move == move and outcome.after == game.state:
            return game  # A second screen sent the same move.
        elif _fills_the_gap(game, move):
            tapped.append((Rejoined(), "player"))
        return self.add(game_id, tapped)

    def _is_echo(self, game_id: int, game: Game, move: Move) -> bool:
        """Whether a tap repeats a move that the camera just saw. Each move absorbs one tap."""
        for outcome, origin in zip(
            game.outcomes[-ECHO_MOVES:], game.origins[-ECHO_MOVES:], strict=True
        ):
            entry = game.entries[origin]
            recent = entry.source == "camera" and time.time() - entry.time < ECHO_SECONDS
            if recent and outcome.move == move and (game_id, origin) not in self._echoed:
                self._echoed.add((game_id, origin))
                return True
        return False

    @in_turn
    def roll(self, game_id: int, expected_revision: int | None = None) -> Game:
        """Throws the unplaced dice for the player, or makes the draw that is due."""
        state = self.get(game_id, expected_revision).state
        return self.add(game_id, [(Played(by_chance(state, random.choice)), "player")])

    @in_turn
    def undo(self, game_id: int, count: int, expected_revision: int | None = None) -> Game:
        if count > len(self.get(game_id, expected_revision).outcomes):
            raise Conflict("There are not that many moves to undo.")
        return self.add(game_id, [(Undone(count), "player")])

    @in_turn
    def redo(self, game_id: int, count: int, expected_revision: int | None = None) -> Game:
        undone = self.get(game_id, expected_revision).undone
        if count > len(undone):
            raise Conflict("There are not that many moves to redo.")
        return self.add(game_id, [(Played(move), "player") for move in undone[:count]])

    @in_turn
    def answer(
        self,
        game_id: int,
        choice: int,
        expected_revision: int | None = None,
        question_id: int | None = None,
    ) -> Game:
        game = self.get(game_id, expected_revision)
        question, stale = game.question, question_id not in (None, game.question_id)
        if question is None or stale or choice >= len(question.answers):
            raise Conflict("That question no longer stands.")
        return self.add(
            game_id, [(event, "player") for event in answering(question.answers[choice])]
        )

    @in_turn
    def overrule(self, game_id: int, rule: str) -> Game:
        rulings = [ruling for ruling in self.get(game_id).rulings if ruling.rule == rule]
        if not rulings:
            raise Conflict("That ruling no longer stands.")
        return self.add(game_id, [(Agreed("camera", OVERRULED, tuple(rulings)), "player")])
