"""Builds the C twin of the game, and translates boards and positions for it."""

import ctypes
import subprocess
from ctypes import Structure, c_float, c_int, c_int8, c_uint32, c_void_p
from pathlib import Path

from companion.coach.value.facts import Fact, is_known
from companion.coach.value.margin import rounds_left
from companion.rules import Board, State, start
from companion.rules.board import COLUMNS, Kind
from companion.rules.moves import WHITE
from companion.rules.steps.sky import blast

# In the order of the enums of game.c.
KINDS = (
    *("", "board", "mothership", "research", "research ahead", "pace", "excavator", "depth"),
    *("column", "ship", "near", "crowd", "ready", "partial", "short", "robot", "buried"),
    *("new robot", "energy", "balance", "spending", "fighters", "damage", "waiting", "phase"),
    *("dice", "die", "six"),
)
PHASES = ("dice", "rooms", "mothership", "won", "lost")
ACTIONS = ("none", "ships", "research", "excavator", "damage", "skull")
EFFECTS = ("", "aa", "energy", "fighter", "research", "robot")
ABILITIES = (
    *(None, "roswell-breakthrough", "washington-six", "washington-choice"),
    *("new-york-one-robot", "new-york-robot-bonus"),
)
SYMBOLS = {"<": -1, ">": -2, "M": -3}


def _fields(kind: type, names: str) -> list[tuple[str, type]]:
    return [(name, kind) for name in names.split()]


class TwinRoom(Structure):
    _fields_ = (
        *(("size", c_int), ("steps", c_int * 4), ("effects", c_int * 2)),
        *_fields(c_int, "modifier cost"),
    )


class TwinBoard(Structure):
    _fields_ = (
        *_fields(c_int, "cards ability rows route room_count spaces excavator_start"),
        *_fields(c_int, "energy_max damage_limit extra_ships skull"),
        ("symbol", c_int * 5 * 32),
        *_fields(c_int * 32, "action amount column room research"),
        ("rooms", TwinRoom * 32),
    )


class TwinState(Structure):
    _fields_ = (
        *_fields(c_uint32 * 5, "ships extra"),
        *_fields(c_int8, "phase roll_due six_used energy damage research mothership excavator"),
        *_fields(c_int8, "extra_waiting robot_count"),
        ("dice", c_int8 * 7 * 2),
        ("workers", c_int8 * 3 * 5),
        ("robots", c_int8 * 3 * 2),
        ("unused", c_int8 * 3),
    )


class TwinValue(Structure):
    _fields_ = _fields(c_float, "chance rounds")


class TwinPlayer(Structure):
    _fields_ = (*_fields(c_int, "width planner"), ("noise", c_float))


def build(folder: Path) -> ctypes.CDLL:
    source, built = Path(__file__).with_name("selfplay.c"), folder / "selfplay.so"
    flags = "-O3 -march=native -ffast-math -fno-semantic-interposition -fPIC -Wall"
    built.unlink(missing_ok=True)
    # Linked apart from -ffast-math, which would change the arithmetic of the whole process.
    subprocess.run(["gcc", *flags.split(), "-c", source, "-o", f"{built}.o"], check=True)
    subprocess.run(["gcc", "-shared", f"{built}.o", "-o", built, "-lm"], check=True)
    library = ctypes.CDLL(str(built))
    library.new_table.restype = c_void_p
    library.learn.restype = c_float
    library.judge.restype = library.mean_result.restype = TwinValue
    return library


def twin_board(board: Board) -> TwinBoard:
    """Symbols, actions and rooms that only a power explains are left blank."""
    twin = TwinBoard(
        cards=board.cards,
        ability=ABILITIES.index(board.ability),
        rows=board.lowest_row,
        route=len(board.route),
        room_count=len(board.rooms),
        spaces=len(board.research),
        excavator_start=board.steps[board.excavator_start],
        energy_max=board.energy_max,
        damage_limit=board.damage_limit,
        extra_ships=board.extra_ships + (board.special == Kind.EXTRA),
        skull=rounds_left(start(board)),
        research=board.research,
    )
    for number, row in enumerate(board.sky, 1):
        twin.symbol[number] = tuple(SYMBOLS.get(s) or blast(s) for s in row.symbols.values())
        if row.action in ACTIONS:
            twin.action[number], twin.amount[number] = ACTIONS.index(row.action), row.amount
    for step, space in enumerate(board.route):
        room = board.room_at.get(space)
        twin.column[step] = COLUMNS.index(space.column)
        twin.room[step] = board.rooms.index(room) if room and is_known(room) else -1
    for number, room in enumerate(board.rooms):
        steps = tuple(board.steps[space] for space in room.spaces)
        effects = tuple(EFFECTS.index(effect) for effect in room.effects if effect in EFFECTS)
        twin.rooms[number] = TwinRoom(len(steps), steps, effects, room.modifier, room.cost)
    return twin


def twin_state(state: State) -> TwinState:
    steps = state.board.steps
    twin = TwinState(
        phase=PHASES.index(state.status if state.phase == "over" else state.phase),
        roll_due=state.roll_due,
        six_used=bool(state.notes),
        energy=state.energy,
        damage=state.damage,
        research=state.research,
        mothership=state.mothership,
        excavator=steps[state.excavator],
        extra_waiting=state.extra_waiting,
        robot_count=len(state.robots),
    )
    for ship in state.ships:
        twin.ships[COLUMNS.index(ship.column)] |= 1 << ship.row
        twin.extra[COLUMNS.index(ship.column)] |= (ship.kind != Kind.REGULAR) << ship.row
    for die in state.unplaced:
        twin.dice[die.colour == WHITE][die.value] += 1
    for space, die in state.workers:
        twin.workers[COLUMNS.index(space.column)] = (steps[space], die.value, 0)
    for index, robot in enumerate(sorted((steps[r.space], *r[1:]) for r in state.robots)):
        twin.robots[index] = robot
    return twin


def read_fact(key: int) -> Fact:
    kind, a, b, c = key.to_bytes(4)
    return KINDS[kind], a, b, c
