"""Routes for finding the board, and for profiles."""

from typing import Annotated

from flask import Blueprint, Response, request
from pydantic import BaseModel, Field, StringConstraints

from calibration import profile as profiles
from calibration.advice import Advice, advise, count_dice
from calibration.clicks import ClickMap, lay_grid, wanted_clicks
from calibration.finding.finder import find_board
from calibration.trust import trust_in
from companion.library.following.tiles import advice_on, layout_of, printed_on
from companion.table.table import Table
from companion.web.bodies import attachment, body, raw_body
from companion.web.play.views import Json
from vision.errors import VisionError
from vision.lens import MOST_BULGE, Lens

PROFILE = "/profiles/<int(max=999999999):number>"
Name = Annotated[str, StringConstraints(strip_whitespace=True, max_length=100)]


class Calibration(BaseModel):
    clicks: ClickMap
    bulge: float = Field(0, ge=0, le=MOST_BULGE)
    name: Name = ""
    replaces: int | None = None


class Naming(BaseModel):
    name: Annotated[Name, Field(min_length=1)]


def _advice_json(notes: list[Advice], lens: Lens) -> list[Json]:
    return [{"text": t, "at": at and lens.bend_points(at).round().tolist()} for t, at in notes]


def calibration_routes(table: Table) -> Blueprint:
    routes = Blueprint("calibration", __name__, url_prefix="/api")
    games, watcher, shelf = table.games, table.watcher, table.watcher.profiles

    @routes.get("/calibration")
    def known() -> Json:
        layout, profile = layout_of(games.on_table().board), shelf.in_use
        wanted = [[area, at] for area, places in wanted_clicks(layout).items() for at in places]
        if profile and profile.grid.layout == layout and watcher.calibrated:
            return {"wanted": wanted, "clicks": watcher.clicks(), "bulge": profile.lens.bulge}
        return {"wanted": wanted, "clicks": {}, "bulge": 0}

    @routes.post("/calibration/find")
    def find() -> Json:
        photo, printed = watcher.still(), printed_on(games.on_table().state)
        try:
            return vars(find_board(photo, printed))
        except VisionError as error:
            doubts = [str(error), *(note.text for note in advise(photo))]
            return {"clicks": {}, "bulge": 0, "doubts": doubts}

    @routes.post("/calibration/grid")
    def grid() -> Json:
        asked, photo = body(Calibration), watcher.still()
        lens = Lens((photo.shape[1], photo.shape[0]), asked.bulge)
        laid = lay_grid(layout_of(games.on_table().board), asked.clicks, lens)
        spots = {spot: lens.bend_points(at).round(1).tolist() for spot, at in laid.spots.items()}
        notes = advise(lens.straighten(photo), laid) if "advice" in request.args else []
        return {"spots": spots, "advice": _advice_json(notes, lens)}

    @routes.post("/calibration")
    def calibrate() -> Json:
        asked = body(Calibration)
        profile = watcher.calibrate(asked.clicks, None, asked.bulge, asked.name, asked.replaces)
        return {"advice": [note.text for note in advice_on(profile)], **trust()}

    @routes.get("/calibration/trust")
    def trust() -> Json:
        return {"trust": [part._asdict() for part in trust_in(watcher.learnt())]}

    @routes.get("/calibration/dice")
    def dice() -> Json:
        beside = seen.beside if (seen := watcher.seen()) else ()
        return {
            "dice": [die.to_json() for die in beside if die.presence > 0.8],
            "advice": [note.text for note in count_dice(beside)],
        }

    @routes.get("/profiles")
    def every() -> Json:
        kept, number = shelf.headings(), shelf.number
        return {
            "profiles": [{"id": n, **heading._asdict()} for n, heading in kept.items()],
            "in_use": kept[number].name if number in kept else shelf.in_use and shelf.in_use.name,
            "in_use_id": number,
        }

    @routes.post("/profiles")
    def bring_in() -> tuple[Json, int]:
        request.max_content_length = profiles.MAX_BYTES
        profile = profiles.parse_profile(raw_body(), "That file")
        return {"id": shelf.keep(profile)}, 201

    @routes.get(PROFILE)
    def export(number: int) -> Response:
        return attachment(shelf.get(number).to_json(), "application/json", f"profile-{number}.json")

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

    return routes
