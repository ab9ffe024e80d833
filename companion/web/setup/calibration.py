"""Routes for finding the board, for reading its set-up, and for profiles."""

from typing import Annotated

import numpy as np
from flask import Blueprint, Response, request
from pydantic import BaseModel, Field, StringConstraints, field_validator

from calibration import profile as profiles
from calibration.advice import SURE_DIE, Advice, advise, count_dice
from calibration.clicks import ClickMap, lay_grid, wanted_clicks
from calibration.finding.finder import BoardFinder
from calibration.trust import trust_in
from companion.library.following.setting_up import GridCheck
from companion.library.following.setup_reading import read_setup, template_for
from companion.library.following.tiles import advice_on, layout_of
from companion.library.games import Conflict
from companion.library.profile_cards import profile_cards
from companion.rules import Record, RecordError, Setup, lay_out
from companion.table.table import Table
from companion.web.bodies import attachment, body, raw_body
from companion.web.play.views import Json
from vision.errors import VisionError
from vision.geometry import Grid, Image
from vision.lens import MOST_DISTORTION, Lens
from vision.sources.photos import thumbnail

PROFILE = "/profiles/<int(max=999999999):number>"
SAME_GRID = 0.25  # spaces; two finds of one board agree more closely than this
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]


class Calibration(BaseModel):
    clicks: ClickMap
    bulge: float = Field(0, ge=0, le=MOST_DISTORTION)  # the lens's radial distortion
    name: Name = ""
    replaces: int | None = None
    anyway: bool = False  # even if the picture contradicts the clicks


class Naming(BaseModel):
    name: Name

    @field_validator("name")
    @classmethod
    def _not_blank(cls, name: str) -> str:
        if not name:
            raise ValueError("a profile needs a name: type one, or leave it as it was")
        return name


def _advice_json(notes: list[Advice], lens: Lens) -> list[Json]:
    return [{"text": t, "at": at and lens.bend_points(at).round().tolist()} for t, at in notes]


def _pixels(grid: Grid, lens: Lens) -> dict[str, list[float]]:
    """Gives where each spot in view lies in the camera's picture."""
    in_view = (spot for spot in grid.spots if spot not in grid.out_of_view)
    return {spot: lens.bend_points(grid.spots[spot]).round(1).tolist() for spot in in_view}


def _lens(photo: Image, distortion: float) -> Lens:
    return Lens((photo.shape[1], photo.shape[0]), distortion)


def _profile_with_same_grid(table: Table, asked: Calibration, photo: Image) -> int | None:
    """The number of the profile in use, if the player has only confirmed its grid."""
    watcher, profile = table.watcher, table.watcher.profiles.in_use
    kept = watcher.profiles.headings().get(watcher.profiles.number or 0)
    if not (profile and kept and watcher.calibrated) or asked.name not in ("", kept.name):
        return None
    old_lens, new_lens = _lens(photo, profile.lens.distortion), _lens(photo, asked.bulge)
    grid = lay_grid(profile.grid.layout, asked.clicks, new_lens)
    try:
        old = _pixels(lay_grid(grid.layout, watcher.clicks(), old_lens), old_lens)
    except VisionError:  # the board has since been pushed partly out of the picture
        return None
    new = _pixels(grid, new_lens)
    apart = [np.linalg.norm(np.subtract(old[spot], new[spot])) for spot in old.keys() & new.keys()]
    return watcher.profiles.number if np.max(apart) < SAME_GRID * grid.pitch else None


def offered_setup(table: Table) -> Setup | None:
    """The tiles that lie on the table in place of the chosen ones, if the player may use them."""
    game_id, game = table.games.current or (None, None)
    seen = table.watcher.layout.setup_on_table(game) if game else None
    # A campaign deals its own tiles.
    return seen if seen and game_id and table.games.store.campaign_of(game_id) is None else None


