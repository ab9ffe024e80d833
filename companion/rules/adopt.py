"""Taking part of the position from the table."""

from dataclasses import replace

from companion.rules.board import COLUMNS
from companion.rules.errors import Illegal
from companion.rules.mothership_phase import launch_count, move_excavator, next_round
from companion.rules.moves import Adopt
from companion.rules.state import Ship, State


def _require(holds: bool, need: str) -> None:
    if not holds:
        raise Illegal("adopt-position", f"That position cannot be played on: {need}.")


def adopt(state: State, move: Adopt) -> State:
    board, changes = state.board, dict(move.changes)

    def number(name: str, now: int, most: int) -> int:
        value = int(changes.get(name, now))
        _require(value <= most, f"{name} must be from 0 to {most}")
        return value

    skull = next(index for index, row in enumerate(board.sky) if row.action == "skull")
    mothership = number("mothership", state.mothership, skull)

    def fleet(name: str, extra: bool) -> list[Ship]:
        if name in changes:
            spaces = [space for space in changes[name].split(",") if space != "none"]
            return [Ship(space[0], int(space[1:]), extra) for space in spaces]
        kept = (ship for ship in state.ships if ship.extra == extra)
        return [s._replace(row=mothership) if s.row == state.mothership else s for s in kept]

    ships = fleet("ships", False) + fleet("extra-ships", True)
    _require(len({ship.space for ship in ships}) == len(ships), "two ships share a space")
    _require(
        all(mothership <= ship.row <= len(board.sky) for ship in ships),
        f"every ship must be in a row from {mothership} to {len(board.sky)}",
    )
    excavator = changes.get("excavator", state.excavator)
    _require(
        board.steps.get(excavator, -1) >= board.steps[board.excavator_start],
        f"the excavator must be on its route, at {board.excavator_start} or beyond",
    )
    state = replace(
        move_excavator(state, excavator),
        energy=number("energy", state.energy, board.energy_max),
        research=number("research", state.research, len(board.research) - 1),
        damage=number("damage", state.damage, board.damage_limit - 1),
        extra_waiting=number("extra-waiting", state.extra_waiting, board.extra_ships),
        mothership=mothership,
        ships=tuple(sorted(ships)),
        validated=False,
    )
    _require(
        min(state.regular_waiting, state.reserve) >= 0,
        f"there are only {len(COLUMNS)} {board.ship_colours[0]} "
        f"and {board.extra_ships} {board.ship_colours[1]} ships",
    )
    ahead = [worker.space for worker in state.workers if not state.excavated(worker.space)]
    _require(
        len(ahead) <= 1 and excavator not in ahead,
        "the excavator needs a space of its own, with at most one worker ahead of it",
    )
    return next_round(state) if state.phase == "mothership" and not launch_count(state) else state
