"""Adding what a backup holds and the database lacks, without replacing anything."""

import json
import sqlite3
from contextlib import closing
from typing import Any

from companion.store import photos, profiles
from companion.store.backup.kept import GIVEN_UP, Backup
from companion.store.backup.marks import holder_of, marks_in
from companion.store.backup.unpacking import unpacked
from companion.store.database import Store
from companion.store.folder import end_offer, explained


def _insert(db: sqlite3.Connection, table: str, row: dict[str, Any]) -> int:
    """Inserts the row under its own id if that is free, and gives the id that it got."""
    if db.execute(f"SELECT 1 FROM {table} WHERE id = ?", (row["id"],)).fetchone():
        row = row | {"id": None}
    marks = ", ".join("?" * len(row))
    query = f"INSERT INTO {table} ({', '.join(row)}) VALUES ({marks}) RETURNING id"
    return int(db.execute(query, list(row.values())).fetchone()[0])


def _rows(db: sqlite3.Connection, query: str, *values: object) -> list[dict[str, Any]]:
    cursor = db.execute(query, values)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


class _Merger:
    """Copies from the backup's database, `source`, into the app's, `db`."""

    def __init__(self, source: sqlite3.Connection, db: sqlite3.Connection) -> None:
        self.source, self.db = source, db
        self.ids: dict[int, int] = {}  # each game's id in the app, by its id in the backup
        self.added: set[int] = set()  # the backup's ids of the games that the app did not have

    def games(self) -> None:
        """Adds each missing game. One that the app has the beginning of gets its later entries."""
        beginnings = {}
        for own_id, mark in marks_in(self.db).items():
            if (source_id := holder_of(self.source, mark)) is not None:
                beginnings[source_id] = own_id, mark.entries
        holders = {id_: holder_of(self.db, mark) for id_, mark in marks_in(self.source).items()}
        for source_id, holder in holders.items():
            (row,) = _rows(self.source, "SELECT * FROM games WHERE id = ?", source_id)
            if holder is not None:
                self.ids[source_id] = holder
            elif source_id in beginnings:
                self._extend(row, *beginnings[source_id])
            else:
                self._add(row)

    def _add(self, game: dict[str, Any]) -> None:
        own_id = _insert(self.db, "games", game)
        self._extend(game, own_id, 0)
        self.added.add(game["id"])
        query = "SELECT name, path, fingerprint FROM films WHERE game = ?"
        for film in self.source.execute(query, (game["id"],)):
            self.db.execute("INSERT INTO films VALUES (?, ?, ?, ?)", (own_id, *film))

    def _extend(self, game: dict[str, Any], own_id: int, first_entry: int) -> None:
        self.ids[game["id"]] = own_id
        self.db.execute("UPDATE games SET summary = ? WHERE id = ?", (game["summary"], own_id))
        entries_by_photo: dict[int | None, list[int]] = {}
        query = """SELECT photo, number, time, source, event FROM entries
            WHERE game = ? AND number >= ?"""
        for photo_id, number, *entry in self.source.execute(query, (game["id"], first_entry)):
            insert = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, NULL)"
            self.db.execute(insert, (own_id, number, *entry))
            entries_by_photo.setdefault(photo_id, []).append(number)
        for photo_id, entries in entries_by_photo.items():
            for (jpeg,) in self.source.execute("SELECT jpeg FROM photos WHERE id = ?", (photo_id,)):
                photos.add(self.db, own_id, entries, jpeg)

    def campaigns(self, all_of_them: bool) -> None:
        """Adds the campaigns that the added games belong to, or else all that the app lacks."""
        in_campaigns = {game_id for (game_id,) in self.db.execute("SELECT game FROM missions")}
        for campaign in _rows(self.source, "SELECT * FROM campaigns"):
            query = "SELECT game FROM missions WHERE campaign = ?"
            games = [game_id for (game_id,) in self.source.execute(query, (campaign["id"],))]
            own_games = [self.ids[game_id] for game_id in games if game_id in self.ids]
            wanted = all_of_them or not self.added.isdisjoint(games)
            story = self._renumbered(campaign["story"])
            if own_games:
                present = not in_campaigns.isdisjoint(own_games)
            else:
                present = bool(_rows(self.db, "SELECT id FROM campaigns WHERE story = ?", story))
            if wanted and not present:
                own_id = _insert(self.db, "campaigns", campaign | {"story": story})
                links = [(game_id, own_id) for game_id in own_games]
                self.db.executemany("INSERT OR IGNORE INTO missions VALUES (?, ?)", links)

    def _renumbered(self, story: str) -> str:
        """Gives a campaign's stored JSON with the ids that its games have in our database."""
        try:
            fields = json.loads(story)
            for mission in fields.get("missions", []):
                mission["game"] = self.ids.get(mission.get("game"))
        except (ValueError, AttributeError, TypeError):
            return story  # It is damaged, and its page will say so.
        return json.dumps(fields)

    def results(self) -> None:
        """Adds the results of games that were played without the app."""
        present = {result for (result,) in self.db.execute("SELECT result FROM results")}
        for row in _rows(self.source, "SELECT * FROM results"):
            if row["result"] not in present:
                _insert(self.db, "results", row)

    def profiles_and_settings(self) -> None:
        """Adds the backup's camera profiles, and each setting that the app has no value for."""
        numbers: dict[int | None, int] = {}
        for profile in _rows(self.source, "SELECT * FROM profiles"):
            same = _rows(self.db, "SELECT id FROM profiles WHERE file = ?", profile["file"])
            numbers[profile["id"]] = (
                same[0]["id"] if same else _insert(self.db, "profiles", profile)
            )
        if not profiles.in_use(self.db):
            for number, copy in self.source.execute("SELECT profile, copy FROM profile_in_use"):
                profiles.use(self.db, numbers.get(number), copy)
        for name, value in self.source.execute("SELECT name, value FROM settings"):
            if name == "live":
                value = json.dumps(self.ids.get(int(value)) if value.isdecimal() else None)
            if name != GIVEN_UP:
                self.db.execute("INSERT OR IGNORE INTO settings VALUES (?, ?)", (name, value))


def bring_back(store: Store, backup: Backup) -> None:
    """Adds all that the backup offers, in one transaction."""
    with (
        unpacked(store.folder, backup.path) as database,
        closing(sqlite3.connect(database)) as source,
        store.transaction() as db,
    ):
        merger = _Merger(source, db)
        merger.games()
        merger.campaigns(all_of_them=backup.offered_whole)
        if backup.offered_whole:
            merger.results()
            merger.profiles_and_settings()
    with explained(store.folder):
        end_offer(backup.path)
