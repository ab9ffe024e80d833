"""Routes for all that the app keeps: its size, its backups, and restoring them."""

import shutil
import tempfile
from contextlib import ExitStack
from datetime import date

from flask import Blueprint, Response, abort, request, send_file
from pydantic import BaseModel, Field

from companion.store import photos, usage
from companion.store.backup.kept import AUTOMATIC, Backup, files_of
from companion.store.backup.restoring import BEFORE_RESTORE
from companion.store.backup.unpacking import MAX_BYTES
from companion.store.folder import explained, made_at, scratch
from companion.table.table import Table
from companion.web.bodies import Confirmation, body
from companion.web.play.views import Json


class Budget(BaseModel):
    megabytes: int = Field(ge=0, le=photos.LARGEST_BUDGET // photos.MEGABYTE)


def _backup_json(backup: Backup) -> Json:
    return {
        "name": backup.path.name,
        "kind": backup.kind,
        "made": made_at(backup.path),
        "bytes": sum(map(usage.size_of, files_of(backup))),
        "games": None if backup.games is None else len(backup.games),
        "missing": len(backup.missing),
        "offered": backup.offered,
    }


def storage_routes(table: Table) -> Blueprint:
    routes = Blueprint("storage", __name__)
    store, safekeeping = table.games.store, table.safekeeping

    @routes.get("/storage")
    def storage() -> Json:
        with store.connection() as db:
            count, size = photos.usage(db)
        with safekeeping.listed_backups() as kept:
            backups = [_backup_json(backup) for backup in kept]
        automatic = [backup["made"] for backup in backups if backup["kind"] == AUTOMATIC]
        return {
            "photos": count,
            "bytes": size,
            "megabytes": store.photo_budget // photos.MEGABYTE,
            "photos_removed": store.photos_removed,
            "restored": any(backup["kind"] == BEFORE_RESTORE for backup in backups),
            "automatic": automatic[0] if automatic else None,
            "notices": safekeeping.concerns(),
            "folder": str(store.folder),
            "free": shutil.disk_usage(store.folder).free,
            "sizes": usage.sizes(store),
            "backups": backups,
        }

    @routes.put("/storage")
    def set_budget() -> Json:
        store.set_photo_budget(body(Budget).megabytes * photos.MEGABYTE)
        return storage()

    @routes.delete("/storage/warnings")
    def dismiss_warnings() -> Json:
        safekeeping.dismiss_warnings()
        return storage()

    @routes.post("/storage/missing")
    def bring_back() -> Json:
        safekeeping.bring_back()
        return storage()

    @routes.delete("/storage/missing")
    def give_up() -> Json:
        safekeeping.give_up()
        return storage()

    @routes.delete("/storage/parts/<name>")
    def clear(name: str) -> Json:
        if name not in usage.CLEARABLE:
            abort(404, f"Only these can be cleared: {', '.join(usage.CLEARABLE)}.")
        usage.clear(store, name)
        return storage()

    @routes.get("/backup")
    def back_up() -> Response:
        with explained(store.folder), ExitStack() as on_failure:
            file = on_failure.enter_context(tempfile.TemporaryFile(dir=store.folder))
            safekeeping.write_backup(file)
            file.seek(0)
            on_failure.pop_all()  # The response closes the file.
        return send_file(file, "application/zip", True, f"ufs-backup-{date.today()}.zip")

    @routes.post("/restore")
    def restore() -> Json:
        request.max_content_length = MAX_BYTES
        with scratch(store.folder) as folder:
            upload = folder / "upload.zip"
            with upload.open("wb") as file:
                shutil.copyfileobj(request.stream, file)
            safekeeping.restore(upload)
        return storage()

    @routes.post("/restore/undo")
    def undo_restore() -> Json:
        safekeeping.undo_restore()
        return storage()

    @routes.post("/backups/<name>/restore")
    def restore_kept(name: str) -> Json:
        safekeeping.restore(safekeeping.backup_named(name).path)
        return storage()

    @routes.delete("/backups/<name>")
    def delete_kept(name: str) -> Json:
        safekeeping.delete_backup(name, body(Confirmation).confirmed)
        return storage()

    return routes
