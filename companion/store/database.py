"""The database. Entries are only ever added, and a deleted game is only marked so."""

import json
import sqlite3
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from companion.events import Entry, Game
from companion.rules import RecordError, lay_out, parse_record
from companion.rules.board import REVISION, Tiles
from companion.store import photos, profiles, secret_settings
from companion.store.codec import adapter, decode, encode
from companion.store.durable import move_into_place, private_folder, write_privately
from companion.store.errors import Damaged, InUse, NoSuchGame, StoreError
from companion.store.folder import (
    BACKUPS,
    DATABASE,
    LOCK_WAIT,
    SECRETS,
    claimed,
    explained,
    offer_last_backup,
    scratch,
    set_database_aside,
    turn,
)
from companion.store.schema import FIRST_WITHOUT_SECRETS, MIGRATIONS, create, format_of, migrate
from companion.store.summaries import SUMMARY_VERSION, summary, summary_of_damaged

__all__ = ["Label", "NoSuchGame", "Store", "StoreError"]
STARTED_AFRESH = (
    "The database was missing, so the app has started afresh. "
    "Settings lists the backups, and 'ufs restore' brings one back too."
)


@dataclass(frozen=True)
class Label:
    """What the player has said of a game. Unlike its log, it can be changed.

    Each field is a column of `games`, and a field of an export.
    """

    name: str = ""
    notes: str = ""
    practice: bool = False  # left out of the win rates
    teaching: bool = False
    abandoned: bool = False
    deleted: bool = False
    day: str = ""  # such as "2026-03-01", if it was not played on the day that it was started


_LABEL = ", ".join(field.name for field in fields(Label))


def _label(*row: Any) -> Label:
    name, notes, practice, teaching, abandoned, deleted, day = row
    return Label(name, notes, bool(practice), bool(teaching), bool(abandoned), bool(deleted), day)


