"""What the camera makes of one site, and how much that counts against each label it could have."""

import math
from dataclasses import dataclass, field

from companion.referee.costs import COSTS, Cost
from companion.referee.layout import EMPTY, ROBOT, Site, is_die, is_worker
from companion.referee.timing import NEVER
from companion.rules.moves import GREY, WHITE, Die
from vision.observation import COLOURS, SeenDie

COLOUR_INDEX = {
    WHITE: COLOURS.index("white"),
    GREY: COLOURS.index("dark"),
    ROBOT: COLOURS.index("blue"),
}
UNDECIDED = 0.2  # a reading with a lower cost says nothing either way
FAINT = 1.0  # a lower cost is hardly a sight of anything
PLAIN = 2.2  # a lower cost is a doubtful reading: under 90% sure
TINY = 1e-9  # keeps a likelihood of 0 out of the logarithm


def log_ratio(likelier: float, other: float) -> float:
    return math.log((likelier + TINY) / (other + TINY))


def log_odds(likelihood: float) -> float:
    return log_ratio(likelihood, 1 - likelihood)


def worker_face(seen: SeenDie) -> Die:
    grey = seen.colours[COLOUR_INDEX[GREY]] >= seen.colours[COLOUR_INDEX[WHITE]]
    return Die(GREY if grey else WHITE, seen.value)


def misreading(seen: SeenDie, die: Die) -> float:
    """The cost of that die being read so. One of unknown value is judged by its colour."""
    colours = [seen.colours[index] for index in COLOUR_INDEX.values()]
    cost = log_ratio(max(colours), seen.colours[COLOUR_INDEX[die.colour]])
    if die.value:
        cost += log_ratio(max(seen.values), seen.values[die.value - 1])
    return min(cost, COSTS[Cost.MISREAD_DIE])


@dataclass(eq=False, slots=True)
class Reading:
    """It lasts for as long as the site's likeliest label stays the same, hidden or not."""

    site: Site
    label: str
    since: float  # when it was first seen so
    before: float = NEVER  # when the site was last seen otherwise
    seen_at: float = NEVER
    visible: bool = True
    exposure: float = 0.0  # seconds in sight that no hypothesis has been charged for yet
    odds: float = 0.0  # the log odds that something stands there
    die: SeenDie | None = None
    places: dict[str, float] = field(default_factory=dict)  # a marker's cost at each other place

    def shows(self, label: str) -> bool:
        """Whether the right kind of piece is there. A worker's value is judged by `against`."""
        return self.label == label or (is_worker(self.label) and is_worker(label))

    def against(self, label: str) -> tuple[Cost, float]:
        """What kind of error the camera has made if the site has that label, and its cost."""
        if self.places:
            kind, cost = Cost.WRONG_MARKER, self.places.get(label, math.inf)
        elif self.die and is_die(label):
            kind, cost = Cost.MISREAD_DIE, misreading(self.die, Die(label[0], int(label[1])))
        elif self.die:
            kind, cost = Cost.STRAY_DIE, self.odds
        elif self.label == EMPTY:
            kind, cost = Cost.MISSING_DIE if is_die(label) else Cost.MISSING_PIECE, -self.odds
        elif is_die(label):
            kind, cost = Cost.UNREAD_DIE, math.inf
        else:
            kind, cost = Cost.STRAY_PIECE, self.odds
        return kind, 0.0 if label == self.label else min(cost, COSTS[kind])
