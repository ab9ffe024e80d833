"""The language of light: a game as a colour for each row, column and LED. Pure.

Each signal has a place or a rhythm of its own as well as a colour, and none flashes more than
three times a second. LEGEND says what they mean.
"""

import math
from dataclasses import dataclass, field

from companion.events import Game
from companion.lights.strip import Strip, roles
from companion.rules import Outcome, State
from companion.rules.board import COLUMNS
from companion.rules.effects import ShipShot, WorkerPlaced
from companion.rules.engine import attempt
from companion.rules.legal import launches
from companion.rules.moves import Dismiss, Invoke, Place, Spawn, Use
from companion.rules.places import Spot

Colour = tuple[int, int, int]
DARK: Colour = (0, 0, 0)
TRAIL: Colour = (0, 22, 40)
LANDING: Colour = (0, 200, 255)
ARROW: Colour = (150, 255, 255)
CITY_HIT: Colour = (255, 0, 0)
TARGET: Colour = (255, 220, 0)
MOTHERSHIP: Colour = (50, 0, 70)
LAUNCH: Colour = (200, 0, 255)
REROLL: Colour = (160, 160, 160)
RULING: Colour = (255, 120, 0)
VICTORY: Colour = (0, 160, 30)
DEFEAT: Colour = (50, 0, 0)
GAUGE_COLOURS = {"energy": (70, 50, 0), "research": (0, 70, 20), "damage": (80, 0, 0)}
CYCLE, STEADY, WINK = 4.0, 1.5, 0.45  # seconds: a landing stays steady, then winks its column
ROWS_A_SECOND = 8  # the pace of the spark that runs down a ship's trail

LEGEND: list[tuple[Colour, str, str]] = [
    (TRAIL, "A faint trail, with a spark running down", "A ship's way down."),
    (LANDING, "A bright light that winks", "A ship lands here. One wink is column a, five are e."),
    (
        ARROW,
        "A landing that swells or fades before it winks",
        "An arrow shifts it: swelling is to the right, fading to the left. "
        "The winks give its new column.",
    ),
    (LANDING, "A landing under a dotted trail", "A preview or a hint. Nothing has been placed."),
    (CITY_HIT, "A throbbing light below the sky", "A ship hits the city."),
    (TARGET, "A short flash each second", "Your fighters can hit a ship in this row."),
    (MOTHERSHIP, "The highest light, dim and steady", "The mothership's row."),
    (
        LAUNCH,
        "Five steady lights below the mothership",
        "Columns a to e, from the top. Ships may launch in the bright ones.",
    ),
    (REROLL, "The mothership's light swaps with white", "Roll the unplaced dice again."),
    (
        RULING,
        "Stripes that swap",
        "A ruling. The bright light is its row, or the city for the base.",
    ),
    (VICTORY, "Waves running up", "You won."),
    (DEFEAT, "The whole sky dim and still", "You lost."),
    (
        GAUGE_COLOURS["energy"],
        "Three bars on the spare LEDs",
        "Energy, research and damage, in that order.",
    ),
]


@dataclass(frozen=True)
class Signals:
    rows: dict[int, Colour]  # the city is the row below the last; later ones are more important
    columns: dict[int, Colour] = field(default_factory=dict)

    def over(self, other: "Signals") -> "Signals":
        below = {row: colour for row, colour in other.rows.items() if row not in self.rows}
        return Signals(below | self.rows, other.columns | self.columns)


def dim(colour: Colour, share: float) -> Colour:
    red, green, blue = (int(level * share) for level in colour)
    return red, green, blue


def _descends(outcome: Outcome) -> bool:
    return isinstance(outcome.move, Place) or bool(outcome.descents)


def latest_descent(game: Game) -> Outcome | None:
    """The move whose descending ships are still being shown: a reroll does not put it out."""
    for outcome in reversed(game.outcomes):
        if not (outcome.beside_the_board or isinstance(outcome.move, Dismiss)):
            return outcome if _descends(outcome) else None
    return None


def _landing(column: int, shift: int, seconds: float) -> Colour:
    colour, phase = ARROW if shift else LANDING, seconds % CYCLE
    if phase < STEADY:
        return dim(colour, 1 - 0.55 * {1: 1 - phase / STEADY, -1: phase / STEADY, 0: 0}[shift])
    wink, part = divmod((phase - STEADY) / WINK, 1)
    return dim(colour, 0.4 if wink <= column and part < 0.5 else 1)


def _descents(outcome: Outcome, seconds: float, dotted: bool = False) -> Signals:
    city, trails, landings = len(outcome.before.board.sky) + 1, dict[int, Colour](), {}
    placed = (placed.worker.space.column for placed in outcome.of(WorkerPlaced))
    columns = {COLUMNS.index(column): dim(TRAIL, 2.5) for column in placed}
    for ship, row, last, hits_city in outcome.descents:
        way = range(ship.row, city if hits_city else row)
        start, end = COLUMNS.index(ship.column), COLUMNS.index(last.column)
        spark = ship.row + int(seconds * ROWS_A_SECOND) % ROWS_A_SECOND
        trail = dim(CITY_HIT, 0.15) if hits_city else TRAIL
        if dotted:
            trails |= dict.fromkeys(way[::2], trail)
        else:
            trails |= {passed: dim(trail, 2.5 if passed == spark else 1) for passed in way}
        throb = dim(CITY_HIT, 0.7 + 0.3 * math.cos(seconds * 4 * math.pi))
        landing = throb if hits_city else _landing(end, (end > start) - (end < start), seconds)
        landings[city if hits_city else last.row] = landing
        columns[end] = throb if hits_city else LANDING
    return Signals(landings, columns).over(Signals(trails))


