"""Seeded random games in every set-up, with the invariants checked after each move."""

import random
from itertools import product

import pytest

from companion.rules import Setup, describe, lay_out, legal_moves, parse_record, play, replay, start
from companion.rules.board import CARDS, CITIES, COLUMNS
from companion.rules.engine import attempt
from companion.rules.moves import Die, Dismiss, End, Invoke, Place, Roll, Skip, Spawn, Use
from companion.rules.places import Space
from companion.rules.records.record import write_record
from tests.rules.sweeps import SCALE

SETUPS = [
    Setup("boxed", city, damaged, hard)
    for city in CITIES
    for damaged in (False, True)
    for hard in product((False, True), repeat=4)
] + [Setup(CARDS, hard=hard) for hard in product((False, True), repeat=8)]
SPACES = [Space.at(column, row) for column in COLUMNS for row in range(1, 7)]
DICE = [Die(colour, value) for colour in "gw" for value in range(1, 7)]


def six(die):
    return Invoke("six", (str(die),))


def random_move(state, rng):
    if state.phase == "dice" and state.roll_due:
        while True:
            roll = Roll(tuple(Die(die.colour, rng.randint(1, 6)) for die in state.unplaced))
            if attempt(state, roll):
                return roll
    if state.phase == "dice":  # drawn, not listed: listing every placement is most of the work
        while True:
            die = rng.choice(state.unplaced)
            move = six(die) if rng.random() < 0.1 else Place(die, rng.choice(SPACES))
            if attempt(state, move):
                return move
    moves = legal_moves(state)
    uses = [move for move in moves if isinstance(move, Use)]
    return rng.choice(uses if uses and rng.random() < 0.85 else moves)


def random_game(setup, rng):
    state, outcomes = start(lay_out(setup)), []
    while state.phase != "over":
        outcomes.append(play(state, random_move(state, rng)))
        state = outcomes[-1].after
    return outcomes


def check(state):
    board = state.board
    assert min(state.regular_waiting, state.extra_waiting, state.reserve) >= 0
    assert len({ship.space for ship in state.ships}) == len(state.ships)
    assert all(state.mothership <= ship.row <= len(board.sky) for ship in state.ships)
    assert 0 <= state.energy <= board.energy_max
    assert 0 <= state.damage <= board.damage_limit
    assert 0 <= state.research <= len(board.research)
    assert (state.status == "won") == (state.research == len(board.research))
    skull = state.mothership > 0 and board.sky[state.mothership - 1].action == "skull"
    assert (state.status == "lost") == (state.damage == board.damage_limit or skull)
    assert board.steps[state.excavator] >= board.steps[board.excavator_start]
    assert len(state.robots) <= board.robot_limit
    assert all(state.excavated(robot.space) and 1 <= robot.value <= 6 for robot in state.robots)
    taken = [piece.space for piece in (*state.workers, *state.robots)] + [state.excavator]
    assert len(set(taken)) == len(taken)
    assert len({worker.space[0] for worker in state.workers}) == len(state.workers)


def check_ships_conserved(outcome):
    """Ships enter the sky only by a launch, and leave it only where a rule takes them."""
    (before, move, after, _), descents = outcome, outcome.descents
    swallowed = range(before.mothership + 1, after.mothership + 1)
    lost = len(before.ships) - len(after.ships)
    if isinstance(move, Spawn):
        assert lost == -len(move.columns)
        assert after.reserve == before.reserve
    elif isinstance(move, Use):
        assert set(after.ships) <= set(before.ships)
        assert after.extra_waiting == before.extra_waiting
    else:
        moved = {descent.ship: descent.row for descent in descents}
        rows = [moved.get(ship, ship.row) for ship in before.ships]
        assert lost == sum(row in swallowed or row > len(before.board.sky) for row in rows)
        assert isinstance(move, End) or after.reserve == before.reserve


@pytest.mark.parametrize("part", range(2))
@pytest.mark.slow
def test_random_games_keep_the_invariants_and_replay(part):
    rng = random.Random(part)
    for setup in SETUPS[part::2] * SCALE:
        outcomes = random_game(setup, rng)
        for outcome in outcomes:
            check(outcome.after)
            check_ships_conserved(outcome)
        final = outcomes[-1].after
        assert describe(outcomes[-1])[-1] == f"the game is {final.status}"
        assert replay(parse_record(write_record(setup, outcomes)), final.board) == final


def every_move(state):
    moves = [End(), *map(six, DICE), *(Place(die, space) for die in DICE for space in SPACES)]
    moves += [kind(space) for kind in (Use, Skip, Dismiss) for space in SPACES]
    moves += [Use(*pair) for pair in product(SPACES, repeat=2)]
    longest = 5 if state.phase == "mothership" else 1
    moves += [Spawn(c) for n in range(1, longest + 1) for c in product(COLUMNS, repeat=n)]
    return moves


@pytest.mark.slow
def test_every_listed_move_is_accepted_and_no_other():
    rng = random.Random(1)
    for setup in rng.choices(SETUPS, k=12 * SCALE):
        outcomes = random_game(setup, rng)
        for state in [outcomes[-1].after, *(o.before for o in rng.sample(outcomes, 6))]:
            listed = legal_moves(state)
            rolls = [Roll(tuple(rng.choices(DICE, k=rng.randint(1, 5)))) for _ in range(100)]
            accepted = {move for move in every_move(state) + rolls + listed if attempt(state, move)}
            assert accepted == set(listed)
            assert len(listed) == len(accepted)
