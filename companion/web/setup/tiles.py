"""Routes for the player's own tiles, and for the choices at set-up."""

from dataclasses import asdict
from typing import Any, Literal

import cv2
import numpy as np
from flask import Blueprint, Response, abort
from pydantic import BaseModel, Field

from companion.library.own_tiles import OwnTile, OwnTiles, shipped, tile_name
from companion.rules import parse_record
from companion.rules.board import BOXED, CARDS, COLUMNS, Board
from companion.rules.layout import parts_of, with_options_named
from companion.rules.own_tiles import ACTIONS, EFFECTS, Name
from companion.rules.power import City, Feature, HouseRule
from companion.rules.powers import POWERS, WAIVERS, of_kind
from companion.store.campaigns import opened_chapters
from companion.table.table import Table
from companion.web.bodies import Header, Line, body
from companion.web.play.layout_views import layout_json
from companion.web.play.views import Json
from companion.web.setup.cameras import picture
from vision.geometry import Floats, Grid, project

TILE = "/tiles/<int(max=999999999):tile_id>"
SPACE_PIXELS = 70  # the width of a space, in a tile's picture
MARGIN = 0.7  # spaces around the outermost centres: half of one, and a little of the table
MOST_PIXELS = 2000  # of a picture's side, in case the calibration is far off


class Entered(BaseModel, extra="forbid"):
    edition: Literal["boxed", "print-and-play"]
    part: Line
    name: Name
    values: Any
    corrects: Line | None = None


class Laying(Header):
    tiles: dict[str, int] = Field({}, max_length=10)
    corrected: bool = True


def _outline(board: Board, grid: Grid, part: str) -> Floats:
    """The pixels that a picture of this part must take in."""

    def corners(to_pixels: Floats, first_row: int, last_row: int) -> Floats:
        edges = (-1, len(COLUMNS))  # a column more on either side, for what is printed there
        return project(to_pixels, [(x, y) for x in edges for y in (first_row, last_row)])

    match part:
        case "tracks":
            tracks = ("research", "energy")
            return np.array([at for spot, at in grid.spots.items() if spot.startswith(tracks)])
        case "upper-base":
            return corners(grid.base, 1, 3)
        case "lower-base":
            return corners(grid.base, 4, 6)
        case "mothership":
            return corners(grid.sky, -3, 0)
        case "city":
            return corners(grid.sky, len(board.sky) + 1, len(board.sky) + 1)
    rows = [row for row, tile in enumerate(board.sky_parts, 1) if tile == part]
    return corners(grid.sky, rows[0], rows[-1])


def _vocabulary(opened: int, board: Board | None) -> Json:
    """What a tile may show: the standard things, the opened chapters', and those on the table."""
    laid = (*board.powers, *(power for power, _ in board.unwaived)) if board else ()
    known = [power for power in POWERS.values() if power.chapter <= opened or power in laid]
    features = [power for power in known if isinstance(power, Feature)]
    return {
        "abilities": [power.id for power in known if isinstance(power, City)],
        "actions": ACTIONS + [f.row_action for f in features if f.row_action],
        "effects": EFFECTS + [f.room_effect for f in features if f.room_effect],
        "symbols": {symbol: name for f in features for symbol, name in f.symbols},
    }


def tile_routes(table: Table) -> Blueprint:
    routes, own = Blueprint("tiles", __name__, url_prefix="/api"), OwnTiles(table.games.store)

    @routes.get("/tiles")
    def every() -> Json:
        board = table.games.live.board if table.games.live else None
        setup, opened = board.setup if board else None, opened_chapters(table.games.store)
        ours = (tile for edition in (BOXED, CARDS) for tile in shipped(edition, opened, setup))
        return _vocabulary(opened, board) | {
            "shipped": [asdict(tile) for tile in ours],
            "own": [asdict(tile) for tile in own.all()],
            "on_table": {p: tile_name(setup, p) for p in parts_of(setup)} if setup else {},
            "edition": setup.edition if setup else BOXED,
        }

    @routes.post("/tiles")
    def enter() -> tuple[Json, int]:
        return {"id": own.save(OwnTile(**dict(body(Entered))))}, 201

    @routes.put(TILE)
    def change(tile_id: int) -> Json:
        return {"id": own.save(OwnTile(**dict(body(Entered)), id=own.get(tile_id).id))}

    @routes.delete(TILE)
    def delete(tile_id: int) -> Json:
        own.delete(tile_id)
        return {}

    @routes.get("/tiles/<part>.jpg")
    def pictured(part: str) -> Response:
        board, (view, grid, pose) = table.games.on_table().board, table.watcher.sight()
        if part not in parts_of(board.setup):
            abort(404, "This game has no such part.")
        cells = project(grid.to_sky, _outline(board, grid, part))
        corner, far = cells.min(0) - MARGIN, cells.max(0) + MARGIN
        to_cells = np.diag([1 / SPACE_PIXELS, 1 / SPACE_PIXELS, 1])
        to_cells[:2, 2] = corner
        size = np.minimum((far - corner) * SPACE_PIXELS, MOST_PIXELS).astype(int).tolist()
        flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
        return picture(cv2.warpPerspective(view, pose @ grid.sky @ to_cells, size, flags=flags))

    @routes.get("/variants")
    def variants() -> Json:
        return {
            "house_rules": [(rule.id, rule.wording) for rule in of_kind(HouseRule)],
            "waivers": [(rule.id, rule.wording) for rule in WAIVERS.values()],
        }

    @routes.post("/setup")
    def lay() -> Json:
        asked = body(Laying)
        setup = own.applied(parse_record(asked.record).setup, asked.tiles, asked.corrected)
        setup = with_options_named(setup)
        return {"header": "\n".join(setup.header()), "layout": layout_json(setup)}

    return routes