def _targets(uses: list[Outcome], seconds: float) -> Signals:
    hit = {shot.ship for use in uses for shot in use.of(ShipShot)}
    colour = dim(TARGET, 1 if seconds % 1 < 0.25 else 0.15)
    return Signals({s.row: colour for s in hit}, {COLUMNS.index(s.column): colour for s in hit})


def _launch(state: State, allowed: set[str]) -> Signals:
    top = min(state.mothership + 1, len(state.board.sky) + 2 - len(COLUMNS))
    columns = {n: dim(LAUNCH, 1 if column in allowed else 0.06) for n, column in enumerate(COLUMNS)}
    return Signals({top + n: colour for n, colour in columns.items()}, columns)


def _ruling(spots: tuple[str, ...], city: int, seconds: float) -> Signals:
    stripes = {row: dim(RULING, 0.2) for row in range(int(seconds) % 2, city + 1, 2)}
    places = list(map(Spot, spots))
    rows = [city if spot.row is None else spot.row for spot in places]
    columns = [COLUMNS.index(space.column) for spot in places if (space := spot.sky or spot.space)]
    marks = Signals(dict.fromkeys(rows, RULING), dict.fromkeys(columns, RULING))
    return marks.over(Signals(stripes))


def _owed(game: Game, seconds: float) -> Signals:
    state, descent = game.state, latest_descent(game)
    descents = _descents(descent, seconds) if descent else Signals({})
    if state.phase == "mothership":
        launch = _launch(state, {column for order in launches(state) for column in order})
        return descents if descent and seconds < CYCLE else launch
    if state.phase == "dice":
        swap = state.roll_due and state.workers and seconds % 1 >= 0.5
        return Signals({state.mothership: REROLL} if swap else {}).over(descents)
    uses = (attempt(state, Use(r.spaces[0])) for r in state.board.rooms if "fighter" in r.effects)
    targets = _targets([use for use in uses if use], seconds)
    # The last die's ships have yet to be moved at first.
    return descents.over(targets) if seconds < CYCLE else targets.over(descents)


def signals(game: Game, seconds: float, preview: Outcome | None = None) -> Signals:
    """`seconds` is the time since the last move, and only drives the animation."""
    state, city = game.state, len(game.board.sky) + 1
    if state.status == "won":
        wave = (0.6 + 0.4 * math.cos(row + seconds * 2 * math.pi) for row in range(city + 1))
        return Signals({row: dim(VICTORY, share) for row, share in enumerate(wave)})
    if state.status == "lost":
        return Signals(dict.fromkeys(range(city + 1), DEFEAT))
    if game.rulings:
        return _ruling(game.rulings[-1].spots, city, seconds)
    match preview and preview.move:
        case _ if preview and _descends(preview):
            shown = _descents(preview, seconds, dotted=True)
        case Spawn(columns):
            shown = _launch(state, set(columns))
        case Use() | Invoke() if preview:
            shown = _targets([preview], seconds)
        case _:
            shown = _owed(game, seconds)
    return shown.over(Signals({state.mothership: MOTHERSHIP}))


def frame(
    game: Game | None, strip: Strip, seconds: float, preview: Outcome | None = None
) -> list[Colour]:
    """Each LED's colour at full brightness."""
    leds = [DARK] * strip.count
    if game is None:
        return leds
    board, shown = game.board, signals(game, seconds, preview)
    role = roles(strip, len(board.sky))
    for places, colours in ((role.rows, shown.rows), (role.columns, shown.columns)):
        for place, colour in colours.items() if places else ():
            own = [led for led, at in places.items() if round(at) == place]
            # On a sparse strip, a row may have no LED of its own.
            for led in own or [min((abs(at - place), led) for led, at in places.items())[1]]:
                leds[led] = colour
    ends = {
        "energy": board.energy_max,
        "research": len(board.research),
        "damage": board.damage_limit,
    }
    for gauge, bar in role.gauges.items():
        steps = min(len(bar), ends[gauge])  # a step to each LED, where there are enough
        filled = getattr(game.state, gauge) * steps / ends[gauge]
        for step, led in enumerate(bar[:steps]):
            leds[led] = dim(GAUGE_COLOURS[gauge], min(1, max(0.08, filled - step)))
    return leds


def walking_pattern(count: int, step: int) -> list[Colour]:
    """Red, green and blue first, then every tenth LED, and one that walks."""
    leds = [(40, 40, 40) if led % 10 == 0 else DARK for led in range(count)]
    leds[step % count] = LANDING
    return [(120, 0, 0), (0, 120, 0), (0, 0, 120), *leds[3:]][:count]
