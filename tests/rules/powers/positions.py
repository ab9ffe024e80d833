"""Positions for the powers' tests, set up with the words of a record."""

import pytest

from companion.rules import Illegal, legal_moves, parse_move, parse_record, play, replay

ADVANCED = {2: "advanced: 4", 3: "advanced: 1 2", 4: "advanced: 1 2 3; scenario: final-battle"}


def game(header, *moves):
    """The header's lines are parted by semicolons."""
    return replay(parse_record("\n".join(["edition: boxed", *header.split(";"), *moves])))


def after(state, *moves):
    for move in moves:
        state = play(state, parse_move(move)).after
    return state


def laid(header, position, *first):
    """The ships that the position does not name are out of the way, waiting."""
    state = game(header, *first)
    bare = "ships=none extra-ships=none" + " special-ship=none" * (state.board.special is not None)
    return after(state, f"adopt {bare} {position}")


def rooms(header, position, *first):
    return laid(header, f"phase=rooms {position}", *first)


def sky(state):
    """A white ship is marked w, and the orange one o."""
    return " ".join(ship.space + ("", "w", "o")[ship.kind] for ship in state.ships)


def dice(state):
    """Workers as b2=4, and robots as b2=4r, or as b2=4x if they are exhausted."""
    workers = [f"{space}={die.value}" for space, die in state.workers]
    robots = [f"{space}={value}{'rx'[exhausted]}" for space, value, exhausted in state.robots]
    return " ".join(sorted(workers + robots))


def tokens(state):
    return " ".join(spot + f"={number}" * bool(number) for spot, number in state.tokens)


def offered(state, start):
    return [line for line in map(str, legal_moves(state)) if line.startswith(start)]


def skies(state, start):
    """Each sky that a legal move with that start can leave."""
    return {sky(after(state, move)) for move in offered(state, start)}


def refusal(state, *moves):
    """The rule that the last move breaks."""
    state = after(state, *moves[:-1])
    with pytest.raises(Illegal) as refused:
        after(state, moves[-1])
    return refused.value.rule
