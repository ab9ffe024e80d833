"""Routes for reviewing and exporting games, and for backing up and restoring everything."""

import json
import shutil
import tempfile
from datetime import date
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_file
from pydantic import BaseModel, Field

from companion.library.importing.files import EXPORT_FORMAT
from companion.store import backup, films, photos
from companion.store.folder import automatic_backups, made_at
from companion.table.table import Table
from companion.web.bodies import attachment, body
from companion.web.play.games import GAME
from companion.web.play.views import Json
from companion.web.review.exports import moves_csv, review_page
from companion.web.review.reviews import bg_stats_link, full_review


class Budget(BaseModel):
    megabytes: int = Field(ge=0, le=photos.LARGEST_BUDGET // photos.MEGABYTE)


def archive_routes(table: Table) -> Blueprint:
    routes, games, store = (
        Blueprint("archive", __name__, url_prefix="/api"),
        table.games,
        table.games.store,
    )

    @routes.get(f"/games{GAME}/review")
    def review(game_id: int) -> Json:
        game, label, started = games.get(game_id), store.label(game_id), store.started(game_id)
        film = films.film_of(store, game_id)
        return full_review(game, store.photographed(game_id)) | {
            "name": label.name,
            "notes": label.notes,
            "started": started,
            "film": film
            and {"name": film.name, "there": film.there, "copy": films.is_our_copy(store, film)},
            "bg_stats": bg_stats_link(game, game_id, started),
        }

    @routes.get(f"/games{GAME}/export.<any(json, csv, html):kind>")
    def export(game_id: int, kind: str) -> Response:
        if kind == "csv":
            text = moves_csv(games.get(game_id), store.label(game_id).name)
        elif kind == "html":
            kept = {n: store.photo(game_id, n) for n in set(store.photographed(game_id).values())}
            text = review_page(review(game_id), {n: jpeg for n, jpeg in kept.items() if jpeg})
        else:
            text = json.dumps({"format": EXPORT_FORMAT, **review(game_id)}, indent=1)
        mimetype = "application/json" if kind == "json" else f"text/{kind}"
        return attachment(text, mimetype, f"game-{game_id}.{kind}")

    @routes.get("/storage")
    def storage() -> Json:
        with store.connection() as db:
            count, size = photos.usage(db)
        return {
            "photos": count,
            "bytes": size,
            "megabytes": store.photo_budget // photos.MEGABYTE,
            "restored": bool(backup.set_aside(store)),
            "automatic": next(map(made_at, automatic_backups(store.folder)), None),
            "notices": store.notices,
        }

    @routes.put("/storage")
    def set_budget() -> Json:
        store.set_photo_budget(body(Budget).megabytes * photos.MEGABYTE)
        return storage()

    @routes.get("/backup")
    def back_up() -> Response:
        with backup.scratch(store.folder):
            file = tempfile.TemporaryFile(dir=store.folder)  # noqa: SIM115 - the response closes it
            backup.back_up(store, file)
        file.seek(0)
        return send_file(file, "application/zip", True, f"ufs-backup-{date.today()}.zip")

    def restore_from(source: Path) -> Json:
        def swap() -> None:
            backup.restore(store, folder)
            table.reload()

        with backup.unpacked(store.folder, source, store) as folder:
            table.owner.do(swap)
        return storage()

    @routes.post("/restore")
    def restore() -> Json:
        request.max_content_length = backup.MAX_BYTES
        with backup.scratch(store.folder) as folder:
            with (upload := folder / "upload.zip").open("wb") as file:
                shutil.copyfileobj(request.stream, file)
            return restore_from(upload)

    @routes.post("/restore/undo")
    def undo_restore() -> Json:
        for kept in backup.set_aside(store):
            return restore_from(kept)
        return abort(409, "Nothing has been restored yet.")

    return routes
