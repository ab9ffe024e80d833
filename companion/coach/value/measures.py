"""Plain quantities of a campaign position, such as the research still to do.

The campaign's corrections to the network's forecast are weighted sums of these. Each is scaled so
that 1 is a large amount of it, because the fit holds all their weights equally close to 0.
"""

from functools import lru_cache

from companion.coach.value.facts import DAMAGE_FACT, DOOMED, MAX_DEBT, OPEN, Fact, facts, is_known
from companion.coach.value.margin import skull_row
from companion.rules import Board, State
from companion.rules.board import COLUMNS, Kind
from companion.rules.effects import Effect, RoundEnded, TrackMoved
from companion.rules.engine import resolve
from companion.rules.moves import VALUES
from companion.rules.places import Spot
from companion.rules.power import Character, Power, Scenario
from companion.rules.state import WORKERS

Measures = dict[str, float]

TOP_FACE = max(VALUES)
TRACK_COST = 50  # about what a whole research track costs
LONG_BATTLE = 12  # rounds
EARLY_ROUNDS = 6  # a stack of six tokens lasts so long
MIDDLING_DIE = 3
HEADROOM = 2  # pips that a worker which is yet to be placed can usually be raised by

# Of the standard game's pieces.
GENERAL = (
    "always",
    "time to come",
    "research to do",
    "rounds left",
    "lives",
    "few lives",
    "energy",
    "depth",
    "robots",
    "robot pips",
    "ships",
    "low ships",
    "dice in hand",
    "research spaces",
)
# Of what only a scenario gives a meaning to.
OF_SCENARIOS = (
    "early rounds",
    "open columns",
    "energy is ready",
    "worker in a tunnel",
    "tokens",
    "tokens on the city",
    "tokens on research",
    "tokens on energy",
    "tokens on other rooms",
    "tokens on guns",
    "tokens within reach",
    "low special ship",
    "special ship on an action",
)
# Of rooms that only a power explains, such as command rooms.
OF_SPECIAL_ROOMS = ("special rooms", "special room's pips", "special room's cost")
# Of the powers in play, whichever they are.
OF_POWERS = ("scenario's difficulty", "characters in hand")
MEASURES = (*GENERAL, *OF_SCENARIOS, *OF_SPECIAL_ROOMS, *OF_POWERS)


def _lowness(board: Board, row: int) -> float:
    """Gives about the chance that one die brings a ship in that row down to the city."""
    return max(0, TOP_FACE + 1 - (board.lowest_row - row)) / TOP_FACE


def measures_of(board: Board, fact: Fact) -> Measures:
    """Gives what one fact adds to the measures of its position."""
    match fact:
        case "board", _, _, _:
            scenarios = [power for power in board.powers if isinstance(power, Scenario)]
            return {"always": 1, "scenario's difficulty": sum(s.difficulty for s in scenarios)}
        case "pace", research, row, _:
            return {
                "research to do": sum(board.research[research:]) / TRACK_COST,
                "research spaces": (len(board.research) - research) / 8,
                "rounds left": (skull_row(board) - row - 1) / 10,
            }
        case "dice", greys, whites, _:
            share = (greys + whites) / len(WORKERS)
            return {
                "dice in hand": share,
                "rounds left": share / 10,
                "time to come": share / LONG_BATTLE,
            }
        case "phase", 1, _, _:  # the mothership has moved, so the next round is as good as begun
            return {"dice in hand": 1, "rounds left": 1 / 10}
        case "damage", damage, _, _:
            lives = max(1, board.damage_limit - damage)
            return {"lives": lives / 2, "few lives": 1 / lives}
        case "balance", shifted, _, _:
            return {"energy": (shifted - MAX_DEBT) / 6}
        case "depth", step, _, _:
            special = [room for room in board.rooms if not is_known(room)]
            dug = sum(board.steps[room.spaces[-1]] < step for room in special)
            return {"depth": step / 15, "special rooms": dug / 2}
        case ("robot", _, value, _) | ("new robot", value, _, _):
            return {"robots": (value > 0) / 2, "robot pips": value / 5}
        case "ship", _, row, flags if flags & OPEN or not flags & DOOMED:
            return {"ships": 1 / 5, "low ships": _lowness(board, row)}
        case "ready", number, _, _ if "energy" in board.rooms[number].effects:
            return {"energy is ready": 1}
        case "column", _, _, _:
            return {"open columns": 1 / len(COLUMNS)}
        case name, amount, scale, _ if name in MEASURES and scale:
            return {name: amount / scale}
    return {}


