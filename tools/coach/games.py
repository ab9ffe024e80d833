"""Seeded games in the real engine. Their dice come from Python; training's come from C."""

from collections.abc import Callable, Iterator
from random import Random

from companion.coach.choices import awaits_chance
from companion.coach.search import BeamSearch, TurnPlan
from companion.rules import Outcome, Setup, State, play
from companion.rules.board import BOXED, CARDS, SIDE_COUNT, shipped_tiles
from companion.rules.chance import by_chance
from companion.rules.layout import with_options_named
from companion.rules.power import Character, Scenario, Upgraded
from companion.rules.powers import of_kind
from tools.coach.boards import hard_sides

BATTLES = (1, 1, 2, 2, 3, 3, 4)  # the chapter of each
FINAL = BATTLES[-1]


def standard(place: str, threat: int, random: Random, damaged: bool = False) -> Setup:
    if place == CARDS:
        return Setup(CARDS, hard=hard_sides(random, threat, SIDE_COUNT[CARDS]))
    return Setup(BOXED, place, damaged, hard_sides(random, threat, SIDE_COUNT[BOXED]))


def battle(chapter: int, threat: int, random: Random) -> Setup:
    """Deals a battle as the campaign does, with upgraded characters from earlier chapters."""
    sealed, last = shipped_tiles("campaign"), chapter == FINAL
    cities = [city for city, tile in sealed["cities"].items() if last or tile["chapter"] == chapter]
    basic = [p.id for p in of_kind(Character) if p.chapter == chapter and p.id == p.front]
    veterans = [power.id for power in of_kind(Upgraded) if power.chapter < chapter]
    setup = Setup(
        city=random.choice(cities),
        damaged=last,
        hard=hard_sides(random, threat, SIDE_COUNT[BOXED]),
        scenario=random.choice([p.id for p in of_kind(Scenario) if p.chapter == chapter]),
        characters=(*random.sample(basic, 0 if last else 1), *random.sample(veterans, chapter - 1)),
        advanced=tuple(sealed["chapters"][str(chapter)]["advanced_sky"]),
    )
    return with_options_named(setup)


def played(
    state: State, dice: Random, new_search: Callable[[], BeamSearch] = BeamSearch
) -> Iterator[tuple[Outcome, TurnPlan | None]]:
    """Plays to the end. Gives each move, with the plan if one was made for it.

    A plan is followed up to the next roll or phase.
    """
    line = []
    while state.phase != "over":
        plan = None
        if awaits_chance(state):
            line, search = [by_chance(state, dice.choice)], new_search()
        elif not line:
            line = list((plan := search.best(state)).line)
        outcome = play(state, line.pop(0))
        yield outcome, plan
        line, state = line if outcome.after.phase == state.phase else [], outcome.after
