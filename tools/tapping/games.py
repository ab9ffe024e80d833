"""Which games are played, which move comes next, and which wrong taps are tried on the way."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from companion.rules import (
    Illegal,
    Move,
    Outcome,
    Record,
    Setup,
    State,
    lay_out,
    play,
    replay,
    start,
)
from companion.rules.board import CARDS, COLUMNS
from companion.rules.chance import by_chance, draws
from companion.rules.effects import Chose, DieReleased, WorkerPlaced
from companion.rules.engine import attempt
from companion.rules.layout import all_cities
from companion.rules.legal import launch, legal_outcomes
from companion.rules.moves import Adopt, Dismiss, Invoke, Place, Roll, Spawn, Use
from companion.rules.picking.tapping import taps_for
from companion.rules.places import SkySpace, Spot
from companion.rules.power import Character, HouseRule, Scenario
from companion.rules.powers import CHOICES, POWERS, WAIVERS, of_kind
from companion.rules.steps.robots import homes
from companion.rules.steps.rooms_phase import CHOICES as ROOM_CHOICES
from companion.rules.wording.captions import captioned

# These waivers matter in one city only.
CITY_WAIVERS = {"washington": "washington-six", "new-york": "new-york-one-robot"}
# How often a kind of move is chosen, against 1 for any other. These end a round before its time.
WEIGHTS = {"skip": 0.15, "dismiss": 0.03, "end": 0.03, "roll again": 0.1}
MOST_TRIES, SEARCHED_ROUNDS = 20, 2  # for each set-up, in the search for rare moves


def setups() -> Iterator[Setup]:
    """Together they have every city side, character side, scenario, waiver and house rule."""
    characters, scenarios = of_kind(Character), of_kind(Scenario)
    waivers = [id_ for id_ in WAIVERS if id_ not in (*CITY_WAIVERS.values(), "rooms-only")]
    sides = [(city, damaged) for city in all_cities() for damaged in (False, True)]
    for number, (city, damaged) in enumerate(sides):
        team = [characters[(number + step) % len(characters)] for step in (0, len(characters) // 2)]
        waived = [waivers[number % len(waivers)]]
        if city in CITY_WAIVERS and not damaged:
            waived.append(CITY_WAIVERS[city])
        yield Setup(
            city=city,
            damaged=damaged,
            characters=tuple({member.front: member.id for member in team}.values()),
            scenario=scenarios[number % len(scenarios)].id,
            waived=tuple(id_ for id_ in WAIVERS if id_ in waived),
        )
    house_rules = tuple(rule.id for rule in of_kind(HouseRule))
    yield Setup(edition=CARDS, house_rules=house_rules, waived=("rooms-only",))


def opening(setup: Setup, rng: Random) -> Record:
    """A head start, so that a few rounds reach the deep rooms, robots and the powers for them."""
    state = start(lay_out(setup))
    dug = Adopt((("excavator", state.board.route[-4]), ("energy", str(state.board.energy_max))))
    home = rng.choice([s for s in homes(play(state, dug).after) if s in state.board.room_at])
    return Record(setup, (Adopt((*dug.changes, ("robots", f"3@{home}"))),))


def kind_of(outcome: Outcome) -> str:
    """Moves of one kind are picked with the same controls."""
    state, move, power = outcome.before, outcome.move, captioned(outcome).power
    if power:
        return power.id
    for placed in outcome.of(WorkerPlaced):
        if any(outcome.of(DieReleased)):
            return "place the unrolled die"
        if state.roll_due:
            return "place without the reroll"
        return "place" if placed.worker.die in state.unplaced else "place with a chosen value"
    if isinstance(move, Roll) and not state.roll_due:
        return "roll again"
    if isinstance(move, Use):
        parts = ["dig" if state.digs(move.space) else "use", *(name for name, _ in move.choices)]
        return " ".join([*parts, "robot"] if move.robot_space else parts)
    return str(move).split()[0]


def every_kind() -> set[str]:
    """The kinds that must be reached. Rooms with several choices at once add more."""
    placements = ("the unrolled die", "without the reroll", "with a chosen value")
    return {
        *("roll", "roll again", "place", "use", "dig", "skip", "dismiss", "end", "spawn"),
        *(f"place {how}" for how in placements),
        *(f"use {choice}" for choice in ("robot", *ROOM_CHOICES, *CHOICES)),
        *(power.id for power in POWERS.values() if power.verb),
    }


def next_outcome(state: State, rng: Random, reached: set[str]) -> Outcome:
    """A random legal move, and of a kind that is not yet `reached` if there is one."""
    outcomes = list(legal_outcomes(state, rolls=False))
    if chance := attempt(state, by_chance(state, rng.choice)):
        outcomes.append(chance)
    by_kind: dict[str, list[Outcome]] = {}
    for outcome in outcomes:
        by_kind.setdefault(kind_of(outcome), []).append(outcome)
    new = [kind for kind in by_kind if kind not in reached and kind not in WEIGHTS]
    kinds = new or list(by_kind)
    (kind,) = rng.choices(kinds, [WEIGHTS.get(kind, 1) for kind in kinds])
    reached.add(kind)
    return rng.choice(by_kind[kind])


def _with_other_choices(outcome: Outcome) -> Iterator[Outcome]:
    """The legal moves leave out a choice that changes nothing, but the page still offers it."""
    if isinstance(move := outcome.move, Use) and not move.choices:
        for chose in outcome.of(Chose):
            if other := attempt(outcome.before, move.choosing(chose.name, chose.options[-1])):
                yield other


def rare_moves(rng: Random, reached: set[str]) -> Iterator[tuple[Record, Move]]:
    """Plays on without a browser, and gives each move of a missing kind with the game before it."""
    for setup in list(setups()) * MOST_TRIES:
        if every_kind() <= reached:
            return
        record = opening(setup, rng)
        state, moves = replay(record), list(record.moves)
        while state.phase != "over" and state.round <= SEARCHED_ROUNDS:
            missing = every_kind() - reached
            outcome = next_outcome(state, rng, reached)
            for way in (outcome, *_with_other_choices(outcome)):
                if (kind := kind_of(way)) in missing:
                    missing.remove(kind)
                    reached.add(kind)
                    yield Record(setup, tuple(moves)), way.move
            moves.append(outcome.move)
            state = outcome.after


class WrongTap(NamedTuple):
    after: int  # how many of the right move's taps come before it
    tap: str
    reason: str  # the engine's, for the move that was meant


def _mistakes(outcome: Outcome) -> Iterator[tuple[int, Spot, Move]]:
    """The same move with another spot: the taps before that, the spot, and the move then meant."""
    state, move = outcome.before, outcome.move
    route = state.board.route
    dice = {worker.space for worker in state.workers} | {robot.space for robot in state.robots}
    taps = taps_for(outcome)
    for placed in outcome.of(WorkerPlaced):
        yield from ((2, space.spot, Place(placed.worker.die, space)) for space in route)
        return
    match move:
        case Use(room, robot_space, choices) if robot_space:
            # Where the room has a choice, a tap on another die may be meant for that.
            spaces = [s for s in route if s not in dice or not any(outcome.of(Chose))]
            yield from ((len(taps) - 1, s.spot, Use(room, s, choices)) for s in spaces)
        case Use():
            yield from ((0, space.spot, Use(space)) for space in route if space not in dice)
        case Spawn((_, *rest)):
            for column in COLUMNS:
                try:
                    launch(state, column)
                except Illegal:
                    yield 0, SkySpace.at(column, state.mothership).spot, Spawn((column, *rest))
        case Dismiss():
            yield from ((1, space.spot, Dismiss(space)) for space in route)
        case Invoke(verb, (*earlier, last)) if f"base:{last}" in taps or f"sky:{last}" in taps:
            if last in earlier or (captioned(outcome).power or Character).any_order:
                return
            others = [ship.space for ship in state.ships] if "sky" in taps[-2] else route
            yield from ((len(taps) - 2, s.spot, Invoke(verb, (*earlier, s))) for s in others)


def wrong_tap(outcome: Outcome, rng: Random) -> WrongTap | None:
    """A tap that a player might make by mistake, on the way to this move."""
    state, found = outcome.before, []
    if isinstance(outcome.move, Roll) or draws(state):
        return None
    for after, spot, meant in _mistakes(outcome):
        try:
            play(state, meant)
        except Illegal as refusal:
            found.append(WrongTap(after, spot, refusal.message))
    return rng.choice(found) if found else None
