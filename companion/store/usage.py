"""What takes room in the data folder, and clearing the parts that no game's log needs."""

import shutil
from contextlib import suppress
from pathlib import Path

from companion.store import films, photos
from companion.store.database import Store
from companion.store.folder import explained

ANALYSES = "analyses"  # the coach's folder
OBSERVATIONS = "observations"  # It has folders whose names start with a game's id and a dash.
CLEARABLE = ("deleted-games", "films", "stray-films", "analyses", "observations", "old-profiles")
_OF_DELETED_GAMES = "game IN (SELECT id FROM games WHERE deleted)"


def size_of(path: Path) -> int:
    """Gives the bytes of a file, or of all files in a folder."""
    total = 0
    for file in [path, *path.rglob("*")]:
        with suppress(OSError):  # A temporary file may go at any moment.
            if file.is_file():
                total += file.stat().st_size
    return total


def _clearable_paths(store: Store) -> dict[str, list[Path]]:
    paths: dict[str, list[Path]] = {part: [] for part in CLEARABLE}
    query = "SELECT path, min(deleted) FROM films JOIN games ON game = id GROUP BY path"
    deleted = dict(store.rows(query))
    for path in (store.folder / films.UPLOADS).glob("*"):
        stored_path = path.relative_to(store.folder).as_posix()
        if stored_path not in deleted:
            paths["stray-films"].append(path)
        elif deleted[stored_path]:
            paths["deleted-games"].append(path)
        else:
            paths["films"].append(path)
    paths["analyses"] = list((store.folder / ANALYSES).glob("*"))
    deleted_ids = {str(game_id) for (game_id,) in store.rows("SELECT id FROM games WHERE deleted")}
    for path in (store.folder / OBSERVATIONS).glob("*"):
        is_deleted = path.name.partition("-")[0] in deleted_ids
        paths["deleted-games" if is_deleted else "observations"].append(path)
    paths["old-profiles"] = list(store.folder.glob("*.migrated-*"))
    return paths


def sizes(store: Store) -> dict[str, int]:
    """Gives the bytes that each part takes. Together the parts are the whole folder."""
    parts = {part: sum(map(size_of, paths)) for part, paths in _clearable_paths(store).items()}
    with store.connection() as db:
        all_photos = photos.usage(db)[1]
        query = f"SELECT total(bytes) FROM photos WHERE {_OF_DELETED_GAMES}"
        deleted_photos = int(db.execute(query).fetchone()[0])
    parts["deleted-games"] += deleted_photos
    parts["photos"] = all_photos - deleted_photos
    parts["backups"] = size_of(store.backups)
    parts["games"] = max(0, size_of(store.folder) - sum(parts.values()))
    return parts


def clear(store: Store, part: str) -> None:
    """Deletes one of the CLEARABLE parts for good."""
    with explained(store.folder):
        for path in _clearable_paths(store)[part]:
            if path.is_dir():
                shutil.rmtree(path)
            else:
                path.unlink(missing_ok=True)
    if part == "deleted-games":
        store.rows(f"DELETE FROM photos WHERE {_OF_DELETED_GAMES}")
