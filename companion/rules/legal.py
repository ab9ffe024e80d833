"""Listing the legal moves."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import combinations_with_replacement, product

from companion.rules.board import COLUMNS
from companion.rules.engine import attempt
from companion.rules.errors import Illegal
from companion.rules.mothership_phase import launch, launch_count
from companion.rules.moves import (
    GREY,
    WHITE,
    Die,
    Dismiss,
    End,
    Install,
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
    for column in COLUMNS:
        with suppress(Illegal):
            yield from ((column, *rest) for rest in launches(launch(state, column)))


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
    if state.phase == "dice":
        if rolls and (state.roll_due or board.waives("no-free-reroll")):
            yield from _rolls(state)
        any_face = board.waives("die-not-rolled")
        faces = {
            Die(colour, face)
            for colour, value in state.unplaced
            for face in ([value] if value and not any_face else VALUES)
        }
        for die in sorted(faces) if not state.roll_due or board.waives("white-rerolls") else ():
            yield from (Place(die, space) for space in sorted(board.route))
            yield Six(die)
        yield from map(Install, sorted(board.route) if state.built else ())
    elif state.phase == "rooms":
        dice = [piece.space for piece in state.workers] + [piece.space for piece in state.robots]
        rooms = (board.room_at[space].spaces for space in dice if space in board.room_at)
        for space in sorted(set(dice).union(*rooms)):
            yield Use(space)
            if space in board.room_at and "robot" in board.room_at[space].effects:
                yield from (Use(space, target) for target in sorted(board.route))
        yield from (Skip(worker.space) for worker in state.workers)
        yield End()
    elif state.phase == "mothership":
        yield from map(Spawn, launches(state))
    yield from (Dismiss(robot.space) for robot in state.robots)
