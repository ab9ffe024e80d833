"""Seeded random games with each part of the campaign, alone and mixed."""

from dataclasses import replace
from random import Random

import pytest

from companion.rules import Setup, Unreadable, describe, lay_out, parse_record, play, replay, start
from companion.rules.board import COLUMNS, MOST_ROBOTS
from companion.rules.chance import by_chance, chance_due
from companion.rules.engine import attempt, owed
from companion.rules.layout import all_cities
from companion.rules.legal import legal_outcomes, power_outcomes
from companion.rules.moves import VALUES, Die, Invoke, Place, Use
from companion.rules.power import Character, Scenario
from companion.rules.powers import of_kind
from companion.rules.records.record import write_record
from companion.rules.wording.narration import headline, story
from companion.rules.wording.telling import next_step
from tests.rules.sweeps import SCALE

CHARACTERS, SCENARIOS = of_kind(Character), [scenario.id for scenario in of_kind(Scenario)]
ALONE = [
    *(Setup(city=city, damaged=damaged) for city in all_cities() for damaged in (False, True)),
    *(Setup(characters=(character.id,)) for character in CHARACTERS),
    *(Setup(scenario=scenario) for scenario in SCENARIOS),
]


def mixed(rng):
    team = {character.front: character.id for character in rng.sample(CHARACTERS, 3)}
    return Setup(
        city=rng.choice(list(all_cities())),
        damaged=rng.random() < 0.5,
        hard=tuple(rng.random() < 0.3 for _ in range(4)),
        scenario=rng.choice(SCENARIOS),
        characters=tuple(team.values()),
        advanced=tuple(place for place in range(1, 5) if rng.random() < 0.5),
    )


def random_outcome(state, rng):
    if chance_due(state):
        return play(state, by_chance(state, rng.choice))
    if state.phase == "dice" and not owed(state):
        if rng.random() < 0.2 and (powers := list(power_outcomes(state))):
            return rng.choice(powers)
        while True:  # drawn, not listed: listing every placement is most of the work
            die = rng.choice(state.unplaced + state.unrolled)
            die = Die(die.colour, die.value or rng.choice(VALUES))
            if outcome := attempt(state, Place(die, rng.choice(state.board.route))):
                return outcome
    outcomes = list(legal_outcomes(state))
    eager = [outcome for outcome in outcomes if isinstance(outcome.move, Use | Invoke)]
    return rng.choice(eager if eager and rng.random() < 0.85 else outcomes)


def check_pieces(state):
    board = state.board
    assert min(*state.waiting, state.reserve, state.special_reserve) >= 0
    ships = len(state.ships) + sum(state.waiting) + len(state.aside)
    whole = len(COLUMNS) + board.extra_ships + (board.special is not None)
    assert ships + state.reserve + state.special_reserve == whole
    assert len({ship.space for ship in state.ships}) == len(state.ships)
    assert all(state.mothership <= ship.row <= board.lowest_row for ship in state.ships)
    assert len(state.workers + state.unplaced + state.unrolled) <= 5
    assert len(state.robots) <= board.robot_limit <= MOST_ROBOTS
    assert len({piece.space for piece in state.workers + state.robots}) == len(
        state.workers + state.robots
    )
    assert all(die.value in VALUES for _, die in state.workers)
    assert all(robot.value in VALUES and state.excavated(robot.space) for robot in state.robots)
    numbers = [token.number for token in state.tokens if token.number]
    assert len(state.tokens) <= 6 and len(set(numbers)) == len(numbers)
    assert 0 <= state.energy <= board.energy_max and 0 <= state.damage <= board.damage_limit
    assert state.status != "playing" or state.damage < state.damage_limit


def play_out(setup, rng):
    state, outcomes = start(lay_out(setup)), []
    while state.phase != "over":
        outcomes.append(outcome := random_outcome(state, rng))
        check_pieces(state := outcome.after)
        assert all([headline(outcome), next_step(state), *story(outcome), *describe(outcome)])
        assert len(outcomes) < 600
    record = parse_record(write_record(setup, outcomes))
    assert (record.setup, replay(record, state.board)) == (setup, state)
    return state


@pytest.mark.slow
def test_each_part_alone_ends_keeps_its_pieces_and_replays():
    rng = Random(1)
    assert all(play_out(setup, rng).validated for setup in ALONE)


@pytest.mark.slow
def test_mixed_parts_end_keep_their_pieces_and_replay():
    rng, seen = Random(2), set()
    for scenario in SCENARIOS * 4 * SCALE:
        state = play_out(replace(mixed(rng), scenario=scenario), rng)
        assert state.validated
        seen |= {power.id for power in state.board.powers}
    assert seen >= {*SCENARIOS, *(character.id for character in CHARACTERS)}


@pytest.mark.slow
def test_any_power_can_be_waived():
    rng = Random(3)
    for _ in range(25):
        setup = mixed(rng)
        waived = rng.choice(lay_out(setup).powers)
        header = "\n".join([*setup.header(), f"waive: {waived.id}"])
        state = play_out(parse_record(header).setup, rng)
        assert waived not in state.board.powers or waived.kind == "waiver"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("city: atlantis", "'city' takes 1 of"),
        ("scenario: storm saboteur", "'scenario' takes 1 of"),
        ("scenario: harper-shot", "'scenario' takes 1 of"),
        ("characters: harper-shot storm", "not 'storm'"),
        ("characters: harper-shot harper-shot-upgraded", "named twice"),
        ("evacuation-rows: odd", "Nothing in this game"),
        ("evacuation-rows: 1", "takes 1 of odd, even"),
        ("rules: 99", "'rules' takes 1 of"),
        ("advanced: 5", "not '5'"),
        ("advanced: 1 1", "twice"),
        ("jang sideways a1", "write it like"),
    ],
)
def test_an_impossible_mix_is_unreadable(line, cause):
    with pytest.raises(Unreadable, match=f"Line 2: .*{cause}"):
        parse_record(f"edition: boxed\n{line}")


def test_the_cards_take_no_part_of_the_campaign():
    with pytest.raises(Unreadable, match=r"Line 1: .*no 'scenario'"):
        parse_record("scenario: storm\nedition: print-and-play")
