"""Our own art for the simulated game's tiles, in colours drawn from a seed."""

import cv2
import numpy as np
from numpy.random import Generator

from companion.rules.board import COLUMNS
from companion.simulator.art import PAPER, UNIT, Ink, Look, Tile, ink, mottle, star
from companion.simulator.plan import MIDDLE, RIM, Array, BoardPlan, point

PORTAL_HUES = {"P": 320, "B": 195}
ROOM_HUES = {"aa": 200, "energy": 50, "fighter": 10, "research": 150, "robot": 230, "command": 300}
ARROW = np.array([(0.3, 0), (-0.2, -0.24), (-0.08, 0), (-0.2, 0.24)])
BLACK: Ink = (30, 30, 30)


class Printer:
    """Prints one copy of the game."""

    def __init__(self, rng: Generator, plan: BoardPlan, look: Look) -> None:
        self._rng, self._plan, self._look = rng, plan, look
        self._hue = rng.uniform(200, 280)
        # What the look adds has its own random numbers, so that it changes nothing else.
        self._extras = rng.spawn(1)[0]
        self._faintness = self._extras.uniform(0.16, 0.3)

    def board_tiles(self) -> list[Tile]:
        rng, plan = self._rng, self._plan
        earth = ink(rng.uniform(15, 45), rng.uniform(0.2, 0.55), rng.uniform(0.25, 0.45))
        ruled, roughness = rng.random() < 0.5, rng.uniform(0, 0.25)
        parts, tiles = plan.board.sky_parts, []
        for part in dict.fromkeys(parts):
            first = parts.index(part) + 1
            tiles.append(self._sky_tile(range(first, first + parts.count(part)), ruled))
        tiles.append(self._city_tile())
        tiles += [self._base_tile(rows, earth, roughness) for rows in (range(1, 4), range(4, 7))]
        if plan.board.cards:
            card = ink(self._hue, 0.15, rng.uniform(0.3, 0.8))
            corners = point(6.2, plan.base_top + 0.3), point(12, plan.base_top + 5)
            tiles.append(self._blank(*corners, card, card))
        round_ = not plan.board.cards and rng.random() < 0.7
        for name in plan.track_ends:
            self._print_track(tiles, name, round_)
        return tiles

    def mothership_tile(self, ships: Ink) -> Tile:
        """Its drop points are printed in the colour of the ships."""
        rng, plan, top = self._rng, self._plan, self._plan.mothership_top
        hull = ink(self._hue + 60, 0.3, rng.uniform(0.12, 0.4))
        tile = self._blank(point(-0.5, top), point(4.5, plan.sizes.row / 2), hull, hull)
        if self._look.busy:
            self._clutter(tile, self._hue + 60)
        middle, trim = point(MIDDLE, top / 2 - 0.2), ink(self._hue + 200, 0.6, 0.85)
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

    def _blank(self, corner: Array, far: Array, top: Ink, bottom: Ink) -> Tile:
        rng = self._rng
        width, height = size = tuple(((far - corner) * UNIT).round().astype(int).tolist())
        fade = np.linspace(top, bottom, height, dtype=np.float32)[:, None]
        grain = mottle(rng, size, 7, 5) * 0.1 + mottle(rng, size, 60, 40) * 0.04
        picture = np.clip(fade * (1 + grain), 0, 255).astype(np.uint8)
        cv2.rectangle(picture, (0, 0), (width - 1, height - 1), (25, 22, 20), 1)
        return Tile(corner, far - corner, picture, rng.normal(0, 0.025, 2))

    def _across(self, top: float, bottom: float) -> tuple[Array, Array]:
        """Two corners of a tile that is as wide as the board."""
        half_width = self._plan.half_width
        return point(MIDDLE - half_width, top), point(MIDDLE + half_width, bottom)

    def _clutter(self, tile: Tile, hue: float) -> None:
        """Clouds, streaks, stars and debris, some of it as large as a printed symbol."""
        rng, size = self._extras, tile.picture.shape[1::-1]
        brightness = min(1.0, tile.picture.max(2).mean() / 255 + 0.3)
        clouds = mottle(rng, size, 6, 4) * 0.3 + mottle(rng, size, 20, 12) * 0.15
        cloud = np.array(ink(hue + rng.uniform(-50, 50), rng.uniform(0.1, 0.6), brightness))
        tile.picture[:] = tile.picture + (cloud - tile.picture) * np.clip(clouds + 0.2, 0, 0.8)
        for kind in rng.choice(["streak", "star", "debris", "moon"], 45, p=(0.3, 0.45, 0.2, 0.05)):
            at = tile.corner + rng.random(2) * tile.size
            colour = ink(hue + rng.normal(0, 60), rng.random(), rng.uniform(0.2, 1) * brightness)
            if kind == "streak":
                tile.shape(at, np.array([(0, 0), rng.normal(0, 0.5, 2)]), colour, 1)
            elif kind == "star":
                tile.disc(at, 0.025, PAPER)
            elif kind == "debris":
                tile.shape(at, rng.normal(0, 0.13, (5, 2)), colour)
            else:
                tile.disc(at, rng.uniform(0.1, 0.35), colour)

    def _air(self, row: float, lighter: float = 0.0) -> Ink:
        """The sky's colour at a row."""
        if self._look.dark_sky:  # from nearly black down to teal
            depth = min(1.0, max(0.0, row / self._plan.rows))
            hue = self._hue + (180 - self._hue) * depth
            return ink(hue, 0.35 + 0.45 * depth - lighter, 0.09 + 0.45 * depth**2 + lighter)
        return ink(self._hue - row * 3, 0.75 - row * 0.025, 0.2 + row * 0.033)

    def _sky_tile(self, rows: range, ruled: bool) -> Tile:
        rng, plan, step = self._rng, self._plan, self._plan.sizes.row
        corners = self._across((rows[0] - 0.5) * step, (rows[-1] + 0.5) * step)
        tile = self._blank(*corners, self._air(rows[0]), self._air(rows[-1] + 1))
        if self._look.busy:
            self._clutter(tile, self._hue)
        for _ in range(0 if ruled else 6):  # far-off aircraft and their trails
            at = rng.uniform(*corners)
            trail = np.array([(0, 0), rng.normal(0, 0.35, 2)])
            tile.shape(at, trail, self._air(rows[0] + 9), 1)
            tile.shape(at, star(3, 0.11, 0.05), self._air(rows[0] - 3))
        for row in rows:
            printed = plan.board.sky[row - 1]
            line = self._air(row, 0.04) if self._look.dark_sky else self._air(row + 4)
            for column in COLUMNS:
                at = plan.sky(f"{column}{row}")
                if ruled:
                    tile.panel(at, at, 0.46 * min(1, step), line, 1)
                self._print_symbol(tile, at, row, printed.symbols[column])
            if printed.action != "none":
                signs = {"skull": "XX", "ships": "S+"}
                sign = signs.get(printed.action, printed.action[0].upper() + "-")
                beside = plan.sky_at(MIDDLE + plan.half_width - RIM, row)
                tile.write(sign + str(printed.amount or ""), beside, 0.24, PAPER)
        return tile

    def _print_symbol(self, tile: Tile, at: Array, row: int, symbol: str) -> None:
        dark, faint = self._look.dark_sky, self._air(row, self._faintness)
        if symbol[-1].isdigit():
            flame = ink(38 if symbol.isdigit() else 0, 0.85, 0.95)
            if dark:  # small and bright, with its number below
                tile.shape(at - point(0, 0.06), star(8, 0.24, 0.14), flame)
                tile.disc(at - point(0, 0.06), 0.09, ink(50, 0.3, 1))
                tile.write(symbol[-1], at + point(0, 0.28), 0.17, PAPER)
            else:
                tile.shape(at, star(8, 0.36, 0.24), flame)
                tile.write(symbol[-1], at, 0.32, (30, 30, 60))
        elif symbol in PORTAL_HUES:
            for radius in (0.16, 0.32):
                tile.disc(at, radius, ink(PORTAL_HUES[symbol], 0.6, 0.95), 2)
        elif symbol == "M":
            colour, weight = (faint, 1) if dark else (PAPER, 2)
            for axes, start in (((16, 7), 0), ((8, 12), 180)):  # a saucer and its dome
                cv2.ellipse(
                    tile.picture, tile.pixel(at), axes, 0, start, 360, colour, weight, cv2.LINE_AA
                )
        elif symbol in "<>":
            colour, weight = (faint, 1) if dark else (ink(self._hue + 140, 0.5, 0.95), cv2.FILLED)
            tile.shape(at, ARROW if symbol == ">" else -ARROW, colour, weight)

    def _city_tile(self) -> Tile:
        plan, hue = self._plan, self._hue
        corners = self._across(plan.city_top, plan.base_top)
        tile = self._blank(*corners, ink(hue - 50, 0.35, 0.75), ink(hue - 190, 0.6, 0.85))
        for x in np.arange(-0.1, 5, 0.42):
            roof = point(x, plan.base_top - self._rng.uniform(0.5, 1.4))
            walls = ink(hue, 0.4, self._rng.uniform(0.12, 0.3))
            tile.panel(roof, point(x, plan.base_top), 0.18, walls)
        name = plan.board.title.split(",")[0].upper()
        tile.write(name, point(2.4, plan.base_top - 0.3), 0.26, PAPER)
        return tile

    def _base_tile(self, rows: range, earth: Ink, roughness: float) -> Tile:
        plan = self._plan
        span = (plan.base_top, plan.seam) if rows[0] == 1 else (plan.seam, plan.bottom)
        tile = self._blank(*self._across(*span), earth, earth)
        roughness += 0.25 if self._look.busy else 0
        rocks = 1 + mottle(self._rng, tile.picture.shape[1::-1], 45, 25) * roughness
        tile.picture = np.clip(tile.picture * rocks, 0, 255).astype(np.uint8)
        half = 0.43 * min(plan.sizes.base_column, plan.sizes.base_row)
        route = np.array([tile.pixel(plan.base(space)) for space in plan.board.route])
        cv2.polylines(tile.picture, [route], False, (30, 30, 34), 18)
        for room in plan.board.rooms:
            first, last = plan.base(room.spaces[0]), plan.base(room.spaces[-1])
            hue, middle = ROOM_HUES[room.effects[0]], (first + last) / 2
            if self._look.busy:
                self._picture_room(tile, first, last, half, hue)
            else:
                tile.panel(first, last, half, ink(hue, 0.25, 0.7))
                tile.panel(first, last, half, ink(hue, 0.85, 0.9), 3)
                label = "".join(effect[:3] for effect in room.effects).upper()
                tile.write(label, middle - point(0, 0.13), 0.2, BLACK)
            if "aa" not in room.effects:
                tile.write(f"{room.modifier:+} ${room.cost}", middle + point(0, 0.19), 0.15, BLACK)
        return tile

    def _picture_room(self, tile: Tile, first: Array, last: Array, half: float, hue: float) -> None:
        """A room that is filled with machines in shades of its colour."""
        rng = self._extras
        tile.panel(first, last, half, ink(hue, 0.55, 0.6))
        for _ in range(round(9 * (1 + np.linalg.norm(last - first)))):
            at = first + (last - first) * rng.random() + rng.uniform(-0.6, 0.6, 2) * half
            shade = ink(hue + rng.normal(0, 15), rng.uniform(0.2, 0.8), rng.uniform(0.15, 0.9))
            tile.shape(at, rng.uniform(-0.4, 0.4, (4, 2)) * half, shade)
        tile.panel(first, last, half, ink(hue, 0.25, 0.85), 2)

    def _print_track(self, tiles: list[Tile], name: str, round_: bool) -> None:
        rng, plan, hue = self._rng, self._plan, ROOM_HUES.get(name, 0)
        colour, end = ink(hue, 0.7, 0.95), plan.track_ends[name]
        radius = min(0.33, plan.track_step(name) * 0.44)
        fill = ink(hue, 0.8, rng.uniform(0.55, 0.8))
        numbered = name != "damage" or rng.random() < 0.5
        for place in range(end + 1):
            at = plan.track(name, place)
            if name == "damage" and place == end:
                text = "X"
            elif name == "research" and place:
                text = str(plan.board.research[place - 1])
            else:
                text = str(place) if numbered else ""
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
