"""The simulated table, and the picture that a camera above it takes."""

from dataclasses import dataclass
from itertools import compress

import cv2
import numpy as np

from companion.rules import Board
from companion.simulator import art
from companion.simulator.art import Look
from companion.simulator.light import Light
from companion.simulator.pieces import DISC, PIPS, Piece, make_pieces
from companion.simulator.plan import Array, BoardPlan, Proportions, point, rotation
from companion.simulator.printing import Printer

TABLE_CORNER, TABLE_SIZE, TABLE_UNIT = point(-26, -16), 56, 18  # the last in pixels to a space
VARIETY = 0.15  # by which each proportion of a printing may differ from the likeliest
FINE = 3  # bits of a pixel in drawn outlines
SHADOW_STEP = 4  # pixels of the picture to one of a shadow's mask
LENS_REACH = 8  # pixels over which the lens's blur and the camera's sharpening spread
PIECE_REACH = 1.5  # spaces from a piece's middle within which it and its shadow lie

Region = tuple[slice, slice]  # rows and columns of the picture
Pose = tuple[float, float, float, int]  # a piece's x, y, angle and value


@dataclass(frozen=True)
class Hand:
    tip: Array
    shoulder: Array

    def strokes(self) -> list[tuple[Array, Array, float]]:
        """The arm, the palm and five fingers, each as two ends and a width."""
        back = (self.shoulder - self.tip) / np.linalg.norm(self.shoulder - self.tip)
        side, palm = back[::-1] * (1, -1), self.tip + back * 4
        fingers = [(-0.5, 0.2), (0.45, 0.1), (1.3, 0.7), (2.0, 1.6), (-2.0, 2.2)]
        return [(palm + back * 1.5, self.shoulder, 2.6), (palm, palm + back, 3.5)] + [
            (self.tip + side * out + back * short, palm + side * out * 0.6, 0.8)
            for out, short in fingers
        ]


@dataclass
class _Still:
    """The table with no hand over it, kept so that only what has moved is drawn again."""

    setting: bytes  # of the camera, the tiles and the lamps
    board: Array  # with no pieces, unlit
    lamps: Array
    canvas: Array  # on which a region is drawn before it is lit
    picture: Array
    poses: dict[Piece, Pose]


