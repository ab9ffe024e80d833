"""What the camera saw. Plain data, so that the referee needs no OpenCV."""

from collections.abc import Mapping
from dataclasses import dataclass, field

COLOURS = ("white", "dark", "blue", "other")
TRACKS = ("research", "energy", "damage")
# The parts of the game, each of which the camera may or may not be able to read.
DICE, SHIP, EXTRA, EXCAVATOR, MOTHERSHIP = "dice", "ship", "extra", "excavator", "mothership"
SPECIAL = "special"  # a ship of a third colour
SHIPS = (SHIP, EXTRA, SPECIAL)
PARTS = (DICE, *SHIPS, *TRACKS, EXCAVATOR, MOTHERSHIP)
FEWEST_SPOTS = 20  # in sight, of over a hundred, or of the base's thirty
READABLE = 0.5  # the trust below which a part is left to the rules


@dataclass(frozen=True)
class Position:
    """What the rules say is on the board."""

    # By spot: a die's colour, or else the part that stands there.
    pieces: Mapping[str, str]
    mothership: int = 0
    waiting: int = 0  # ships on the mothership's body

    def place_of(self, part: str) -> str:
        """Where a marker or the excavator stands."""
        return next(spot.partition(":")[2] for spot, own in self.pieces.items() if own == part)


@dataclass(frozen=True)
class SeenDie:
    """`x` and `y` are the centre of the top face, in pixels."""

    x: float
    y: float
    width: float
    angle: float  # degrees, from 0 to 90
    presence: float  # the likelihood that this is a die at all
    values: tuple[float, ...]  # the likelihoods of 1 to 6
    colours: tuple[float, ...]  # the likelihoods of COLOURS
    identity: int = 0  # stays the same for as long as the die keeps its place, angle and value
    as_at_setup: bool = False  # its place looks just as it did in the set-up photo
    hidden: bool = False  # under a hand: this is how it was last seen

    @property
    def value(self) -> int:
        return self.values.index(max(self.values)) + 1

    @property
    def colour(self) -> str:
        return COLOURS[self.colours.index(max(self.colours))]

    @property
    def confidence(self) -> float:
        return self.presence * max(self.values)

    def to_json(self) -> dict[str, object]:
        return {
            "x": round(self.x, 1),
            "y": round(self.y, 1),
            "value": self.value,
            "colour": self.colour,
            "confidence": round(self.confidence, 4),
        }


@dataclass(frozen=True)
class SeenShip:
    presence: float
    extra: float  # the likelihood that it is not of the colour that began the game


@dataclass(frozen=True)
class Observation:
    """One moment of the table. A place that is hidden is left out of the mappings.

    A spot is an area and a place in it: "sky:c4", "base:e3", "mothership:2", "energy:5".
    """

    time: float
    # By spot: the likelihood that a ship, the excavator, the mothership or a marker is there.
    pieces: Mapping[str, float] = field(default_factory=dict)
    # By base space: its die, or None if it has none.
    dice: Mapping[str, SeenDie | None] = field(default_factory=dict)
    beside: tuple[SeenDie, ...] = ()
    moving: bool = False
    # By sky space with a ship: the likelihood that it is not of the colour that began the game.
    extra_ships: Mapping[str, float] = field(default_factory=dict)
    # On the mothership's body, or None if that is hidden. Its far end may be out of the picture.
    waiting: tuple[SeenShip, ...] | None = None
    # The PARTS that this camera cannot read: what is said of them above is worth nothing.
    unread: frozenset[str] = frozenset()
    # Those not yet seen to move. If one seems not to have moved, it may just be hard to see.
    unproven: frozenset[str] = frozenset()

    @property
    def shows_board(self) -> bool:
        """False while the view is blocked."""
        return len(self.pieces) >= FEWEST_SPOTS