def _grid_routes(routes: Blueprint, table: Table) -> None:
    games, watcher, check = table.games, table.watcher, GridCheck()

    @routes.get("/calibration")
    def known() -> Json:
        layout, profile = layout_of(games.on_table().board), watcher.profiles.in_use
        top_row = min(max(request.args.get("top_row", 1, int), 0), layout.sky_rows - 1)
        by_area = wanted_clicks(layout, top_row or None)
        wanted = [[area, place] for area, places in by_area.items() for place in places]
        if profile and profile.grid.layout == layout and watcher.calibrated:
            return {"wanted": wanted, "clicks": watcher.clicks(), "bulge": profile.lens.distortion}
        return {"wanted": wanted, "clicks": {}, "bulge": 0}

    @routes.post("/calibration/find")
    def find() -> Json:
        photo, state = watcher.still(), games.on_table().state
        try:
            finder = BoardFinder(photo)
            watcher.layout.note_setup(finder, state)
            found = finder.find(template_for(state))
        except VisionError as error:
            return {"clicks": {}, "bulge": 0, "doubts": [str(error)]}
        return {"clicks": found.clicks, "bulge": found.distortion, "doubts": found.doubts}

    @routes.post("/calibration/grid")
    def grid() -> Json:
        asked, photo, state = body(Calibration), watcher.still(), games.on_table().state
        lens = _lens(photo, asked.bulge)
        laid = lay_grid(layout_of(state.board), asked.clicks, lens)
        if "advice" not in request.args:
            return {"spots": _pixels(laid, lens), "advice": []}
        try:
            doubts = check.doubts(state, photo, asked.clicks, asked.bulge)
        except VisionError as error:  # the picture is of no use at all
            doubts = [str(error)]
        advice = _advice_json(advise(lens.straighten(photo), laid), lens)
        return {"spots": _pixels(laid, lens), "advice": advice, "doubts": doubts}

    @routes.post("/calibration")
    def calibrate() -> tuple[Json, int]:
        asked, photo = body(Calibration), watcher.still()
        doubts = check.doubts(games.on_table().state, photo, asked.clicks, asked.bulge)
        if doubts and not asked.anyway:
            return RecordError("doubtful-grid", doubts[0]).to_json() | {"doubts": doubts}, 409
        replacing = asked.replaces
        if replacing is None:
            replacing = _profile_with_same_grid(table, asked, photo)
        profile = watcher.calibrate(asked.clicks, photo, asked.bulge, asked.name, replacing)
        advice = [note.text for note in advice_on(profile)]
        # On a doubtful grid, print may be passing for pieces.
        return {
            "advice": advice,
            "doubts": doubts,
            "trust": [] if doubts else trust()["trust"],
        }, 200

    @routes.get("/calibration/trust")
    def trust() -> Json:
        return {"trust": [part._asdict() for part in trust_in(watcher.learnt())]}

    @routes.get("/calibration/dice")
    def dice() -> Json:
        beside = seen.beside if (seen := watcher.seen()) else ()
        return {
            "dice": [die.to_json() for die in beside if die.presence > SURE_DIE],
            "advice": [note.text for note in count_dice(beside)],
        }


def _setup_routes(routes: Blueprint, table: Table) -> None:
    games = table.games

    @routes.get("/calibration/setup")
    def on_table() -> Json:
        setup, untold = read_setup(BoardFinder(table.watcher.still()), Setup())
        fields = {"edition": setup.edition, "city": setup.city, "hard": setup.hard}
        return fields | {"record": "\n".join(setup.header()), "untold": untold}

    @routes.get("/calibration/offer")
    def offer() -> Json:
        seen = offered_setup(table)
        return {"title": lay_out(seen).title if seen else None}

    @routes.post("/calibration/offer")
    def accept() -> Json:
        old_id, seen = games.live_id, offered_setup(table)
        if old_id is None or seen is None:
            raise Conflict("The camera sees no other set-up that this game could use.")
        label = games.store.label(old_id)
        game_id = games.start(Record(seen), **vars(label))
        games.delete(old_id)
        return {"id": game_id}


def _profile_routes(routes: Blueprint, table: Table) -> None:
    shelf = table.watcher.profiles

    @routes.get("/profiles")
    def every() -> Json:
        cards = profile_cards(table.games.store)
        return {"profiles": [card._asdict() for card in cards], "in_use_id": shelf.number}

    @routes.post("/profiles")
    def bring_in() -> tuple[Json, int]:
        request.max_content_length = profiles.MAX_BYTES
        profile = profiles.parse_profile(raw_body(), "That file")
        return {"id": shelf.keep(profile)}, 201

    @routes.get(PROFILE)
    def export(number: int) -> Response:
        return attachment(shelf.get(number).to_json(), "application/json", f"profile-{number}.json")

    @routes.get(f"{PROFILE}.jpg")
    def picture(number: int) -> Response:
        return Response(thumbnail(shelf.get(number).photo), mimetype="image/jpeg")

    @routes.patch(PROFILE)
    def rename(number: int) -> Json:
        shelf.rename(number, body(Naming).name)
        return every()

    @routes.delete(PROFILE)
    def delete(number: int) -> Json:
        shelf.delete(number)
        return every()

    @routes.post(f"{PROFILE}/use")
    def use(number: int) -> Json:
        shelf.use(number)
        return every()


def calibration_routes(table: Table) -> Blueprint:
    routes = Blueprint("calibration", __name__, url_prefix="/api")
    for add in (_grid_routes, _setup_routes, _profile_routes):
        add(routes, table)
    return routes
