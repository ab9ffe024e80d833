"""Our own art for the simulated table, in colours drawn from a seed."""

import colorsys
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.rules.board import COLUMNS
from companion.simulator.plan import MIDDLE, RIM, Array, Plan, point, rotation

UNIT = 48  # pixels to a space in the art
Ink = tuple[float, ...]
PAPER: Ink = (225, 228, 230)
PORTAL_HUES = {"P": 320, "B": 195}
ROOM_HUES = {"aa": 200, "energy": 50, "fighter": 10, "research": 150, "robot": 230, "command": 300}


def ink(hue: float, saturation: float, value: float) -> Ink:
    return tuple(255 * part for part in colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def mottle(rng: Generator, size: tuple[int, int], across: int, down: int) -> Array:
    coarse = rng.standard_normal((down, across), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)[..., None]


@dataclass
class Tile:
    corner: Array
    size: Array
    picture: Array
    slip: Array  # how far it lies from its place in the plan
    turn: float = 0.0  # about its middle, in radians

    def lying(self, at: Array) -> Array:
        """Where a point of the plan really lies, if it is on this tile."""
        middle = self.corner + self.size / 2
        return np.asarray((at - middle) @ rotation(self.turn).T + middle + self.slip)

    def holds(self, at: Array) -> bool:
        return bool((at >= self.corner).all() and (at <= self.corner + self.size).all())

    def pixel(self, at: Array) -> tuple[int, int]:
        x, y = (at - self.corner) * UNIT
        return round(x), round(y)

    def write(self, text: str, at: Array, tall: float, colour: Ink) -> None:
        font, scale = cv2.FONT_HERSHEY_DUPLEX, tall * UNIT / 24
        width, height = cv2.getTextSize(text, font, scale, 2)[0]
        x, y = self.pixel(at)
        cv2.putText(
            self.picture,
            text,
            (x - width // 2, y + height // 2),
            font,
            scale,
            colour,
            2,
            cv2.LINE_AA,
        )

    def shape(self, at: Array, outline: Array, colour: Ink, weight: int = -1) -> None:
        corners = np.array([self.pixel(at + corner) for corner in outline], np.int32)
        cv2.drawContours(self.picture, [corners], 0, colour, weight, cv2.LINE_AA)

    def panel(self, first: Array, last: Array, half: float, colour: Ink, weight: int = -1) -> None:
        ends = np.minimum(first, last) - half, np.maximum(first, last) + half
        cv2.rectangle(self.picture, self.pixel(ends[0]), self.pixel(ends[1]), colour, weight)

    def disc(self, at: Array, radius: float, colour: Ink, weight: int = -1) -> None:
        cv2.circle(self.picture, self.pixel(at), round(radius * UNIT), colour, weight, cv2.LINE_AA)


def star(points: int, outer: float, inner: float) -> Array:
    turns = np.arange(2 * points) * np.pi / points
    return np.asarray(
        np.c_[np.sin(turns), -np.cos(turns)] * np.resize([outer, inner], 2 * points)[:, None]
    )


def _tile(rng: Generator, corner: Array, far: Array, top: Ink, bottom: Ink) -> Tile:
    width, height = ((far - corner) * UNIT).round().astype(int).tolist()
    fade = np.linspace(top, bottom, height, dtype=np.float32)[:, None]
    grain = mottle(rng, (width, height), 7, 5) * 0.1 + mottle(rng, (width, height), 60, 40) * 0.04
    picture = np.clip(fade * (1 + grain), 0, 255).astype(np.uint8)
    cv2.rectangle(picture, (0, 0), (width - 1, height - 1), (25, 22, 20), 1)
    return Tile(corner, far - corner, picture, rng.normal(0, 0.025, 2))


def _across(plan: Plan, top: float, bottom: float) -> tuple[Array, Array]:
    return point(MIDDLE - plan.half_width, top), point(MIDDLE + plan.half_width, bottom)


def _sky_tile(rng: Generator, plan: Plan, rows: range, hue: float, ruled: bool) -> Tile:
    def air(row: int) -> Ink:
        return ink(hue - row * 3, 0.75 - row * 0.025, 0.2 + row * 0.033)

    step = plan.sizes.row
    corners = _across(plan, (rows[0] - 0.5) * step, (rows[-1] + 0.5) * step)
    tile = _tile(rng, *corners, air(rows[0]), air(rows[-1] + 1))
    for _ in range(0 if ruled else 6):  # far-off aircraft and their trails
        at = rng.uniform(*corners)
        trail = np.array([(0, 0), rng.normal(0, 0.35, 2)])
        tile.shape(at, trail, air(rows[0] + 9), 1)
        tile.shape(at, star(3, 0.11, 0.05), air(rows[0] - 3))
    for row in rows:
        printed = plan.board.sky[row - 1]
        for column in COLUMNS:
            at, symbol = plan.sky(f"{column}{row}"), printed.symbols[column]
            if ruled:
                tile.panel(at, at, 0.46 * min(1, step), air(row + 4), 1)
            if symbol[-1].isdigit():
                tile.shape(at, star(8, 0.36, 0.24), ink(38 if symbol.isdigit() else 0, 0.85, 0.95))
                tile.write(symbol[-1], at, 0.32, (30, 30, 60))
            elif symbol in PORTAL_HUES:
                for radius in (0.16, 0.32):
                    tile.disc(at, radius, ink(PORTAL_HUES[symbol], 0.6, 0.95), 2)
            elif symbol == "M":
                cv2.ellipse(tile.picture, tile.pixel(at), (16, 7), 0, 0, 360, PAPER, 2, cv2.LINE_AA)
                cv2.ellipse(
                    tile.picture, tile.pixel(at), (8, 12), 0, 180, 360, PAPER, 2, cv2.LINE_AA
                )
            elif symbol in "<>":
                arrow = np.array([(0.3, 0), (-0.2, -0.24), (-0.08, 0), (-0.2, 0.24)])
                tile.shape(at, arrow * (1 if symbol == ">" else -1), ink(hue + 140, 0.5, 0.95))
        if printed.action != "none":
            sign = {"skull": "XX", "ships": "S+"}.get(
                printed.action, printed.action[0].upper() + "-"
            )
            tile.write(
                sign + str(printed.amount or ""),
                plan.sky_at(MIDDLE + plan.half_width - RIM, row),
                0.24,
                PAPER,
            )
    return tile


def _base_tile(rng: Generator, plan: Plan, rows: range, earth: Ink, roughness: float) -> Tile:
    span = (plan.base_top, plan.seam) if rows[0] == 1 else (plan.seam, plan.bottom)
    tile = _tile(rng, *_across(plan, *span), earth, earth)
    rocks = 1 + mottle(rng, tile.picture.shape[1::-1], 45, 25) * roughness
    tile.picture = np.clip(tile.picture * rocks, 0, 255).astype(np.uint8)
    half = 0.43 * min(plan.sizes.base_column, plan.sizes.base_row)
    route = [plan.base(space) for space in plan.board.route]
    cv2.polylines(
        tile.picture, [np.array([tile.pixel(at) for at in route])], False, (30, 30, 34), 18
    )
    for room in plan.board.rooms:
        first, last = plan.base(room.spaces[0]), plan.base(room.spaces[-1])
        hue, middle = ROOM_HUES[room.effects[0]], (first + last) / 2
        tile.panel(first, last, half, ink(hue, 0.25, 0.7))
        tile.panel(first, last, half, ink(hue, 0.85, 0.9), 3)
        label = "".join(effect[:3] for effect in room.effects).upper()
        tile.write(label, middle - point(0, 0.13), 0.2, (30, 30, 30))
        if "aa" not in room.effects:
            tile.write(
                f"{room.modifier:+} ${room.cost}", middle + point(0, 0.19), 0.15, (30, 30, 30)
            )
    return tile


def _city_tile(rng: Generator, plan: Plan, hue: float) -> Tile:
    corners = _across(plan, plan.city_top, plan.base_top)
    tile = _tile(rng, *corners, ink(hue - 50, 0.35, 0.75), ink(hue - 190, 0.6, 0.85))
    for x in np.arange(-0.1, 5, 0.42):
        roof = point(x, plan.base_top - rng.uniform(0.5, 1.4))
        tile.panel(roof, point(x, plan.base_top), 0.18, ink(hue, 0.4, rng.uniform(0.12, 0.3)))
    tile.write(plan.board.title.split(",")[0].upper(), point(2.4, plan.base_top - 0.3), 0.26, PAPER)
    return tile


def mothership_tile(rng: Generator, plan: Plan, hue: float, ships: Ink) -> Tile:
    hull, top = ink(hue + 60, 0.3, rng.uniform(0.12, 0.4)), plan.mothership_top
    tile = _tile(rng, point(-0.5, top), point(4.5, plan.sizes.row / 2), hull, hull)
    middle, trim = point(MIDDLE, top / 2 - 0.2), ink(hue + 200, 0.6, 0.85)
    reach = point(2.3, -top / 2 - 0.5)
    for share in (1.0, 0.7, 0.35):
        axes = (reach * share * UNIT).astype(int).tolist()
        cv2.ellipse(tile.picture, tile.pixel(middle), axes, 0, 0, 360, trim, 2, cv2.LINE_AA)
    for port in star(7, 0.85, 0.85) * reach:
        tile.shape(middle + port, star(2, 0.1, 0.1), PAPER)
    filled = not plan.board.cards and rng.random() < 0.6
    for column in range(len(COLUMNS)):
        if filled:
            tile.disc(point(column, 0), 0.35, tuple(level * 0.85 for level in ships))
            tile.disc(point(column, 0), 0.35, PAPER, 1)
        else:
            tile.shape(point(column, 0), star(3, 0.3, 0.3), ships, 2)
    return tile


def _print_track(rng: Generator, plan: Plan, tiles: list[Tile], name: str, round_: bool) -> None:
    colour, end = ink(ROOM_HUES.get(name, 0), 0.7, 0.95), plan.track_ends[name]
    radius = min(0.33, plan.track_step(name) * 0.44)
    fill = ink(ROOM_HUES.get(name, 0), 0.8, rng.uniform(0.55, 0.8))
    numbered = name != "damage" or rng.random() < 0.5
    for place in range(end + 1):
        at = plan.track(name, place)
        label = plan.board.research[place - 1] if name == "research" and place else place
        text = "X" if name == "damage" and place == end else str(label) * numbered
        for tile in tiles:
            if round_:
                tile.disc(at, radius, fill)
                tile.disc(at, radius, colour, 1)
            else:
                tile.panel(at, at, radius * 0.9, (35, 32, 30))
                tile.panel(at, at, radius * 0.9, colour, 1)
            tile.write(text, at, 0.24, PAPER if round_ else colour)
    if name == "research" and plan.skipped is not None:
        for tile in tiles:
            tile.disc(plan.skipped, radius * 1.1, ink(0, 0, 0.6))  # the token that covers it


def board_tiles(rng: Generator, plan: Plan, hue: float) -> list[Tile]:
    earth = ink(rng.uniform(15, 45), rng.uniform(0.2, 0.55), rng.uniform(0.25, 0.45))
    ruled, roughness = rng.random() < 0.5, rng.uniform(0, 0.25)
    tiles = [
        _sky_tile(rng, plan, range(max(1, last - 3), last + 1), hue, ruled)
        for last in range(plan.rows, 0, -4)[::-1]
    ]
    tiles += [_city_tile(rng, plan, hue)]
    tiles += [_base_tile(rng, plan, rows, earth, roughness) for rows in (range(1, 4), range(4, 7))]
    if plan.board.cards:
        card = ink(hue, 0.15, rng.uniform(0.3, 0.8))
        tiles.append(
            _tile(rng, point(6.2, plan.base_top + 0.3), point(12, plan.base_top + 5), card, card)
        )
    round_ = not plan.board.cards and rng.random() < 0.7
    for name in plan.track_ends:
        _print_track(rng, plan, tiles, name, round_)
    return tiles


def table_top(rng: Generator, size: tuple[int, int]) -> Array:
    if rng.random() < 0.6:
        colour = ink(rng.uniform(18, 38), rng.uniform(0.3, 0.65), rng.uniform(0.35, 0.8))
        grain = mottle(rng, size, 260, 10) * 0.05 + mottle(rng, size, 30, 4) * 0.05
    else:
        colour = ink(rng.uniform(0, 360), rng.uniform(0, 0.55), rng.uniform(0.25, 0.7))
        grain = mottle(rng, size, 400, 400) * 0.04 + mottle(rng, size, 6, 6) * 0.02
    return np.asarray(np.clip(np.array(colour, np.float32) * (1 + grain), 0, 255), np.uint8)
