"""Listing the legal moves."""

from collections.abc import Iterator
from itertools import combinations_with_replacement, product

from companion.rules.engine import attempt
from companion.rules.mothership_phase import launch, launch_columns, launch_count
from companion.rules.moves import (
    GREY,
    WHITE,
    Die,
    Dismiss,
    End,
    Move,
    Place,
    Roll,
    Six,
    Skip,
    Spawn,
    Use,
)
from companion.rules.state import State

VALUES = range(1, 7)


def legal_moves(state: State, rolls: bool = True) -> list[Move]:
    """Every move that `play` accepts, but for `resign`, `adopt` and rolls with an unseen die."""
    return [move for move in _candidates(state, rolls) if attempt(state, move)]


def launches(state: State) -> Iterator[tuple[str, ...]]:
    if not launch_count(state):
        yield ()
        return
    for column in launch_columns(state):
        for rest in launches(launch(state, column)):
            yield (column, *rest)


def _rolls(state: State) -> Iterator[Roll]:
    by_colour = [
        combinations_with_replacement(
            [Die(colour, value) for value in VALUES],
            sum(die.colour == colour for die in state.unplaced),
        )
        for colour in (GREY, WHITE)
    ]
    return (Roll(grey + white) for grey, white in product(*by_colour))


def _candidates(state: State, rolls: bool) -> Iterator[Move]:
    board = state.board
    if state.phase == "dice" and state.roll_due:
        yield from _rolls(state) if rolls else ()
    elif state.phase == "dice":
        faces = {
            Die(c, face) for c, value in state.unplaced for face in ([value] if value else VALUES)
        }
        for die in sorted(faces):
            yield from (Place(die, space) for space in sorted(board.route))
            yield Six(die)
    elif state.phase == "rooms":
        for space in sorted([w.space for w in state.workers] + [r.space for r in state.robots]):
            yield Use(space)
            if space in board.room_at and "robot" in board.room_at[space].effects:
                yield from (Use(space, target) for target in sorted(board.route))
        yield from (Skip(worker.space) for worker in state.workers)
        yield End()
    elif state.phase == "mothership":
        yield from map(Spawn, launches(state))
    yield from (Dismiss(robot.space) for robot in state.robots)