class Scene:
    def __init__(
        self,
        board: Board,
        seed: int,
        size: tuple[int, int] = (1280, 720),
        tilt: float | None = None,
        turn: float = 0.0,
        light: tuple[str, ...] = (),
        look: Look | None = None,
    ) -> None:
        """`tilt` and `turn` are the camera's, in degrees, and `light` names what changes by itself.

        The seed gives what is left unsaid.
        """
        self.rng = rng = np.random.default_rng(seed)
        self.plan, self.size = BoardPlan(board, Proportions.varied(rng, VARIETY)), size
        self.look = look or Look.of_seed(seed)
        self.pieces = make_pieces(rng, board, self.look.tinting)
        printer = Printer(rng, self.plan, self.look)
        self.tiles = printer.board_tiles()
        ships = next(piece.body for piece in self.pieces if piece.kind == "ship")
        self.mothership = printer.mothership_tile(ships)
        self._top = art.table_top(rng, (TABLE_SIZE * TABLE_UNIT,) * 2)
        self._skin = art.ink(rng.uniform(14, 26), rng.uniform(0.3, 0.6), rng.uniform(0.35, 0.92))
        self._shadow = rng.normal(0, 0.3, 2)
        self.light = rng.uniform(0.88, 1.05, 3)
        self.gradient = rng.normal(0, 0.08, 2)
        self.glow: list[tuple[int, int, int]] = []  # the strip's red, green and blue, by sky row
        self.time = 0.0
        self._changing, self._sharpening = Light(rng, size, light), rng.choice([0, 0.7])
        self.camera: Array
        self._aim(np.radians(rng.uniform(0, 14) if tilt is None else tilt), np.radians(turn))
        shape = (size[1], size[0], 3)
        self._noise = [rng.integers(0, 6, shape, np.uint8) for _ in range(5)]
        self._ground: tuple[bytes, Array] | None = None
        self._still: _Still | None = None

    def _aim(self, tilt: float, turn: float) -> None:
        """Sets up a pinhole camera that fits the board along the picture's longer side."""
        rng, (width, height) = self.rng, self.size
        focal, way = max(self.size) * rng.uniform(0.7, 1.1), rng.uniform(0, 2 * np.pi)
        turn += (width > height) * np.pi / 2 + rng.integers(2) * np.pi + rng.uniform(-0.05, 0.05)
        lean = cv2.Rodrigues(np.array([np.cos(way), np.sin(way), 0]) * tilt)[0]
        view = lean @ cv2.Rodrigues(np.array([0, 0, turn]))[0] @ np.diag([1, 1, -1])
        lens = np.array([[focal, 0, width / 2], [0, focal, height / 2], [0, 0, 1]])
        right, bottom = (12.2 if self.plan.board.cards else 9.0), self.plan.bottom
        needed = np.array(
            [
                (0, self.plan.mothership_top),
                (5, self.plan.mothership_top),
                (-7, 12),
                (-7, 21),
                (-1.6, bottom),
                (5.6, bottom),
                (right, bottom - 3),
            ]
        )
        centre, distance = np.r_[(needed.min(0) + needed.max(0)) / 2, 0], 30.0
        for _ in range(12):
            self.camera = lens @ np.c_[view, [0, 0, distance] - view @ centre]
            seen = self.pixels(needed)
            off = ((seen.min(0) + seen.max(0)) / 2 - lens[:2, 2]) * distance / focal
            centre[:2] += (view.T @ np.r_[off, 0])[:2]
            distance *= (np.ptp(seen, axis=0) / self.size).max() / 0.95

    def cut_off_the_sky(self) -> None:
        """Crops the picture at the sky's lower edge. The dice are then thrown beside the base."""
        edge = self.pixels(self.plan.sky_at(2, self.plan.rows + 0.5))
        base = self.pixels(self.plan.base("c3"))
        axis = int(np.abs(edge - base).argmax())
        corner, size = [0, 0], list(self.size)
        if base[axis] > edge[axis]:
            corner[axis] = int(edge[axis])
            size[axis] -= corner[axis]
        else:
            size[axis] = int(edge[axis])
        self.size = size[0], size[1]
        self.camera = np.array([[1, 0, -corner[0]], [0, 1, -corner[1]], [0, 0, 1]]) @ self.camera
        self._noise = [noise[: size[1], : size[0]].copy() for noise in self._noise]

    def pixels(self, points: Array, height: float = 0.0) -> Array:
        seen = points @ self.camera[:, :2].T + self.camera[:, 2] * height + self.camera[:, 3]
        return np.asarray(seen[..., :2] / seen[..., 2:])

    @property
    def pitch(self) -> float:
        """A space's width in pixels, in the middle of the sky."""
        return float(np.linalg.norm(self.pixels(point(2, 8)) - self.pixels(point(3, 8))))

    def in_view(self, at: Array) -> bool:
        corners = self.pixels(at + DISC * 1.3, height=0.8)
        return bool((corners > 0).all() and (corners < self.size).all())

    def on_tile(self, at: Array) -> Array:
        """Where a point of the plan really lies, since tiles slip."""
        return next((tile.lying(at) for tile in self.tiles if tile.holds(at)), at)

    def clicks(self) -> dict[str, dict[str, tuple[float, float]]]:
        """What a player would click to calibrate."""
        return {
            area: {
                name: tuple(self.pixels(self.on_tile(at)).round(1).tolist())
                for name, at in points.items()
            }
            for area, points in self.plan.clicks().items()
        }

    def _fill(self, picture: Array, outline: Array, height: float, colour: art.Ink) -> None:
        corners = (self.pixels(outline, height) * 2**FINE).astype(np.int32)
        cv2.fillPoly(picture, [corners], colour, cv2.LINE_AA, FINE)

    def _lay_tile(self, picture: Array, tile: art.Tile) -> None:
        self._lay(picture, tile.picture, tile.lying(tile.corner), rotation(tile.turn) / art.UNIT)

    def _region(self, pixels: Array, margin: int) -> Region:
        """The part of the picture around those points. It starts on a whole step of a shadow."""
        first = np.clip(pixels.min(0) - margin, 0, self.size).astype(int)
        left, top = first - first % SHADOW_STEP
        right, bottom = np.clip(pixels.max(0) + margin, 0, self.size).astype(int)
        return slice(top, bottom), slice(left, right)

    def _lay(self, picture: Array, source: Array, corner: Array, axes: Array) -> None:
        height, width = source.shape[:2]
        outline = corner + np.array([(0, 0), (width, 0), (width, height), (0, height)]) @ axes.T
        rows, columns = self._region(self.pixels(outline), 2)
        part = picture[rows, columns].copy()
        if not part.size:
            return
        to_table = np.vstack([np.c_[axes, corner], [0, 0, 1]])
        to_part = np.array([[1, 0, -columns.start], [0, 1, -rows.start], [0, 0, 1]])
        view = to_part @ self.camera[:, [0, 1, 3]] @ to_table
        cv2.warpPerspective(
            source, view, part.shape[1::-1], part, borderMode=cv2.BORDER_TRANSPARENT
        )
        picture[rows, columns] = part

    def _tiles(self) -> Array:
        key = np.r_[self.camera.ravel(), *(tile.slip for tile in self.tiles)].tobytes()
        if self._ground is None or self._ground[0] != key:
            picture = np.full((*self.size[::-1], 3), self._top[0, 0], np.uint8)
            self._lay(picture, self._top, TABLE_CORNER, np.eye(2) / TABLE_UNIT)
            for tile in self.tiles:
                self._lay_tile(picture, tile)
            self._ground = key, picture
        return self._ground[1]

    def _draw(self, picture: Array, pieces: list[Piece]) -> None:
        for piece in (piece for piece in pieces if 0 < piece.clear < 1):
            self._draw_clear(picture, piece)
        self._draw_solid(picture, [piece for piece in pieces if not piece.clear])

    def _draw_clear(self, picture: Array, piece: Piece) -> None:
        """The print shows through, dyed. A raised middle catches the light."""
        ends = [self.pixels(piece.at + DISC * 1.2, height) for height in (0, piece.height)]
        x, y, across, down = cv2.boundingRect(np.vstack(ends).clip(0).astype(np.float32))
        beneath = (part := picture[y : y + down, x : x + across]).copy()
        self._draw_solid(picture, [piece])
        lit = tuple(min(255, level * 1.2) for level in piece.body)
        self._fill(picture, piece.at + DISC * 0.3, piece.height, lit)
        dye = 0.85 if self.look.tinting else 0.5
        dyed = beneath * (1 - dye + dye * np.divide(piece.body, max(piece.body)))
        covered = (part != beneath).any(2)
        part[covered] = (part * (1 - piece.clear) + dyed * piece.clear)[covered]

    def _draw_solid(self, picture: Array, pieces: list[Piece]) -> None:
        """In slices from the table upwards, so that what is nearer the camera hides the rest."""
        slices = [
            (piece.height * rise, rise, piece) for piece in pieces for rise in np.linspace(0, 1, 5)
        ]
        for height, rise, piece in sorted(slices, key=lambda one: one[0]):
            turn, shade = rotation(piece.angle).T, 1 if rise == 1 else 0.5 + 0.2 * rise
            body = tuple(level * shade for level in piece.body)
            self._fill(picture, piece.at + piece.outline @ turn, height, body)
            if rise == 1:
                for pip in PIPS.get(piece.value, ()):
                    spot = piece.at + (np.array(pip) * 0.25 + DISC * 0.19) * height @ turn
                    self._fill(picture, spot, height, piece.pips)

    def _shade(self, picture: Array, outlines: list[Array], softness: int) -> None:
        if not outlines:
            return
        corners = [self.pixels(outline) for outline in outlines]
        rows, columns = self._region(np.vstack(corners), softness * SHADOW_STEP)
        part = picture[rows, columns]
        if not part.size:
            return
        down, across = (-(-side // SHADOW_STEP) for side in part.shape[:2])
        mask: Array = np.full((down, across), 255, np.uint8)
        for own in corners:
            in_mask = (own - (columns.start, rows.start)) // SHADOW_STEP
            cv2.fillPoly(mask, [in_mask.astype(np.int32)], 175, cv2.LINE_AA)
        mask = cv2.resize(cv2.blur(mask, (softness, softness)), None, None, *[SHADOW_STEP] * 2)
        shade = cv2.cvtColor(mask[: part.shape[0], : part.shape[1]], cv2.COLOR_GRAY2BGR)
        part[:] = cv2.multiply(part, shade, scale=1 / 255)

    def _lamps(self) -> Array:
        """The light that falls on each part of the picture, coarsely, with 128 for plain."""
        across, down = self.size[0] // 16, self.size[1] // 16
        y, x = np.mgrid[0:down, 0:across] + 0.5
        slope = self.gradient[0] * (2 * x / across - 1) + self.gradient[1] * (2 * y / down - 1)
        light = (1 + slope[..., None]) * self.light
        for row, colour in enumerate(self.glow):
            led, next_led = (
                self.pixels(np.array([self.plan.sky_at(5.9, row + n) for n in (0, 1)])) / 16
            )
            near = ((x - led[0]) ** 2 + (y - led[1]) ** 2) / ((led - next_led) ** 2).sum()
            light = light + (0.8 / (1 + near) ** 1.5)[..., None] * colour[::-1] / 255
        coarse: Array = np.clip(light * 128, 0, 255).astype(np.uint8)
        return cv2.resize(coarse, self.size)

    def _at_rest(self, held: Piece | None) -> Array:
        """The lit table, without the piece that is held."""
        poses = {
            piece: (piece.at[0], piece.at[1], piece.angle, piece.value)
            for piece in self.pieces
            if piece is not held
        }
        slips = [tile.slip for tile in (*self.tiles, self.mothership)]
        parts = [self.camera.ravel(), *slips, self.light, self.gradient, np.ravel(self.glow)]
        setting, still = np.concatenate(parts).tobytes(), self._still
        if still is None or still.setting != setting:
            board = self._tiles().copy()
            self._lay_tile(board, self.mothership)
            canvas, picture = np.empty_like(board), np.empty_like(board)
            self._still = still = _Still(setting, board, self._lamps(), canvas, picture, poses)
            self._redraw(still, np.array([(0, 0), self.size]))
        elif moved := still.poses.items() ^ poses.items():
            still.poses = poses
            for place in {pose[:2] for _, pose in moved}:
                self._redraw(still, self.pixels(np.array(place) + DISC * 2 * PIECE_REACH))
        return still.picture

    def _redraw(self, still: _Still, around: Array) -> None:
        """Draws and lights the part of the picture that holds those pixels."""
        wanted, drawn = self._region(around, LENS_REACH), self._region(around, 3 * LENS_REACH)
        if not still.picture[wanted].size:
            return
        margin = 3 * LENS_REACH + 1.5 * PIECE_REACH * self.pitch
        low, high = around.min(0) - margin, around.max(0) + margin
        middles = self.pixels(np.reshape([piece.at for piece in still.poses], (-1, 2)))
        near = list(compress(still.poses, ((middles > low) & (middles < high)).all(1)))
        shadows = [
            piece.at + piece.outline @ rotation(piece.angle).T * 1.1 + self._shadow * piece.height
            for piece in near
            if piece.clear < 0.35
        ]
        canvas = still.canvas
        canvas[drawn] = still.board[drawn]
        self._shade(canvas, shadows, 3)
        self._draw(canvas, near)
        part = cv2.GaussianBlur(canvas[drawn], (0, 0), 0.7)
        if more := self._sharpening:
            part = cv2.addWeighted(part, 1 + more, cv2.blur(part, (5, 5)), -more, 0)
        canvas[drawn] = cv2.multiply(part, still.lamps[drawn], scale=1 / 128)
        still.picture[wanted] = canvas[wanted]

    def hand_outlines(self, hand: Hand) -> list[Array]:
        ends = [(np.vstack([a + DISC * width, b + DISC * width])) for a, b, width in hand.strokes()]
        return [cv2.convexHull(both.astype(np.float32)).reshape(-1, 2) for both in ends]

    def covers(self, hand: Hand, piece: Piece) -> bool:
        centre = piece.at.tolist()
        return any(cv2.pointPolygonTest(o, centre, True) > -0.5 for o in self.hand_outlines(hand))

    def photo(
        self, hands: tuple[Hand, ...] = (), held: Piece | None = None, cover: bool = False
    ) -> Array:
        """With `cover`, something is held in front of the lens."""
        picture = self._at_rest(held).copy()
        if held:
            self._draw(picture, [held])
        outlines = [outline for hand in hands for outline in self.hand_outlines(hand)]
        self._shade(picture, [outline + self._shadow * 1.5 for outline in outlines], 7)
        for tone, inset in ((0.7, 0.0), (1.0, 0.08)):  # a dark rim, then the lit skin
            for outline in outlines:
                inner = outline - np.sign(outline - outline.mean(0)) * inset
                self._fill(picture, inner, 0.8, tuple(np.multiply(self._skin, self.light) * tone))
        self._changing.fall(picture, self.time)
        if cover:
            picture[:] = np.multiply(self._skin, 0.4)
        return cv2.add(picture, self._noise[self.rng.integers(len(self._noise))], picture)
