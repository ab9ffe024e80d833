"""The boards to train on: the shipped tiles, and made-up ones like those a player may enter."""

from dataclasses import replace
from random import Random

from companion.rules import Board, Setup, lay_out
from companion.rules.board import BOXED, CARDS, CITIES, COLUMNS, Room, SkyRow, shipped_tiles
from companion.rules.layout import tiles_for
from companion.rules.places import Space
from companion.rules.power import Scenario
from companion.rules.powers import of_kind

EFFECTS = ("energy", "fighter", "research", "robot")


def random_setup(random: Random) -> Setup:
    """Draws a standard set-up, mostly one that is not nearly always won."""
    if random.random() < 0.5:
        level = random.choices(range(9), (2, 1, 0.5, 0.5, 0.5, 0.5, 0.5, 1, 14))[0]
        return Setup(CARDS, hard=hard_sides(random, level, 8))
    city = random.choices(CITIES, (2, 1, 1))[0]
    threat = random.choices(range(5), (1, 3, 2, 2, 6))[0]
    return Setup(BOXED, city, random.random() < 0.2, hard_sides(random, threat, 4))


def campaign_tiles(random: Random) -> Setup:
    """Draws the tiles of one of the campaign's battles."""
    sealed = shipped_tiles("campaign")
    city = random.choice(list(sealed["cities"]))
    last = random.random() < 0.22
    chapter = sealed["chapters"][str(4 if last else sealed["cities"][city]["chapter"])]
    hard = hard_sides(random, random.choices(range(5), (1, 2, 8, 3, 1))[0], 4)
    scenario = next(p.id for p in of_kind(Scenario) if p.top_tile) if last else None
    return Setup(
        BOXED, city, last, hard, scenario=scenario, advanced=tuple(chapter["advanced_sky"])
    )


def bare_board(setup: Setup) -> Board:
    """Lays the tiles out without a campaign city's power, which the C copy does not have."""
    if setup.city in CITIES:
        return lay_out(setup)
    tiles, side = tiles_for(setup), "damaged" if setup.damaged else "intact"
    city = tiles["cities"][setup.city]
    bare = city | {side: city[side] | {"ability": None}}
    return lay_out(setup, tiles | {"cities": {setup.city: bare}})


def hard_sides(random: Random, level: int, count: int) -> tuple[bool, ...]:
    turned = random.sample(range(count), level)
    return tuple(side in turned for side in range(count))


def gentle_board(random: Random) -> Board:
    """Draws a board with a cheaper last space, which a beginner can sometimes pay for."""
    board = lay_out(random_setup(random))
    return replace(board, research=(*board.research[:-1], random.randint(5, 11)))


def made_up_board(random: Random) -> Board:
    """Changes a few of the shipped tiles' values, or nearly all of them."""
    board, rate = lay_out(random_setup(random)), random.choice((0.03, 0.15, 0.4, 0.8))
    if not board.cards and random.random() < rate:
        board = _other_base(board, random)
    sky = [_other_row(row, random) if random.random() < rate else row for row in board.sky]
    if random.random() < rate:
        at = random.randrange(len(sky) - 1)
        if sky[at].action != "skull":
            sky[at : at + 1] = random.choice(([], [sky[at], _other_row(sky[at], random)]))
    research = [
        max(1, cost + random.randint(-2, 2)) if random.random() < rate else cost
        for cost in board.research[:-1]
    ]
    if random.random() < rate:
        research = random.sample([*research, 2, 3], len(research) + random.randint(-3, 2))

    def nudge(value: int) -> int:
        change = random.randint(-2, 2)
        return value + change if random.random() < rate else value

    return replace(
        board,
        sky=tuple(sky),
        research=(*research, min(12, nudge(board.research[-1]))),
        rooms=tuple(_other_room(r, random) if random.random() < rate else r for r in board.rooms),
        energy_max=nudge(board.energy_max),
        damage_limit=nudge(board.damage_limit),
    )


def _other_base(board: Board, random: Random) -> Board:
    bases = list(shipped_tiles(BOXED)["bases"].values())
    upper, lower = random.choice(bases)["upper"], random.choice(bases)["lower"]
    rooms = (
        Room(
            tuple(map(Space, room["spaces"])),
            tuple(room["effects"]),
            room["modifier"],
            room["cost"],
        )
        for room in (*upper["rooms"], *lower["rooms"])
    )
    return replace(board, rooms=tuple(rooms), excavator_start=Space(upper["excavator"]))


def _other_row(row: SkyRow, random: Random) -> SkyRow:
    symbols = random.choices(".<>M1234567", (24, 3, 3, 4, 1, 1, 2, 3, 2, 1, 1), k=len(COLUMNS))
    for index, symbol in enumerate(symbols):
        if symbol in "<>":
            target = index + (1 if symbol == ">" else -1)
            if not 0 <= target < len(COLUMNS) or symbols[target] != ".":
                symbols[index] = "."
    action, amount = row.action, row.amount
    if action not in ("skull", "none"):
        action = random.choices(
            ("none", "ships", "research", "excavator", "damage"), (1, 3, 2, 3, 1)
        )[0]
        amount = {"none": 0, "damage": 1}.get(action, random.choice((1, 1, 2, 2, 3)))
    return SkyRow(dict(zip(COLUMNS, symbols, strict=True)), action, amount)


def _other_room(room: Room, random: Random) -> Room:
    if "aa" in room.effects:
        return room
    effects = room.effects
    # The large research rooms stay, or the last space could not be paid for.
    if random.random() < 0.4 and not (len(room.spaces) > 1 and "research" in effects):
        effects = tuple(random.sample(EFFECTS, random.choice((1, 1, 1, 1, 1, 2))))
        effects = tuple(sorted(effects, key=lambda effect: effect == "robot"))
    cost = 0 if "energy" in effects else max(0, room.cost + random.randint(-1, 1))
    modifier = room.modifier + random.randint(-1, 1)
    if "research" in effects and len(room.spaces) > 1:
        modifier = max(modifier, room.modifier)
    return Room(room.spaces, effects, modifier, cost)