def _measured(name: str, amount: float, scale: int = 1) -> Fact:
    """Gives a fact that adds `amount / scale` to a measure, to the nearest hundredth."""
    return name, round(100 * amount), 100 * scale, 0


def _token_facts(state: State, spot: Spot) -> list[Fact]:
    found = [_measured("tokens", 1, 4)]
    if spot.area == "city":
        found.append(_measured("tokens on the city", 1, 2))
    elif spot.space and (effects := state.board.effects_at(spot.space)):
        kinds = {"research": "research", "energy": "energy", "aa": "guns"}
        found.append(_measured(f"tokens on {kinds.get(effects[0], 'other rooms')}", 1, 2))
    elif sky := spot.sky:
        above = [ship.row for ship in state.ships if ship.column == sky.column]
        rows_away = min((sky.row - row for row in above if row < sky.row), default=99)
        if rows_away <= TOP_FACE:
            found.append(_measured("tokens within reach", TOP_FACE + 1 - rows_away, TOP_FACE))
    return found


def _worker_facts(state: State) -> list[Fact]:
    """Describes the workers in tunnels and special rooms, where the network sees no use."""
    board, found = state.board, []
    for space, die in state.workers:
        room = board.room_at.get(space)
        if (room and is_known(room)) or not state.excavated(space):
            continue
        if room is None:
            if die.value >= MIDDLING_DIE and state.damage and not state.token_on(space.spot):
                found.append(_measured("worker in a tunnel", 1))
        elif (pips := die.value + room.modifier) > 0:
            headroom = HEADROOM * len(state.unplaced)
            for other in state.workers:
                has_work = board.effects_at(other.space) not in ((), ("aa",), room.effects)
                if has_work and state.excavated(other.space):
                    headroom += TOP_FACE - other.die.value
            found.append(_measured("special room's pips", min(pips, headroom), 4))
            found.append(_measured("special room's cost", room.cost, 2))
    return found


def _special_ship_facts(state: State, standard_facts: list[Fact]) -> list[Fact]:
    board = state.board
    ship = next((ship for ship in state.ships if ship.kind == Kind.SPECIAL), None)
    if ship is None:
        return []
    key = "ship", COLUMNS.index(ship.column), ship.row
    flags = next(fact[3] for fact in standard_facts if fact[:3] == key)
    if flags & DOOMED and not flags & OPEN:
        return []
    found = [_measured("low special ship", _lowness(board, ship.row))]
    has_landed = not flags & OPEN and state.phase != "mothership" and ship.row > state.mothership
    if has_landed and (row := board.sky[ship.row - 1]).action not in ("none", "skull"):
        found.append(_measured("special ship on an action", row.amount, 2))
    return found


@lru_cache(maxsize=8)
def _limit_can_change(board: Board) -> bool:
    return any(type(power).damage_limit is not Power.damage_limit for power in board.powers)


def _limit_after_the_round(state: State, gains_energy: bool) -> int:
    """Asks the engine what the damage limit will be once the powers have answered the round."""
    effects: list[Effect] = [RoundEnded("phase-order")]
    if gains_energy:
        effects.insert(0, TrackMoved("energy-room", "energy", state.energy, state.energy + 1))
    return resolve(state, lambda _: effects)[0].damage_limit


def _foresee_the_limit(state: State, found: list[Fact]) -> None:
    """Counts a change of the damage limit as soon as the round's energy has decided it."""
    board = state.board
    ready = (board.rooms[number] for kind, number, _, _ in found if kind == "ready")
    gains_energy = any("energy" in room.effects for room in ready)
    if gains_energy or state.phase != "dice":
        lives = _limit_after_the_round(state, gains_energy) - state.damage
        found[DAMAGE_FACT] = "damage", board.damage_limit - max(1, lives), 0, 0
        if lives < 1:
            found.append(_measured("few lives", 1))


def campaign_facts(state: State) -> list[Fact]:
    """Gives the standard facts of a position, and those that the network has no inputs for."""
    board, found = state.board, facts(state)
    if _limit_can_change(board):
        _foresee_the_limit(state, found)
    found += _worker_facts(state)
    found.append(_measured("time to come", max(0, LONG_BATTLE - state.round), LONG_BATTLE))
    if board.special is not None:
        found += _special_ship_facts(state, found)
    for token in state.tokens:
        found += _token_facts(state, token.spot)
    coming_round = state.round + (state.phase == "mothership")
    if coming_round <= EARLY_ROUNDS:
        found.append(_measured("early rounds", EARLY_ROUNDS + 1 - coming_round, EARLY_ROUNDS))
    for power in board.powers:
        if isinstance(power, Character) and power.id not in state.spent:
            found.append(_measured("characters in hand", -power.difficulty))
    return found
