"""Changes that several moves share, any of which can end the game."""

from dataclasses import replace

from companion.rules.state import State


def lose(state: State) -> State:
    return replace(state, status="lost", phase="over")


def advance_research(state: State, spaces: int) -> State:
    state = replace(state, research=state.research + spaces)
    if state.research == len(state.board.research):
        return replace(state, status="won", phase="over")
    return state


def take_damage(state: State) -> State:
    state = replace(state, damage=state.damage + 1)
    if state.damage >= state.board.damage_limit:
        return lose(state)
    if state.damage == 1 and state.board.ability == "roswell-breakthrough":
        return advance_research(state, 1)
    return state


def lower_mothership(state: State) -> State:
    """Takes in the ships of the new row, and carries along those on the drop points."""
    row = state.mothership + 1
    state = replace(
        state,
        mothership=row,
        ships=tuple(s._replace(row=max(s.row, row)) for s in state.ships if s.row != row),
        extra_waiting=state.extra_waiting + sum(s.extra for s in state.ships if s.row == row),
    )
    return lose(state) if state.board.sky[row - 1].action == "skull" else state
