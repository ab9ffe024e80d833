"""The game as colours on one strip along the edge of the sky. Pure."""

import math
from dataclasses import dataclass

from companion.events import Game
from companion.rules import Outcome
from companion.rules.moves import Dismiss, Place, Roll, Six

Colour = tuple[int, int, int]
DARK: Colour = (0, 0, 0)
TRAIL: Colour = (0, 22, 40)
LANDING: Colour = (0, 200, 255)
CITY_HIT: Colour = (255, 0, 0)
RULING: Colour = (255, 120, 0)
MOTHERSHIP: Colour = (50, 0, 70)
VICTORY: Colour = (0, 110, 20)
DEFEAT: Colour = (50, 0, 0)
MOST_LEDS = 300
ROWS_A_SECOND = 8  # the pace of the spark that runs down a ship's trail


@dataclass(frozen=True)
class Strip:
    """`first` and `last` are the LEDs, counted from 0, beside the top and bottom sky rows.

    Left out, each row has one LED, after one for the mothership's start.
    """

    count: int = 18
    first: int = 1
    last: int | None = None
    brightness: float = 0.5

    def row_of(self, led: int, rows: int) -> int:
        last = self.first + rows - 1 if self.last is None else self.last
        return round(1 + (led - self.first) * (rows - 1) / (last - self.first or 1))

    def led_of(self, row: int, rows: int) -> int:
        last = self.first + rows - 1 if self.last is None else self.last
        led = round(self.first + (row - 1) * (last - self.first) / (rows - 1))
        return min(max(led, 0), self.count - 1)


def dim(colour: Colour, share: float) -> Colour:
    red, green, blue = (round(level * share) for level in colour)
    return red, green, blue


def latest_placement(game: Game) -> Outcome | None:
    """The placement whose ships are still being shown: a reroll does not put it out."""
    for outcome in reversed(game.outcomes):
        if not isinstance(outcome.move, Roll | Six | Dismiss):
            return outcome if isinstance(outcome.move, Place) else None
    return None


def row_colours(game: Game, seconds: float) -> dict[int, Colour]:
    """By sky row; the city is the row below the last. Later rows are the more important."""
    state, city = game.state, len(game.board.sky) + 1
    if state.phase == "over":
        return dict.fromkeys(range(city + 1), VICTORY if state.status == "won" else DEFEAT)
    if game.rulings:  # stripes that swap once a second, around the place at fault
        stripes = {row: dim(RULING, 0.2) for row in range(int(seconds) % 2, city + 1, 2)}
        spots = [spot.split(":") for spot in game.rulings[-1].spots]
        rows = [
            int(place.lstrip("abcde")) if area in ("sky", "mothership") else city
            for area, place in spots
        ]
        return stripes | dict.fromkeys(rows, RULING)
    placement = latest_placement(game)
    trails, landings = {state.mothership: MOTHERSHIP}, {}
    for ship, row, _, hits_city in placement.descents if placement else ():
        way = range(ship.row, min(row, city))
        spark = ship.row + int(seconds * ROWS_A_SECOND) % max(len(way), ROWS_A_SECOND)
        trail = dim(CITY_HIT, 0.15) if hits_city else TRAIL
        trails |= {passed: dim(trail, 2.5 if passed == spark else 1) for passed in way}
        throb = 0.7 + 0.3 * math.cos(seconds * 4 * math.pi)
        landings[min(row, city)] = dim(CITY_HIT, throb) if hits_city else LANDING
    return {row: colour for row, colour in trails.items() if row not in landings} | landings


def frame(game: Game | None, strip: Strip, seconds: float) -> list[Colour]:
    """Each LED's colour at full brightness. `seconds` only drives the animation."""
    if game is None:
        return [DARK] * strip.count
    rows, by_row = len(game.board.sky), row_colours(game, seconds)
    leds = [by_row.get(strip.row_of(led, rows), DARK) for led in range(strip.count)]
    for row, colour in by_row.items():  # on a sparse strip, a row may have no LED of its own
        leds[strip.led_of(row, rows)] = colour
    return leds


def walking_pattern(count: int, step: int) -> list[Colour]:
    """Red, green and blue first, then every tenth LED, and one that walks."""
    leds = [(40, 40, 40) if led % 10 == 0 else DARK for led in range(count)]
    leds[step % count] = LANDING
    return [(120, 0, 0), (0, 120, 0), (0, 0, 120), *leds[3:]][:count]
