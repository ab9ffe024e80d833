"""Routes for importing files, and for playing a game's film."""

import time
from collections.abc import Iterator
from dataclasses import asdict

from flask import Blueprint, Response, abort, request, send_file

from companion.library.importing.jobs import MAX_BYTES
from companion.rules import parse_record
from companion.store import films
from companion.table.table import Table
from companion.web.play.games import GAME
from companion.web.play.views import Json
from vision.sources.frames import Video
from vision.sources.photos import thumbnail

# A browser tells the codec from the content. It plays a phone's .MOV only under the name of MP4.
CONTAINERS = {".webm": "video/webm", ".mkv": "video/webm"}
LONGEST_PAUSE = 1.0  # seconds between two pictures, even if the film has a gap


def film_routes(table: Table) -> Blueprint:
    routes = Blueprint("films", __name__, url_prefix="/api")
    store, imports = table.games.store, table.imports

    @routes.get("/imports")
    def jobs() -> Json:
        return {"imports": [asdict(job) for job in imports.jobs], "most_bytes": imports.room()}

    @routes.post("/imports")
    def upload() -> tuple[Json, int]:
        size = request.content_length or 0
        request.max_content_length = MAX_BYTES if size > MAX_BYTES else imports.room()
        if imports.room() < size <= MAX_BYTES:
            abort(413, f"That file has {size:,} bytes, and the disk has less room.")
        asked = request.args
        setup = parse_record(asked["setup"]) if "setup" in asked else None
        modified = asked.get("modified", type=float)
        return asdict(imports.add(asked.get("name", ""), request.stream, setup, modified)), 202

    @routes.delete("/imports/<int:job_id>")
    def dismiss(job_id: int) -> Json:
        return asdict(imports.dismiss(job_id) or abort(404, f"There is no import {job_id}."))

    def film_of(game_id: int) -> films.Film:
        film = films.film_of(store, game_id) or abort(404, "That game has no film.")
        return film if film.there else abort(404, f"The film is no longer at {film.path}.")

    @routes.get(f"/games{GAME}/film")
    def file(game_id: int) -> Response:
        path = film_of(game_id).path
        return send_file(path, CONTAINERS.get(path.suffix.lower(), "video/mp4"))

    @routes.get(f"/games{GAME}/film.mjpeg")
    def pictures(game_id: int) -> Response:
        """Plays the film as a stream of JPEGs, for a browser that cannot decode it."""
        since = max(0.0, request.args.get("from", 0.0, float))
        video = Video(film_of(game_id).path)

        def played() -> Iterator[bytes]:
            began = time.monotonic()
            yield b"--frame\r\n"
            if since >= video.seconds:
                return
            for frame in video.frames(since=since):
                due = began + frame.time - since
                if table.queue.stop.wait(min(LONGEST_PAUSE, due - time.monotonic())):
                    return
                yield b"Content-Type: image/jpeg\r\n\r\n%b\r\n--frame\r\n" % thumbnail(
                    frame.picture
                )

        return Response(played(), mimetype="multipart/x-mixed-replace; boundary=frame")

    @routes.delete(f"/games{GAME}/film")
    def delete(game_id: int) -> Json:
        if not films.is_our_copy(store, film := film_of(game_id)):
            abort(409, "That film is your own file, which the app leaves alone.")
        try:
            film.path.unlink()
        except OSError as error:
            abort(409, f"The film cannot be deleted just now: {error.strerror}.")
        return {}

    return routes
