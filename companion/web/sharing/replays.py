"""Joining the pictures of a replay into a video or a GIF.

The page draws the pictures, so that a replay shows the very board that the dashboard does.
"""

import io
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import IO, NamedTuple

import av
import PIL.Image
from flask import Blueprint, Response, request

from companion.rules import Unreadable
from companion.web.bodies import attachment
from vision.errors import VisionError
from vision.geometry import Image
from vision.sources.photos import read_photo

MOST_PICTURES = 400
MOST_BYTES = 100_000_000
MOST_PIXELS = 2_000_000  # in each picture
MOST_TICKS = 50  # for which one picture is shown
TICKS_A_SECOND = 10
GIF_SIDE = 720  # pixels, since a GIF is many times the size of a video


class Slide(NamedTuple):
    file: IO[bytes]
    ticks: int


def _pictures(slides: Sequence[Slide]) -> Iterator[Image]:
    """Decodes them one by one, so that they are never all in memory."""
    shape = None
    for number, slide in enumerate(slides, 1):
        try:
            picture = read_photo(io.BytesIO(slide.file.read()), f"Picture {number}", MOST_PIXELS)
        except VisionError as error:
            raise Unreadable(str(error)) from None
        shape = shape or picture.shape
        if picture.shape != shape or shape[0] % 2 or shape[1] % 2:
            raise Unreadable("A replay's pictures must all have the same even width and height.")
        yield picture


def as_video(slides: Sequence[Slide]) -> bytes:
    """Gives H.264 at a steady rate, which phones and messengers all play."""
    packed = io.BytesIO()
    with av.open(packed, "w", format="mp4") as video:
        stream = video.add_stream("h264", TICKS_A_SECOND, {"preset": "veryfast", "crf": "24"})
        stream.pix_fmt, tick = "yuv420p", 0
        for slide, picture in zip(slides, _pictures(slides), strict=True):
            if tick == 0:
                stream.height, stream.width = picture.shape[:2]
            frame = av.VideoFrame.from_ndarray(picture, format="bgr24").reformat(format="yuv420p")
            frame.time_base = Fraction(1, TICKS_A_SECOND)
            for _ in range(slide.ticks):
                frame.pts, tick = tick, tick + 1
                video.mux(stream.encode(frame))
        video.mux(stream.encode())
    return packed.getvalue()


def as_gif(slides: Sequence[Slide]) -> bytes:
    def frames() -> Iterator[PIL.Image.Image]:
        for picture in _pictures(slides):
            frame = PIL.Image.fromarray(picture[:, :, ::-1])
            frame.thumbnail((GIF_SIDE, GIF_SIDE))
            yield frame.quantize(method=PIL.Image.Quantize.FASTOCTREE)

    packed, later = io.BytesIO(), frames()
    milliseconds = [slide.ticks * 1000 // TICKS_A_SECOND for slide in slides]
    next(later).save(
        packed, "GIF", save_all=True, append_images=later, duration=milliseconds, loop=0
    )
    return packed.getvalue()


def _slides() -> list[Slide]:
    request.max_content_length = MOST_BYTES
    files, ticks = request.files.getlist("picture"), request.form.getlist("ticks", int)
    if not 0 < len(files) <= MOST_PICTURES:
        raise Unreadable(f"A replay has from 1 to {MOST_PICTURES} pictures.")
    if len(ticks) != len(files) or not all(0 < count <= MOST_TICKS for count in ticks):
        raise Unreadable(f"Each picture is shown for 1 to {MOST_TICKS} tenths of a second.")
    return [Slide(file.stream, count) for file, count in zip(files, ticks, strict=True)]


def replay_video_routes() -> Blueprint:
    routes = Blueprint("replays", __name__, url_prefix="/api")

    @routes.post("/replay.mp4")
    def video() -> Response:
        return attachment(as_video(_slides()), "video/mp4", "replay.mp4")

    @routes.post("/replay.gif")
    def gif() -> Response:
        return attachment(as_gif(_slides()), "image/gif", "replay.gif")

    return routes
