"""Listing the legal moves."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations_with_replacement, product

from companion.rules.board import COLUMNS
from companion.rules.chance import draws
from companion.rules.effects import Chose
from companion.rules.engine import attempt, resolve
from companion.rules.errors import Illegal
from companion.rules.moves import (
    GREY,
    VALUES,
    WHITE,
    Die,
    Dismiss,
    End,
    Invoke,
    Move,
    Place,
    Roll,
    Skip,
    Spawn,
    Use,
)
from companion.rules.outcome import Outcome
from companion.rules.state import State
from companion.rules.steps import mothership_phase
from companion.rules.steps.actions import excused
from companion.rules.steps.dice_phase import faces


def legal_moves(state: State, rolls: bool = True) -> list[Move]:
    """Every move that `play` accepts, but for `resign`, `adopt` and rolls with an unseen die.

    Of the choices within one `use`, those that end alike are listed once. Without `rolls`, all
    chance is left out.
    """
    return [outcome.move for outcome in legal_outcomes(state, rolls)]


def legal_outcomes(state: State, rolls: bool = True) -> Iterator[Outcome]:
    for outcome in _played(state, _candidates(state, rolls)):
        yield outcome
        if any(outcome.of(Chose)):
            yield from variations(outcome)


def variations(plain: Outcome) -> list[Outcome]:
    """The other positions that the choices within a `use` can reach."""
    found, tried, queue = {plain.after: plain}, {plain.move}, [plain]
    for outcome in queue:
        move = outcome.move
        for chose in outcome.of(Chose):
            if not isinstance(move, Use) or chose.name in dict(move.choices):
                continue
            moves = [move.choosing(chose.name, pick) for pick in chose.options[1:]]
            for other in _played(plain.before, (move for move in moves if move not in tried)):
                if other.after.lapses == plain.after.lapses:  # not a pick that is taken on trust
                    found.setdefault(other.after, other)
                    queue.append(other)
            tried.update(moves)
    return list(found.values())[1:]


def power_outcomes(state: State) -> Iterator[Outcome]:
    """The outcomes of the moves that the powers offer. There are none while a draw is due."""
    return _played(state, _offered(state) if not draws(state) else ())


def launch(state: State, column: str) -> State:
    """The position with one more ship launched. Raises Illegal."""
    return resolve(state, lambda now: mothership_phase.launch(now, column))[0]


def launches(state: State) -> Iterator[tuple[str, ...]]:
    """Each legal order of columns in which the waiting ships can launch."""
    if not mothership_phase.launch_count(state):
        yield ()
        return
    for column in COLUMNS:
        with suppress(Illegal):
            yield from ((column, *rest) for rest in launches(launch(state, column)))


def _played(state: State, moves: Iterable[Move]) -> Iterator[Outcome]:
    """The outcomes of those moves that are legal."""
    return filter(None, (attempt(state, move) for move in moves))


def _offered(state: State) -> Iterator[Invoke]:
    return (move for power in state.board.powers if power.verb for move in power.moves(state))


def _rolls(state: State) -> Iterator[Roll]:
    by_colour = [
        combinations_with_replacement(
            [Die(colour, value) for value in VALUES],
            sum(die.colour == colour for die in state.unplaced),
        )
        for colour in (GREY, WHITE)
    ]
    return (Roll(grey + white) for grey, white in product(*by_colour) if grey or white)


def _candidates(state: State, rolls: bool) -> Iterator[Move]:
    board = state.board
    if state.phase == "dice":
        if rolls and (state.roll_due or excused(state, "no-free-reroll")):
            yield from _rolls(state)
        for die in faces(state) if not state.roll_due or excused(state, "white-rerolls") else ():
            yield from (Place(die, space) for space in sorted(board.route))
    elif state.phase == "rooms":
        dice = [piece.space for piece in state.workers] + [piece.space for piece in state.robots]
        rooms = (board.room_at[space].spaces for space in dice if space in board.room_at)
        for space in sorted(set(dice).union(*rooms)):
            yield Use(space)
            if "robot" in board.effects_at(space):
                yield from (Use(space, target) for target in sorted(board.route))
        yield from (Skip(worker.space) for worker in state.workers)
        yield End()
    elif state.phase == "mothership":
        yield from map(Spawn, launches(state))
    if rolls or not draws(state):
        yield from _offered(state)
    yield from (Dismiss(robot.space) for robot in state.robots)