class Store:
    """The data folder. One Store at a time has it, until it is closed or its process ends."""

    def __init__(self, folder: Path, guest: bool = False) -> None:
        """A `guest` may add games while the app runs. No other Store opens until it is closed."""
        self.folder = folder
        self.path = folder / DATABASE
        self.backups = folder / BACKUPS
        self.secrets = folder / SECRETS  # Only its owner can read it, and no backup includes it.
        self.notices: list[str] = []  # These tell of losses and damage that do not stop play.
        self.beside_app = False  # This is a guest, and another process has the folder.
        self._lock = threading.RLock()
        self._once_stored: list[Callable[[], None]] = []
        with ExitStack() as until_closed, ExitStack() as until_opened:
            try:
                # A guest keeps its turn until it is closed. The app needs it only to open.
                turn_lasts = until_closed if guest else until_opened
                turn_lasts.enter_context(turn(folder))
                until_closed.enter_context(claimed(folder))
            except InUse:
                if not (guest and self.path.exists()):
                    raise
                self.beside_app = True
            except OSError as error:
                message = f"Cannot keep games in {folder} ({error}): set UFS_DATA."
                raise StoreError(message) from None
            with explained(folder):
                self._db = until_closed.enter_context(closing(self._connect()))
                self._prepare()
            self._opened = until_closed.pop_all()

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists():
            self._start_afresh()
        elif self.path.stat().st_size == 0:
            raise sqlite3.DatabaseError("it is empty")
        return sqlite3.connect(
            self.path, timeout=LOCK_WAIT, check_same_thread=False, isolation_level=None
        )

    def _start_afresh(self) -> None:
        """Makes a new database in a draft, so that an empty file can only mean damage."""
        set_database_aside(self.folder)  # A journal may be left, which must not be replayed.
        with scratch(self.folder) as folder:
            draft = folder / DATABASE
            create(draft)
            offer_last_backup(self.folder)
            move_into_place(draft, self.path)
        if any(self.backups.glob("*")):
            self.notify(STARTED_AFRESH)

    def _prepare(self) -> None:
        db = self._db
        found = format_of(db, str(self.path))
        if self.beside_app and found < len(MIGRATIONS):
            raise InUse(f"An older release is using {self.folder}: close it first.")
        # SQLite's write-ahead log does not work on a network drive, and up to version 3.51.2 two
        # processes that write through it can corrupt the database. This journal has neither fault.
        db.execute("PRAGMA journal_mode = TRUNCATE")
        db.execute("PRAGMA synchronous = FULL")
        db.execute("PRAGMA fullfsync = ON")  # macOS flushes the drive only when told to.
        if self.beside_app:
            return
        private_folder(self.secrets)
        if found < FIRST_WITHOUT_SECRETS:
            secret_settings.move_out(db, self.secrets, private_folder(self.backups))
        migrate(db, found, self.backups)
        with self.transaction():
            taken = profiles.take_in_files(db, self.folder)
        for path in taken:
            path.rename(f"{path}.migrated-{time.time_ns()}")

    def notify(self, notice: str) -> None:
        if notice not in self.notices:
            self.notices.append(notice)

    def close(self) -> None:
        with self._lock:
            self._opened.close()

    @contextmanager
    def connection(self) -> Iterator[sqlite3.Connection]:
        """Gives the connection to one thread at a time, and words its errors for the player."""
        with explained(self.folder), self._lock:
            yield self._db

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Stores all of the block's changes or none. A nested one is stored with the outermost."""
        with self.connection() as db:
            outermost, waiting = not db.in_transaction, len(self._once_stored)
            db.execute("BEGIN IMMEDIATE" if outermost else "SAVEPOINT step")
            try:
                yield db
                db.execute("COMMIT" if outermost else "RELEASE step")
            except BaseException:
                del self._once_stored[waiting:]
                if outermost:
                    db.rollback()
                elif db.in_transaction:  # a full disk ends the whole transaction by itself
                    db.execute("ROLLBACK TO step")
                    db.execute("RELEASE step")
                raise
            if not outermost:
                return
            due, self._once_stored = self._once_stored, []
        for action in due:
            action()

    def once_stored(self, action: Callable[[], None]) -> None:
        """Runs the action once the open transaction is on disk, and never if that fails."""
        with self.transaction():
            self._once_stored.append(action)

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.connection() as db:
            return db.execute(query, values).fetchall()

    def create(self, game: Game, tiles: Tiles, started: float, label: Label | None = None) -> int:
        header = "\n".join(game.first_board.setup.header())
        with self.transaction() as db:
            (game_id,) = db.execute(
                "INSERT INTO games (started, header, tiles, rules, summary) "
                "VALUES (?, ?, ?, ?, '{}') RETURNING id",
                (started, header, json.dumps(tiles, separators=(",", ":")), game.board.revision),
            ).fetchone()
            self.relabel(game_id, label or Label())
            self.append(game_id, game, 0)
        return int(game_id)

    def append(self, game_id: int, game: Game, stored: int, photo: bytes | None = None) -> None:
        """Adds the entries after the first `stored`: all of them, or none."""
        with self.transaction() as db:
            for number, entry in enumerate(game.entries[stored:], stored):
                row = game_id, number, entry.time, entry.source, json.dumps(encode(entry.event))
                db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, NULL)", row)
            if photo:
                self.add_photo(game_id, range(stored, len(game.entries)), photo)
            update = "UPDATE games SET summary = ? WHERE id = ?"
            db.execute(update, (json.dumps(summary(game)), game_id))

    def add_photo(self, game_id: int, entries: Iterable[int], jpeg: bytes) -> None:
        with self.transaction() as db:
            photos.add(db, game_id, entries, jpeg)
            if removed := photos.trim(db, self.photo_budget):
                self.remember("photos-removed", self.photos_removed + removed)

    def _row(self, game_id: int, columns: str) -> Any:
        for row in self.rows(f"SELECT {columns} FROM games WHERE id = ?", game_id):
            return row
        raise NoSuchGame(f"There is no game {game_id}.")

    def load(self, game_id: int) -> Game:
        """Replays a stored game, even a deleted one."""
        header, tiles, rules = self._row(game_id, "header, tiles, rules")
        query = "SELECT event, source, time FROM entries WHERE game = ? ORDER BY number"
        entries = self.rows(query, game_id)
        try:
            if rules > REVISION:
                raise StoreError(f"Game {game_id} is from a newer release: upgrade ufs-companion.")
            game = Game(lay_out(parse_record(header).setup, json.loads(tiles), rules))
            for event, source, when in entries:
                game = game.after(Entry(decode(json.loads(event)), source, when))
        except (RecordError, ValueError, LookupError, TypeError):
            raise Damaged(
                f"Game {game_id} is damaged, and has been left as it is: a backup may have it."
            ) from None
        return game

    def tiles(self, game_id: int) -> Tiles:
        """Gives the tile values that the game was played with."""
        return dict(json.loads(self._row(game_id, "tiles")[0]))

    def started(self, game_id: int) -> float:
        return float(self._row(game_id, "started")[0])

    def label(self, game_id: int) -> Label:
        return _label(*self._row(game_id, _LABEL))

    def relabel(self, game_id: int, label: Label) -> None:
        values = asdict(label).values()
        marks = ", ".join("?" * len(values))
        self.rows(f"UPDATE games SET ({_LABEL}) = ({marks}) WHERE id = ?", *values, game_id)

    def campaign_of(self, game_id: int) -> int | None:
        rows = self.rows("SELECT campaign FROM missions WHERE game = ?", game_id)
        return rows[0][0] if rows else None

    def _refresh_summaries(self) -> None:
        """Works out again the summaries that an earlier release stored, a few at a time."""
        query = """SELECT id, summary FROM games
            WHERE json_extract(summary, '$.version') IS NOT ? LIMIT 20"""
        while self.rows(query, SUMMARY_VERSION):
            with self.transaction() as db:
                for game_id, old in db.execute(query, (SUMMARY_VERSION,)).fetchall():
                    try:
                        new = summary(self.load(game_id))
                    except StoreError:
                        new = summary_of_damaged(json.loads(old))
                    update = "UPDATE games SET summary = ? WHERE id = ?"
                    db.execute(update, (json.dumps(new), game_id))

    def summaries(self) -> list[dict[str, Any]]:
        """Gives each game's summary and label, the newest game first."""
        self._refresh_summaries()
        query = f"""SELECT id, started, campaign, summary, {_LABEL}
            FROM games LEFT JOIN missions ON game = id ORDER BY id DESC"""
        return [
            {"id": game_id, "started": started, "campaign": campaign}
            | json.loads(facts)
            | vars(_label(*label))
            for game_id, started, campaign, facts, *label in self.rows(query)
        ]

    def photographed(self, game_id: int) -> dict[int, int]:
        """Maps each entry that has a photo to the first entry with that same photo."""
        query = """SELECT number, min(number) OVER (PARTITION BY photo)
            FROM entries JOIN photos ON photo = id WHERE entries.game = ?"""
        return dict(self.rows(query, game_id))

    def photo(self, game_id: int, number: int) -> bytes | None:
        query = """SELECT jpeg FROM entries JOIN photos ON photo = id
            WHERE entries.game = ? AND number = ?"""
        return next((bytes(jpeg) for (jpeg,) in self.rows(query, game_id, number)), None)

    @property
    def photo_budget(self) -> int:
        """The most bytes that all photos together may take."""
        return int(self.setting("photo-budget", photos.DEFAULT_BUDGET))

    @property
    def photos_removed(self) -> int:
        """How many photos have made way for newer ones since the budget was last set."""
        return int(self.setting("photos-removed", 0))

    def set_photo_budget(self, budget: int) -> None:
        with self.transaction() as db:
            self.remember("photo-budget", budget)
            self.remember("photos-removed", 0)
            photos.trim(db, budget)

    def setting(self, name: str, default: Any = None, kind: Any = None) -> Any:
        """Gives a setting. Its type must be `kind`, or without that the type of the default.

        A value of another type is set aside as damaged, with a notice.
        """
        if kind is None:
            kind = Any if default is None else type(default)
        with self.connection():
            text = self._setting_json(name)
            if text is None:
                return default
            try:
                return adapter(kind).validate_json(text)
            except ValidationError:
                self._set_aside(name)
                return default

    def _setting_json(self, name: str) -> str | bytes | None:
        if name in secret_settings.NAMES:
            path = secret_settings.file_of(self.secrets, name)
            return path.read_bytes() if path.exists() else None
        rows = self.rows("SELECT value FROM settings WHERE name = ?", name)
        return rows[0][0] if rows else None

    def _set_aside(self, name: str) -> None:
        new_name = f"{name}.damaged-{time.time_ns()}"
        if name in secret_settings.NAMES:
            secret_settings.file_of(self.secrets, name).rename(self.secrets / new_name)
        else:
            self.rows("UPDATE settings SET name = ? WHERE name = ?", new_name, name)
        self.notify(
            f"The setting '{name}' was damaged, so it has been set aside: "
            "enter it again, or restore a backup."
        )

    def remember(self, name: str, value: object) -> None:
        """Stores a setting. One that is a secret goes to the secrets folder, not the database."""
        text = json.dumps(value)
        with self.connection() as db:
            if name in secret_settings.NAMES:
                write_privately(secret_settings.file_of(self.secrets, name), text.encode())
            else:
                db.execute("REPLACE INTO settings VALUES (?, ?)", (name, text))
