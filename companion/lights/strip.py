"""How the LEDs lie on the table, and so what each one stands for. Pure."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from companion.rules.board import COLUMNS

MOST_LEDS = 300
USB_MILLIAMPS = 400  # of a port's 500, leaving the rest for the board
GAUGES = ("energy", "research", "damage")
LAST_COLUMN = len(COLUMNS) - 1


@dataclass(frozen=True)
class Run:
    """LEDs count from 0, and either end may be the higher.

    Along the sky, `first` and `last` lie beside its top and bottom rows; with no `last`, each row
    has one LED. Across the columns they lie at a and e, and a gauge fills from `first`.
    """

    along: Literal["sky", "columns", "energy", "research", "damage"] = "sky"
    first: int = 1
    last: int | None = None

    @property
    def end(self) -> int:
        """The highest LED that is marked."""
        return max(self.first, self.last or 0)


@dataclass(frozen=True)
class Strip:
    count: int = 18
    runs: tuple[Run, ...] = (Run(),)
    brightness: float = 0.5
    milliamps: int = USB_MILLIAMPS
    # As the camera found them: each LED's column and sky row, as numbers. They replace `runs`.
    places: tuple[tuple[float, float] | None, ...] = ()


@dataclass(frozen=True)
class Roles:
    rows: dict[int, float] = field(default_factory=dict)  # by LED; the city is below the last row
    on_the_left: set[int] = field(default_factory=set)  # of those; only the camera can tell
    columns: dict[int, float] = field(default_factory=dict)
    gauges: dict[str, list[int]] = field(default_factory=dict)


def _marked(strip: Strip, rows: int) -> Roles:
    found, beyond = Roles(), dict[int, float]()
    for run in strip.runs:
        steps = rows - 1 if run.along == "sky" else LAST_COLUMN
        last = run.first + steps if run.last is None else run.last
        way = 1 if last >= run.first else -1
        own = [led for led in range(run.first, last + way, way) if led < strip.count]
        at = [(led - run.first) * steps / (last - run.first or 1) for led in range(strip.count)]
        if run.along == "sky":
            found.rows.update({led: at[led] + 1 for led in own})
            beyond |= {led: row + 1 for led, row in enumerate(at) if -1.5 < row < rows + 0.5}
        elif run.along == "columns":
            found.columns.update({led: at[led] for led in own})
        else:
            found.gauges[run.along] = own
    taken = found.rows.keys() | found.columns.keys() | set().union(*found.gauges.values())
    found.rows.update({led: row for led, row in beyond.items() if led not in taken})
    return found


def _found(strip: Strip, rows: int) -> Roles:
    found = Roles()
    for led, (x, y) in ((led, place) for led, place in enumerate(strip.places) if place):
        if -0.5 < y < rows + 1.5:
            found.rows[led] = y
            if x < LAST_COLUMN / 2:
                found.on_the_left.add(led)
        elif -0.5 < x < LAST_COLUMN + 0.5:
            found.columns[led] = x
    return found


@lru_cache(maxsize=8)
def roles(strip: Strip, rows: int) -> Roles:
    """The LEDs that have no other work are shared out among the gauges that have none."""
    found = (_found if strip.places else _marked)(strip, rows)
    taken = found.rows.keys() | found.columns.keys() | set().union(*found.gauges.values())
    spare = [led for led in range(strip.count) if led not in taken]
    wanting = [gauge for gauge in GAUGES if gauge not in found.gauges]
    if wanting and (each := len(spare) // len(wanting)) >= 4:
        for index, gauge in enumerate(wanting):  # a dark LED parts each from the one before
            found.gauges[gauge] = spare[index * each + 1 : (index + 1) * each]
    return found
