"""Where the film of an imported game is. Films are too large for the database and its backups."""

import hashlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.store.database import Store

UPLOADS = "films"  # in the data folder


class Film(NamedTuple):
    name: str
    path: Path
    fingerprint: str

    @property
    def there(self) -> bool:
        """Whether the film is still at its path, and not another file of the same name."""
        with suppress(OSError, ValueError):
            return self.path.is_file() and fingerprint(self.path) == self.fingerprint
        return False


def fingerprint(path: Path) -> str:
    """Identifies a file by its size and its first megabyte, as a film may be huge."""
    with path.open("rb") as file:
        return f"{path.stat().st_size}-{hashlib.sha256(file.read(1 << 20)).hexdigest()}"


def link(store: Store, game_id: int, film: Film) -> None:
    values = game_id, film.name, film.path.as_posix(), film.fingerprint
    store.rows("INSERT INTO films VALUES (?, ?, ?, ?)", *values)


def film_of(store: Store, game_id: int) -> Film | None:
    query = "SELECT name, path, fingerprint FROM films WHERE game = ?"
    for name, path, stored_fingerprint in store.rows(query, game_id):
        return Film(name, store.folder.resolve() / path, stored_fingerprint)
    return None


def game_of(store: Store, path: Path) -> int | None:
    rows = store.rows("SELECT game FROM films WHERE path = ?", path.as_posix())
    return rows[0][0] if rows else None


def is_our_copy(store: Store, film: Film) -> bool:
    return film.path.parent == store.folder.resolve() / UPLOADS and film.there
