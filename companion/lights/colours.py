"""Turning a game into a colour for each row, column and LED. No device is touched here.

Each signal has a place or a rhythm of its own as well as a colour, and none flashes more than
three times a second. LEGEND says what they mean.
"""

import math
from dataclasses import dataclass, field, replace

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
SHIFT = 1.5  # seconds in which the light acts out an arrow
LAST_DESCENT = 4.0  # seconds for which the last descent hides what is due next
ROWS_A_SECOND = 8  # the pace of the spark that runs down a ship's trail

LEGEND: list[tuple[Colour, str, str]] = [
    (TRAIL, "A faint trail, with a spark running down", "A ship's way down."),
    (LANDING, "A bright, steady light", "A ship lands here, in the column of your die."),
    (
        ARROW,
        "A landing that moves sideways",
        "An arrow shifts it. It swells on the side that the ship goes to, and fades on the other.",
    ),
    (LANDING, "A landing under a dotted trail", "A preview or a hint. Nothing has been placed."),
    (CITY_HIT, "A throbbing light below the sky", "A ship hits the city."),
    (TARGET, "A short flash each second", "Your fighters can hit a ship in this row."),
    (MOTHERSHIP, "The highest light, dim and steady", "The mothership's row."),
    (
        LAUNCH,
        "Five steady lights below the mothership",
        "Columns A to E, from the top. Ships may launch in the bright ones.",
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
    left: dict[int, Colour] = field(default_factory=dict)  # rows that differ left of the sky
    means: str = ""  # what the brightest light says; a small phone has room for 24 letters

    def over(self, other: "Signals") -> "Signals":
        """Gives both together. Where they light the same place, this one shows."""

        def uncovered(rows: dict[int, Colour]) -> dict[int, Colour]:
            return {row: shown for row, shown in rows.items() if row not in self.rows}

        return Signals(
            uncovered(other.rows) | self.rows,
            other.columns | self.columns,
            uncovered(other.left) | self.left,
            self.means or other.means,
        )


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


def _landing(row: int, start: str, end: str, seconds: float) -> Signals:
    """Lights a ship's landing. If an arrow shifts the ship, the light acts out that shift."""
    first, last = COLUMNS.index(start), COLUMNS.index(end)
    if first == last:
        return Signals({row: LANDING}, {last: LANDING}, means="a ship lands on blue")
    done = min(1, 1.5 * (seconds / SHIFT % 1))  # it rests a while where it arrives
    ahead, behind = dim(ARROW, 0.45 + 0.55 * done), dim(ARROW, 1 - 0.55 * done)
    right, left = (ahead, behind) if last > first else (behind, ahead)
    columns = {last: dim(ARROW, 0.2)} | {round(first + (last - first) * done): ARROW}
    return Signals({row: right}, columns, {row: left}, "a ship lands and shifts")


def _descents(outcome: Outcome, seconds: float, dotted: bool = False) -> Signals:
    city, trails, landings = len(outcome.before.board.sky) + 1, dict[int, Colour](), Signals({})
    placed = (placed.worker.space.column for placed in outcome.of(WorkerPlaced))
    columns = {COLUMNS.index(column): dim(TRAIL, 2.5) for column in placed}
    for ship, row, last, hits_city in outcome.descents:
        way = range(ship.row, city if hits_city else row)
        spark = ship.row + int(seconds * ROWS_A_SECOND) % ROWS_A_SECOND
        trail = dim(CITY_HIT, 0.15) if hits_city else TRAIL
        if dotted:
            trails |= dict.fromkeys(way[::2], trail)
        else:
            trails |= {passed: dim(trail, 2.5 if passed == spark else 1) for passed in way}
        if hits_city:
            throb = dim(CITY_HIT, 0.7 + 0.3 * math.cos(seconds * 4 * math.pi))
            column = {COLUMNS.index(last.column): throb}
            landings = Signals({city: throb}, column, means="a ship hits the city").over(landings)
        else:
            landings = _landing(last.row, ship.column, last.column, seconds).over(landings)
    return landings.over(Signals(trails, columns))


def _targets(uses: list[Outcome], seconds: float) -> Signals:
    hit = {shot.ship for use in uses for shot in use.of(ShipShot)}
    colour = dim(TARGET, 1 if seconds % 1 < 0.25 else 0.15)
    return Signals(
        {ship.row: colour for ship in hit},
        {COLUMNS.index(ship.column): colour for ship in hit},
        means="yellow rows can be shot" if hit else "",
    )


def _launch(state: State, allowed: set[str]) -> Signals:
    top = min(state.mothership + 1, len(state.board.sky) + 2 - len(COLUMNS))
    columns = {n: dim(LAUNCH, 1 if column in allowed else 0.06) for n, column in enumerate(COLUMNS)}
    rows = {top + n: colour for n, colour in columns.items()}
    return Signals(rows, columns, means="launch columns, A to E")


def _ruling(spots: tuple[str, ...], city: int, seconds: float) -> Signals:
    stripes = {row: dim(RULING, 0.2) for row in range(int(seconds) % 2, city + 1, 2)}
    places = list(map(Spot, spots))
    rows = [city if spot.row is None else spot.row for spot in places]
    columns = [COLUMNS.index(space.column) for spot in places if (space := spot.sky or spot.space)]
    marks = Signals(dict.fromkeys(rows, RULING), dict.fromkeys(columns, RULING))
    return marks.over(Signals(stripes, means="a ruling, at the brightest light"))


def _due_next(game: Game, seconds: float) -> Signals:
    """Shows what the player has to do now: move ships, reroll, shoot or launch."""
    state, descent = game.state, latest_descent(game)
    descents = _descents(descent, seconds) if descent else Signals({})
    if state.phase == "mothership":
        launch = _launch(state, {column for order in launches(state) for column in order})
        return descents if descent and seconds < LAST_DESCENT else launch
    if state.phase == "dice":
        if not (state.roll_due and state.workers):
            return descents
        reroll = Signals({state.mothership: REROLL} if seconds % 1 >= 0.5 else {})
        return replace(reroll.over(descents), means=descents.means or "white asks for a reroll")
    uses = (attempt(state, Use(r.spaces[0])) for r in state.board.rooms if "fighter" in r.effects)
    targets = _targets([use for use in uses if use], seconds)
    # At first the descents go on top, since the last die's ships have yet to be moved.
    return descents.over(targets) if seconds < LAST_DESCENT else targets.over(descents)


def signals(game: Game, seconds: float, preview: Outcome | None = None) -> Signals:
    """Gives what the strip should say. `seconds` since the last move drive only the animation."""
    state, city = game.state, len(game.board.sky) + 1
    if state.status == "won":
        wave = (0.6 + 0.4 * math.cos(row + seconds * 2 * math.pi) for row in range(city + 1))
        return Signals(
            {row: dim(VICTORY, share) for row, share in enumerate(wave)}, means="you won"
        )
    if state.status == "lost":
        return Signals(dict.fromkeys(range(city + 1), DEFEAT), means="you lost")
    if game.rulings:
        return _ruling(game.rulings[-1].spots, city, seconds)
    if preview and _descends(preview):
        shown = _descents(preview, seconds, dotted=True)
    elif preview and isinstance(preview.move, Spawn):
        shown = _launch(state, set(preview.move.columns))
    elif preview and isinstance(preview.move, Use | Invoke):
        shown = _targets([preview], seconds)
    else:
        shown = _due_next(game, seconds)
    return shown.over(Signals({state.mothership: MOTHERSHIP}, means="purple is the mothership"))


def frame(
    game: Game | None, strip: Strip, seconds: float, preview: Outcome | None = None
) -> list[Colour]:
    """Gives each LED's colour at full brightness."""
    if game is None:
        return [DARK] * strip.count
    return paint(signals(game, seconds, preview), game, strip)


def _leds_at(place: int, places: dict[int, float]) -> list[int]:
    """Gives the LEDs beside a row or column. On a sparse strip, the nearest one stands in."""
    own = [led for led, at in places.items() if round(at) == place]
    if own or not places:
        return own
    return [min(places, key=lambda led: (abs(places[led] - place), led))]


def paint(shown: Signals, game: Game, strip: Strip) -> list[Colour]:
    """Gives each LED's colour for these signals, with the game's tracks on the spare LEDs."""
    leds, board = [DARK] * strip.count, game.board
    role = roles(strip, len(board.sky))
    for places, colours in ((role.rows, shown.rows), (role.columns, shown.columns)):
        for place, colour in colours.items():
            for led in _leds_at(place, places):
                leds[led] = shown.left.get(place, colour) if led in role.on_the_left else colour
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
