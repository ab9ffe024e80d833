"""How the LEDs lie on the table, and so what each one stands for. Pure."""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations, groupby
from typing import Literal

from companion.rules.board import COLUMNS

MOST_LEDS = 300
USB_MILLIAMPS = 400  # of a port's 500, leaving the rest for the board
GAUGES = ("energy", "research", "damage")
SHORTEST_GAUGE = 4  # LEDs, with the dark one before it; fewer would not look like a bar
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
    on_the_left: set[int] = field(default_factory=set)  # of the sky; only the camera can tell
    columns: dict[int, float] = field(default_factory=dict)
    gauges: dict[str, list[int]] = field(default_factory=dict)

    def taken(self) -> set[int]:
        return {*self.rows, *self.columns}.union(*self.gauges.values())


def _steps(run: Run, rows: int) -> int:
    return rows - 1 if run.along == "sky" else LAST_COLUMN


def _last(run: Run, rows: int) -> int:
    return run.first + _steps(run, rows) if run.last is None else run.last


def _leds_of(run: Run, rows: int, count: int) -> list[int]:
    """Gives a run's LEDs from its first to its last, as far as the strip has them."""
    last = _last(run, rows)
    way = 1 if last >= run.first else -1
    return [led for led in range(run.first, last + way, way) if led < count]


def _roles_from_runs(strip: Strip, rows: int) -> Roles:
    found = Roles()
    beyond: dict[int, float] = {}  # Just past a run along the sky lie the mothership and the city.
    for run in strip.runs:
        own = _leds_of(run, rows, strip.count)
        steps, span = _steps(run, rows), _last(run, rows) - run.first or 1
        at = [(led - run.first) * steps / span for led in range(strip.count)]
        if run.along == "sky":
            found.rows.update({led: at[led] + 1 for led in own})
            beyond |= {led: row + 1 for led, row in enumerate(at) if -1.5 < row < rows + 0.5}
        elif run.along == "columns":
            found.columns.update({led: at[led] for led in own})
        else:
            found.gauges[run.along] = own
    taken = found.taken()
    found.rows.update({led: row for led, row in beyond.items() if led not in taken})
    return found


def _roles_from_places(strip: Strip, rows: int) -> Roles:
    found = Roles()
    for led, place in enumerate(strip.places):
        if place is None:
            continue
        x, y = place
        if -0.5 < y < rows + 1.5:
            found.rows[led] = y
            if x < LAST_COLUMN / 2:
                found.on_the_left.add(led)
        elif -0.5 < x < LAST_COLUMN + 0.5:
            found.columns[led] = x
    return found


@lru_cache(maxsize=8)
def roles(strip: Strip, rows: int) -> Roles:
    """Gives each LED its role. The spare ones are shared among the gauges that have no run."""
    found = _roles_from_places(strip, rows) if strip.places else _roles_from_runs(strip, rows)
    taken = found.taken()
    spare = [led for led in range(strip.count) if led not in taken]
    wanting = [gauge for gauge in GAUGES if gauge not in found.gauges]
    if wanting and (each := len(spare) // len(wanting)) >= SHORTEST_GAUGE:
        for index, gauge in enumerate(wanting):  # a dark LED parts each from the one before
            found.gauges[gauge] = spare[index * each + 1 : (index + 1) * each]
    return found


def _listed(noun: str, numbers: set[int]) -> str:
    """Gives words such as "rows 2 and 5 to 9"."""
    stretches = []
    for _, group in groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in group)
        stretches.append(f"{first} to {rest[-1]}" if rest else str(first))
    *others, last = stretches
    words = f"{', '.join(others)} and {last}" if others else last
    return f"{noun}{'s' if len(numbers) > 1 else ''} {words}"


def flaws(strip: Strip, rows: int) -> list[str]:
    """Says where the way that the LEDs lie makes the lights unclear."""
    found = []
    if not strip.places:
        leds = [set(_leds_of(run, rows, strip.count)) for run in strip.runs]
        for one, other in combinations(range(len(leds)), 2):
            if shared := leds[one] & leds[other]:
                found.append(
                    f"Runs {one + 1} and {other + 1} overlap at {_listed('LED', shared)}, "
                    "where one will hide the other."
                )
    lit = {round(row) for row in roles(strip, rows).rows.values()}
    if not lit:
        found.append("No LED lies beside the sky, so the strip cannot show where ships land.")
    elif unlit := set(range(1, rows + 1)) - lit:
        found.append(
            f"No LED lies beside {_listed('row', unlit)} of the sky. "
            "A landing there lights the nearest LED, which is beside another row."
        )
    return found
