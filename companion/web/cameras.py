"""Routes for choosing a camera, and for its pictures."""

from urllib.parse import urlsplit

import segno
from flask import Blueprint, Response, abort, request
from pydantic import BaseModel, Field

from companion.table.camera import WEBCAMS, glimpse
from companion.table.table import Table
from companion.web.bodies import attachment, body
from companion.web.phone import PhoneLink
from companion.web.views import Json
from vision.dice import shrink
from vision.geometry import Image
from vision.photos import jpeg

PREVIEW_SIDE, THUMBNAIL_SIDE = 1280, 400


class Choice(BaseModel):
    """A page may not name a file: the picture would show it to whoever has the secret."""

    source: str = Field(pattern=r"^(?i:none|phone|[0-9]{1,2}|(https?|rtsp)://[^\s\[\]]{1,500})$")


def picture(image: Image, side: int = PREVIEW_SIDE) -> Response:
    return Response(jpeg(shrink(image, min(1, side / max(image.shape)))), mimetype="image/jpeg")


def camera_routes(table: Table, phone: PhoneLink) -> Blueprint:
    routes, eyes = Blueprint("cameras", __name__, url_prefix="/api"), table.eyes

    def in_use(index: int) -> bool:
        return bool(eyes.camera and eyes.camera.source == str(index))

    @routes.get("/cameras")
    def cameras() -> Json:
        others = [str(i) for i in range(WEBCAMS) if not in_use(i) and glimpse(i) is not None]
        source = eyes.camera.source if eyes.camera else "none"
        return {"chosen": urlsplit(source).hostname or source, "others": others}

    @routes.get(f"/cameras/<int(max={WEBCAMS}):index>.jpg")
    def thumbnail(index: int) -> Response:
        seen = eyes.still() if in_use(index) else glimpse(index)
        return abort(404, "That camera is gone.") if seen is None else picture(seen, THUMBNAIL_SIDE)

    @routes.put("/camera")
    def choose() -> Json:
        source = body(Choice).source
        table.choose_camera(source if "://" in source else source.lower())
        return {"links": phone.links()}

    @routes.get("/phone")
    def phone_link() -> Json:
        links = phone.links()
        codes = [segno.make(link).svg_data_uri(scale=5, light="#fff") for link in links]
        return {"links": links, "codes": codes}

    @routes.get("/camera.jpg")
    def latest() -> Response:
        if "plain" in request.args:
            return Response(jpeg(eyes.still(), 90), mimetype="image/jpeg")
        return picture(eyes.annotated())

    @routes.get("/capture")
    def capture() -> Response:
        return attachment(eyes.capture(), "application/zip", "what-happened.ufscap")

    return routes
