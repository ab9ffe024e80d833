"""How a position looks to the camera: a label for each site that holds something.

A site is a space, such as "sky:c4" or "base:b2", or one of the four MARKERS, whose label is the
number that it stands on. A die's label is its colour and value, such as "g3"; robots are "r".
"""

from functools import lru_cache

from companion.rules import State
from companion.rules.board import Kind
from companion.rules.moves import GREY, WHITE
from companion.rules.places import Spot
from vision.observation import EXCAVATOR, MOTHERSHIP, SHIP, TRACKS

Site = str
Layout = dict[Site, str]

EMPTY, ROBOT = "", "r"
SKY, BASE, BESIDE = "sky", "base", "beside"
MARKERS = (*TRACKS, MOTHERSHIP)
DICE_BESIDE, WAITING = "beside:dice", "waiting"


def area_of(site: Site) -> str:
    return site.partition(":")[0]


def site_of(spot: Spot) -> Site:
    return spot.area if spot.area in MARKERS else spot


def spot_of(site: Site, label: str) -> str:
    """Where the piece with that label lies, as the pages and the strip name it."""
    if site in MARKERS:
        return f"{site}:{label}"
    return DICE_BESIDE if area_of(site) == BESIDE else site


def is_die(label: str) -> bool:
    return len(label) == 2 and label[0] in (GREY, WHITE, ROBOT)


def is_worker(label: str) -> bool:
    return len(label) == 2 and label[0] in (GREY, WHITE)


@lru_cache(maxsize=512)
def layout_of(state: State) -> Layout:
    layout: Layout = {ship.space.spot: SHIP for ship in state.ships}
    for marker in MARKERS:
        layout[marker] = str(getattr(state, marker))
    layout[state.excavator.spot] = EXCAVATOR
    for robot in state.robots:
        layout[robot.space.spot] = f"{ROBOT}{robot.value}"
    for space, die in state.workers:
        layout[space.spot] = str(die)
    return layout


@lru_cache(maxsize=512)
def extra_ships(state: State) -> dict[Site, bool]:
    """For each ship, whether it is of another colour than those that began the game."""
    return {ship.space.spot: ship.kind != Kind.REGULAR for ship in state.ships}


def differing_sites(one: Layout, other: Layout) -> set[Site]:
    return {site for site, _ in one.items() ^ other.items()}
