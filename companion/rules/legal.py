"""Listing the legal moves."""

from collections import deque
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
    """Lists what `play` accepts, except `resign`, `slip`, `adopt`, `change` and rolls with `?`.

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
    by_position = {plain.after: plain}
    tried = {plain.move}
    waiting = deque([plain])
    while waiting:
        for move in _with_one_more_choice(waiting.popleft()):
            if move in tried:
                continue
            tried.add(move)
            other = attempt(plain.before, move)
            # A pick that adds a lapse would be taken on trust, so it is not offered.
            if other and other.after.lapses == plain.after.lapses:
                by_position.setdefault(other.after, other)
                waiting.append(other)
    return [outcome for outcome in by_position.values() if outcome is not plain]


def _with_one_more_choice(outcome: Outcome) -> Iterator[Use]:
    """Gives the same `use` with each other option of each choice that it left to its default."""
    move = outcome.move
    if not isinstance(move, Use):
        return
    for chose in outcome.of(Chose):
        if chose.name not in dict(move.choices):
            for pick in chose.options[1:]:
                yield move.choosing(chose.name, pick)


def power_outcomes(state: State) -> Iterator[Outcome]:
    """The outcomes of the moves that the powers offer. There are none while a draw is due."""
    if not draws(state):
        yield from _played(state, _offered(state))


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
            for rest in launches(launch(state, column)):
                yield column, *rest


def _played(state: State, moves: Iterable[Move]) -> Iterator[Outcome]:
    """The outcomes of those moves that are legal."""
    for move in moves:
        if outcome := attempt(state, move):
            yield outcome


def _offered(state: State) -> Iterator[Invoke]:
    for power in state.board.powers:
        if power.verb:
            yield from power.moves(state)


def _throws(state: State, colour: str) -> Iterator[tuple[Die, ...]]:
    """Each way in which the unplaced dice of that colour can fall."""
    count = sum(die.colour == colour for die in state.unplaced)
    return combinations_with_replacement([Die(colour, value) for value in VALUES], count)


def _rolls(state: State) -> Iterator[Roll]:
    for grey, white in product(_throws(state, GREY), _throws(state, WHITE)):
        if grey or white:
            yield Roll(grey + white)


def _dice_phase_candidates(state: State, rolls: bool) -> Iterator[Move]:
    may_roll = state.roll_due or excused(state, "no-free-reroll")
    may_place = not state.roll_due or excused(state, "white-rerolls")
    if rolls and may_roll:
        yield from _rolls(state)
    if may_place:
        for die, space in product(faces(state), sorted(state.board.route)):
            yield Place(die, space)


def _rooms_phase_candidates(state: State) -> Iterator[Move]:
    board = state.board
    with_dice = {worker.space for worker in state.workers} | {robot.space for robot in state.robots}
    # A room may be named by any of its spaces, even by an empty one.
    usable = set(with_dice)
    for space in with_dice:
        if room := board.room_at.get(space):
            usable.update(room.spaces)
    for space in sorted(usable):
        yield Use(space)
        if "robot" in board.effects_at(space):
            for robot_space in sorted(board.route):
                yield Use(space, robot_space)
    for worker in state.workers:
        yield Skip(worker.space)
    yield End()


def _candidates(state: State, rolls: bool) -> Iterator[Move]:
    """Gives every move that may be legal. The engine decides which of them are."""
    if state.phase == "dice":
        yield from _dice_phase_candidates(state, rolls)
    elif state.phase == "rooms":
        yield from _rooms_phase_candidates(state)
    elif state.phase == "mothership":
        for columns in launches(state):
            yield Spawn(columns)
    if rolls or not draws(state):
        yield from _offered(state)
    for robot in state.robots:
        yield Dismiss(robot.space)
