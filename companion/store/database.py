"""The database. Entries are only ever added."""

import json
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from companion.events import Entry, Game
from companion.rules import lay_out, parse_record
from companion.rules.board import Tiles
from companion.rules.engine import REVISION
from companion.store.codec import decode, encode

FORMAT = 1
_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started REAL NOT NULL,
    header TEXT NOT NULL,
    tiles TEXT NOT NULL,
    rules INTEGER NOT NULL,
    summary TEXT NOT NULL,
    name TEXT NOT NULL,
    practice INTEGER NOT NULL
);
CREATE TABLE photos (id INTEGER PRIMARY KEY, jpeg BLOB NOT NULL);
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games,
    number INTEGER NOT NULL,
    time REAL NOT NULL,
    source TEXT NOT NULL,
    event TEXT NOT NULL,
    photo INTEGER REFERENCES photos,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE campaigns (id INTEGER PRIMARY KEY AUTOINCREMENT, story TEXT NOT NULL);
CREATE TABLE missions (
    game INTEGER PRIMARY KEY REFERENCES games,
    campaign INTEGER NOT NULL REFERENCES campaigns
);
CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class StoreError(Exception):
    """The message is for the player."""


class NoSuchGame(StoreError):
    pass


def _summary(game: Game) -> str:
    """What the list of games shows, kept so that listing replays nothing."""
    state = game.state
    facts = {"status": state.status, "round": state.round, "validated": state.validated}
    return json.dumps({"title": game.board.title, "moves": len(game.outcomes), **facts})


class Store:
    def __init__(self, folder: Path) -> None:
        self.folder, self._path = folder, folder / "games.sqlite3"
        self._lock = threading.RLock()
        try:
            folder.mkdir(parents=True, exist_ok=True)
            self._db = sqlite3.connect(self._path, check_same_thread=False, isolation_level=None)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot keep games in {folder} ({error}): set UFS_DATA.") from None
        try:
            self._prepare()
        except StoreError:
            self._db.close()
            raise

    def _prepare(self) -> None:
        with self._connection() as db:
            (version,) = db.execute("PRAGMA user_version").fetchone()
            if version > FORMAT:
                raise StoreError(f"{self._path} is from a newer release: upgrade ufs-companion.")
            db.execute("PRAGMA journal_mode = WAL")
            db.execute("PRAGMA synchronous = FULL")
            if version == 0:
                db.executescript(_SCHEMA)

    def close(self) -> None:
        with self._lock:
            self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All of it is stored, or none. One inside another is stored when the outer one ends."""
        with self._connection() as db:
            outermost = not db.in_transaction
            db.execute("SAVEPOINT step")
            try:
                yield db
                db.execute("RELEASE step")
            except BaseException:
                if outermost:
                    db.rollback()
                elif db.in_transaction:  # a full disk ends the whole transaction by itself
                    db.execute("ROLLBACK TO step")
                    db.execute("RELEASE step")
                raise

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        try:
            with self._lock:
                yield self._db
        except sqlite3.IntegrityError:
            raise StoreError("Another copy of the app has changed this game: close one.") from None
        except sqlite3.Error as error:
            raise StoreError(f"Cannot use {self._path}: {error}.") from None

    def create(
        self,
        game: Game,
        tiles: Tiles,
        started: float,
        live: bool,
        name: str = "",
        practice: bool = False,
    ) -> int:
        row = (started, "\n".join(game.board.setup.header()), json.dumps(tiles), REVISION)
        with self.transaction() as db:
            (game_id,) = db.execute(
                "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, '', ?, ?) RETURNING id",
                (*row, name, practice),
            ).fetchone()
            self._append(game_id, game, 0, None)
            if live:
                db.execute("REPLACE INTO settings VALUES ('live', ?)", (json.dumps(game_id),))
        return int(game_id)

    def append(self, game_id: int, game: Game, stored: int, photo: bytes | None = None) -> None:
        """Adds the entries after the first `stored`: all of them, or none."""
        with self.transaction() as db:
            added = db.execute("INSERT INTO photos VALUES (NULL, ?)", (photo,)) if photo else None
            self._append(game_id, game, stored, added.lastrowid if added else None)

    def _append(self, game_id: int, game: Game, stored: int, photo_id: int | None) -> None:
        self._db.executemany(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)",
            (
                (
                    game_id,
                    number,
                    entry.time,
                    entry.source,
                    json.dumps(encode(entry.event)),
                    photo_id,
                )
                for number, entry in enumerate(game.entries[stored:], stored)
            ),
        )
        self._db.execute("UPDATE games SET summary = ? WHERE id = ?", (_summary(game), game_id))

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as db:
            return db.execute(query, values).fetchall()

    def load(self, game_id: int) -> Game:
        found = self.rows("SELECT header, tiles, rules FROM games WHERE id = ?", game_id)
        if not found:
            raise NoSuchGame(f"There is no game {game_id}.")
        header, tiles, rules = found[0]
        if rules > REVISION:
            raise StoreError(f"Game {game_id} is from a newer release: upgrade ufs-companion.")
        game = Game(lay_out(parse_record(header).setup, json.loads(tiles)))
        query = "SELECT event, source, time FROM entries WHERE game = ? ORDER BY number"
        for event, source, time in self.rows(query, game_id):
            game = game.after(Entry(decode(json.loads(event)), source, time))
        return game

    def summaries(self) -> list[dict[str, object]]:
        rows = self.rows("SELECT id, started, summary FROM games ORDER BY id DESC")
        return [{"id": id_, "started": started, **json.loads(text)} for id_, started, text in rows]

    def photographed(self, game_id: int) -> set[int]:
        """The numbers of the entries that have a photo."""
        query = "SELECT number FROM entries WHERE game = ? AND photo IS NOT NULL"
        return {number for (number,) in self.rows(query, game_id)}

    def photo(self, game_id: int, number: int) -> bytes | None:
        query = "SELECT jpeg FROM entries JOIN photos ON photo = id WHERE game = ? AND number = ?"
        return next((bytes(jpeg) for (jpeg,) in self.rows(query, game_id, number)), None)

    def setting(self, name: str, default: Any = None) -> Any:
        rows = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return json.loads(rows[0][0]) if rows else default

    def remember(self, name: str, value: object) -> None:
        self.rows("REPLACE INTO settings VALUES (?, ?)", name, json.dumps(value))
