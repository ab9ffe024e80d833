"""The pieces of the simulated table."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from companion.rules import Board
from companion.rules.moves import Die
from companion.simulator.art import Ink, ink, star
from companion.simulator.plan import Array, point

SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
ROUNDED = (
    np.array(
        [
            (x, y)
            for x, y in ((-4, -5), (4, -5), (5, -4), (5, 4), (4, 5), (-4, 5), (-5, 4), (-5, -4))
        ]
    )
    / 10
)
DISC = star(8, 0.5, 0.5)
PIPS = {
    1: [(0, 0)],
    2: [(-1, -1), (1, 1)],
    3: [(-1, -1), (0, 0), (1, 1)],
    4: [(-1, -1), (1, 1), (-1, 1), (1, -1)],
    5: [(-1, -1), (1, 1), (-1, 1), (1, -1), (0, 0)],
    6: [(-1, -1), (1, 1), (-1, 1), (1, -1), (-1, 0), (1, 0)],
}
CLOUDY, TINTING = (0.15, 0.5), (0.6, 0.78)  # ranges of how much print shows through plastic
BESIDE, WAITING = "beside", "waiting"
SHIPS = ("ship", "extra", "special")  # in the order of the rules' kinds


@dataclass(eq=False)
class Piece:
    kind: str  # g, w, robot, one of SHIPS, excavator, or a track's name
    outline: Array
    height: float
    body: Ink
    pips: Ink = ()
    value: int = 0
    place: str = BESIDE  # or a space, a place on a track, or WAITING
    at: Array = field(default_factory=lambda: point(0, 0))
    angle: float = 0.0
    clear: float = 0.0  # the share of the print beneath that shows through

    @property
    def face(self) -> Die:
        return Die(self.kind, self.value)


def make_pieces(rng: Generator, board: Board, tinting: bool = False) -> list[Piece]:
    """With `tinting`, the box's ships and markers are clear enough to mostly dye the print."""
    die, white = rng.uniform(0.68, 0.78), ink(45, rng.uniform(0, 0.12), rng.uniform(0.86, 0.96))
    dark = ink(220, 0.1, rng.uniform(0.08, 0.16) if board.cards else rng.uniform(0.3, 0.45))
    black, pale = (25, 25, 25), not board.cards and rng.random() < 0.4
    dice = [("g", ink(220, 0.08, rng.uniform(0.5, 0.6)), black) if pale else ("g", dark, white)] * 3
    dice += [("w", white, black)] * 2
    dice += [("robot", ink(rng.uniform(205, 225), 0.85, 0.75), white)] * 2
    pieces = [
        Piece(kind, ROUNDED * die, die, body, pips, int(rng.integers(1, 7)))
        for kind, body, pips in dice
    ]
    cube = SQUARE * rng.uniform(0.48, 0.56)
    hull = cube if board.cards else star(int(rng.integers(3, 6)), 0.42, 0.27)
    regular = ink((130 if board.cards else 285) + rng.uniform(-15, 15), 0.75, rng.uniform(0.6, 0.8))
    extra = ink(0, 0.85, 0.8) if board.cards else white
    clear = 0.0 if board.cards else rng.uniform(*(TINTING if tinting else CLOUDY))
    pieces += [Piece("ship", hull, 0.4, regular, clear=clear) for _ in range(5)]
    pieces += [Piece("extra", hull, 0.4, extra, clear=clear) for _ in range(board.extra_ships)]
    if board.special is not None:
        pieces.append(Piece("special", hull, 0.4, ink(30, 0.9, 0.95), clear=clear))
    plain = board.cards and rng.random() < 0.5
    for kind, hue in (("excavator", 28), ("research", 125), ("energy", 52), ("damage", 355)):
        outline = (
            cube if board.cards else SQUARE * (0.7, 0.45) if kind == "excavator" else DISC * 0.56
        )
        body = white if plain else ink(hue, 0.85, 0.88)
        wooden = kind == "excavator"
        pieces.append(Piece(kind, outline, 0.35, body, clear=0.0 if wooden else clear))
    return pieces
