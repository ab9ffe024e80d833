"""How the simulated player chooses: greedily, which is good enough for a varied game."""

from collections import defaultdict
from itertools import accumulate
from random import Random

from companion.rules import Board, Move, Outcome, State, play, start
from companion.rules.chance import draws
from companion.rules.effects import DieTurned, Spent
from companion.rules.engine import attempt
from companion.rules.legal import legal_outcomes
from companion.rules.moves import Die, Dismiss, End, Invoke, Place, Roll, Skip, Use

WORTH = defaultdict(float, research=1.0, energy=0.7, fighter=0.35, robot=1.1, aa=0.1)


def _standing(state: State) -> float:
    board = state.board
    researched = [0, *accumulate(board.research)][state.research]
    dug = board.steps[state.excavator] * 0.7
    rooms = [(robot.value, board.room_at.get(robot.space)) for robot in state.robots]
    robots = sum(
        value * 0.2
        + (
            WORTH[room.effects[0]] * 3 / len(room.spaces)
            if room and "robot" not in room.effects
            else 0
        )
        for value, room in rooms
    )
    danger = (
        state.damage * 3 + state.mothership * 0.5 + sum(ship.row for ship in state.ships) * 0.12
    )
    return researched * 1.5 + state.energy * 0.6 + dug + robots - danger


def _promise(state: State, move: Place) -> float:
    if not state.excavated(move.space):
        return (state.board.steps[move.space] - state.board.steps[state.excavator]) * 0.7
    room = state.board.room_at.get(move.space)
    if room is None:
        return -1
    others = sum(piece[0] in room.spaces for piece in (*state.workers, *state.robots))
    share = (1 + others) / len(room.spaces)
    value = (move.die.value + room.modifier / len(room.spaces)) * WORTH[room.effects[0]]
    return (value - room.cost * (0.4 if room.cost <= state.energy else 1.2)) * share


def choose(state: State, rng: Random) -> Move:
    if chances := draws(state):
        return rng.choice(chances)
    while state.phase == "dice" and state.roll_due:
        roll = Roll(tuple(Die(die.colour, rng.randint(1, 6)) for die in state.unplaced))
        if attempt(state, roll):
            return roll
    now, whim = _standing(state), 15 if rng.random() < 0.15 else 1.5

    bold = rng.random() < 0.15  # enough to call on a power

    def worth(outcome: Outcome) -> float:
        move, after = outcome.move, outcome.after
        gain = _standing(after) - now
        match move:
            case Invoke():
                free = not any(outcome.of(Spent)) and any(outcome.of(DieTurned))
                raised = all(
                    turned.old.value < turned.new.value for turned in outcome.of(DieTurned)
                )
                return 30 + rng.random() if raised and (bold or free) else -50 + rng.random()
            case Place():
                return gain + _promise(state, move) + rng.uniform(0, whim)
            case Use():
                return gain + 5 * (after.energy > state.energy) + 1 if gain > 0 else -99
            case End() | Skip():
                return rng.random()
            case Dismiss():
                return -99
        return rng.random()

    return max(legal_outcomes(state), key=worth).move


def play_game(board: Board, seed: int, rounds: int = 99) -> list[Outcome]:
    rng, state, outcomes = Random(seed), start(board), []
    while state.phase != "over" and state.round <= rounds:
        outcomes.append(play(state, choose(state, rng)))
        state = outcomes[-1].after
    return outcomes
