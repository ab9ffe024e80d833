"""Routes for letting other screens join, and for removing them."""

from flask import Blueprint, abort

from companion.web.access.addresses import links_json
from companion.web.access.guard import from_this_computer
from companion.web.access.screens import Screens
from companion.web.play.views import Json


def screen_routes(screens: Screens) -> Blueprint:
    routes = Blueprint("screens", __name__, url_prefix="/api/screens")

    def insist_on_this_computer() -> None:
        if not from_this_computer():
            abort(403, "Only the computer that runs the app can add or remove a screen.")

    @routes.get("")
    def listing() -> Json:
        if not from_this_computer():
            return {"in_charge": False, "screens": [], **links_json([])}
        joined = [{"id": s.id, "name": s.name, "joined": s.joined} for s in screens.joined]
        return {"in_charge": True, "screens": joined, **links_json(screens.links())}

    @routes.post("/invitation")
    def invite() -> Json:
        insist_on_this_computer()
        screens.invite()
        return listing()

    @routes.delete("/invitation")
    def end_invitation() -> Json:
        insist_on_this_computer()
        screens.end_invitation()
        return listing()

    @routes.delete("/<int(max=999999999):number>")
    def remove(number: int) -> Json:
        insist_on_this_computer()
        screens.remove(number)
        return listing()

    return routes
