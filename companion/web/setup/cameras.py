"""Routes for choosing a camera, and for its pictures."""

import re
from urllib.parse import urlsplit

from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, field_validator

from companion.table.camera import glimpse, index_of
from companion.table.table import Table
from companion.web.access.addresses import links_json
from companion.web.access.phone import PhoneLink
from companion.web.bodies import attachment, body
from companion.web.play.views import Json
from vision.dice.detection import shrink
from vision.geometry import Image, project
from vision.sources.photos import jpeg
from vision.sources.streams import pi_program, stream_address
from vision.sources.webcams import indexes

PREVIEW_SIDE, THUMBNAIL_SIDE = 1280, 400
NAMED = r"(?i:none|phone|pi|[0-9]{1,2})"
STREAM = r"(?i:https?|rtsp)://[^\s\[\]]{1,500}"
DEVICE = r"/dev/(video[0-9]{1,3}|v4l/by-(id|path)/\w[^/\x00]{0,200})"


class Choice(BaseModel):
    """A page may not name a file: the picture would show it to whoever has the secret."""

    source: str

    @field_validator("source")
    @classmethod
    def names_a_camera(cls, source: str) -> str:
        source = stream_address(source.strip()) or source.strip()
        if re.fullmatch(NAMED, source):
            return source.lower()
        if re.fullmatch(STREAM, source) or re.fullmatch(DEVICE, source):
            return source
        raise ValueError(
            "That is not a stream's address. One looks like http://192.168.1.50:8080/video, "
            "and your camera's own app shows it."
        )


def picture(image: Image, side: int = PREVIEW_SIDE) -> Response:
    return Response(jpeg(shrink(image, min(1, side / max(image.shape)))), mimetype="image/jpeg")


def camera_routes(table: Table, phone: PhoneLink) -> Blueprint:
    routes, watcher = Blueprint("cameras", __name__, url_prefix="/api"), table.watcher

    @routes.get("/cameras")
    def cameras() -> Json:
        camera = watcher.camera
        others = [i for i in indexes() if i != index_of(camera) and glimpse(i) is not None]
        source = index_of(camera) or (camera.source if camera else "none")
        return {
            "chosen": urlsplit(source).hostname or source,
            "others": others,
            "module": pi_program() is not None,
        }

    @routes.get("/camera")
    def granted() -> Json:
        camera = watcher.camera
        return {
            "granted": camera and camera.granted(),
            "shortcomings": camera.shortcomings() if camera else [],
            "refocuses": camera is not None and camera.refocuses,
        }

    @routes.post("/camera/refocus")
    def refocus() -> Json:
        table.refocus()
        return granted()

    @routes.post("/camera/retry")
    def retry() -> Json:
        watcher.retry()
        return granted()

    @routes.get("/camera/spots")
    def spots() -> Json:
        """Gives where each spot of the board lies in the picture of /camera.jpg."""
        _, grid, pose = watcher.sight()
        places = {spot: project(pose, at).round(1).tolist() for spot, at in grid.spots.items()}
        return {"size": grid.size, "spots": places}

    @routes.get("/cameras/<int(max=99):index>.jpg")
    def thumbnail(index: int) -> Response:
        seen = watcher.still() if str(index) == index_of(watcher.camera) else glimpse(str(index))
        return abort(404, "That camera is gone.") if seen is None else picture(seen, THUMBNAIL_SIDE)

    @routes.put("/camera")
    def choose() -> Json:
        table.choose_camera(body(Choice).source)
        return {"links": phone.links()}

    @routes.get("/phone")
    def phone_link() -> Json:
        return links_json(phone.links())

    @routes.get("/camera.jpg")
    def latest() -> Response:
        if "plain" in request.args:
            return Response(jpeg(watcher.still(), 90), mimetype="image/jpeg")
        if "unmarked" in request.args and watcher.calibrated:
            return picture(watcher.sight()[0], 2 * PREVIEW_SIDE)  # a part of it is enlarged
        return picture(watcher.annotated())

    @routes.get("/capture")
    def capture() -> Response:
        return attachment(watcher.capture(), "application/zip", "what-happened.ufscap")

    return routes
