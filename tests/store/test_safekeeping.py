"""Kills, full disks, backups, migrations and the files of earlier releases."""

import json
import os
import shutil
import sqlite3
import threading
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random

import pytest

from calibration.profile import parse_profile
from companion.events import Entry, Undone
from companion.library.following.capture import Capture
from companion.library.importing.exports import read_export
from companion.store import schema
from companion.store.codec import KINDS
from companion.store.database import Store, StoreError
from tests.store.support import FORMATS, files_with_a_secret, running
from tests.support import ROUND, begin, call, opening


def test_kills_at_random_moments_lose_no_acknowledged_move(serve, tmp_path):
    """UFS_KILLS sets how many there are."""
    rng, acknowledged, moves = Random(0), {}, ROUND.splitlines()[2:]
    for _ in range(int(os.environ.get("UFS_KILLS", "15"))):
        server = serve("play", "--camera", "none")
        game = call(server, "games", {"record": opening(0)})["id"]
        acknowledged[game] = 0
        killer, fatal_move = threading.Timer(rng.uniform(0, 0.02), server.kill), rng.choice(moves)
        with suppress(OSError, HTTPException):
            for move in moves:
                if move == fatal_move:
                    killer.start()
                acknowledged[game] = call(server, f"games/{game}/moves", {"move": move})["moves"]
        killer.join()
        server.wait()
    with closing(Store(tmp_path / "data")) as store:
        extra = {len(store.load(game).outcomes) - moves for game, moves in acknowledged.items()}
    assert extra <= {0, 1}  # the last may have been stored, and its answer cut off
    assert sum(acknowledged.values()) > 0


def test_a_full_disk_is_named_and_play_goes_on_once_there_is_room(client, store):
    game = begin(client, opening(2))
    before = client.get(game).json
    store.rows("PRAGMA max_page_count = 1")  # SQLite then reports a full disk
    refused = client.post("/api/games", json={"record": ROUND})
    assert (refused.status_code, "is full" in refused.json["error"]["message"]) == (503, True)
    assert client.get("/api/table").json["game"] == before
    store.rows("PRAGMA max_page_count = 99999")
    assert client.post(f"{game}/moves", json={"move": "place g4 a3"}).json["moves"] == 3


def test_a_backup_brings_everything_back_and_a_restore_can_be_undone(client):
    game = begin(client, ROUND, name="Kept")
    client.post("/api/campaigns", json={})
    with client.get("/api/backup") as response:
        backup, before = response.data, client.get(f"{game}/review").json
    later = begin(client, opening(1))
    client.post(f"{game}/undo")
    for junk in (b"", b"junk" * 99, backup[:-99]):
        assert client.post("/api/restore", data=junk).status_code == 400
    assert client.post("/api/restore", data=backup).status_code == 200
    assert client.get(f"{game}/review").json == before
    assert [client.get(p).status_code for p in (later, "/api/campaigns/1")] == [404, 200]
    client.post("/api/restore/undo")
    assert client.get(later).json["live"]


def test_trimming_photos_leaves_the_moves(client, store):
    game_id = int(begin(client, opening(1)).rpartition("/")[2])
    game = store.load(game_id)
    store.append(game_id, longer := game.after(Entry(Undone(), "camera", 0)), 1, b"jpeg")
    assert store.photographed(game_id) == {1: 1}
    assert client.put("/api/storage", json={"megabytes": 0}).json["photos"] == 0
    assert store.load(game_id).entries == longer.entries


def test_a_migration_copies_the_data_first_and_is_all_or_nothing(tmp_path, monkeypatch):
    shutil.copy(FORMATS / "1" / "games.sqlite3", tmp_path)
    released, step = list(schema.MIGRATIONS), "ALTER TABLE games ADD COLUMN extra;"
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, f"{step} not SQL;"])
    with pytest.raises(StoreError):
        Store(tmp_path)
    monkeypatch.setattr(schema, "MIGRATIONS", [*released, step])
    with closing(Store(tmp_path)) as store:
        assert store.load(1).outcomes
    with closing(sqlite3.connect(max((tmp_path / "backups").iterdir()))) as copy:
        assert copy.execute("PRAGMA user_version").fetchone() == (1,)


def holds(given, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(key in given and holds(given[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(given) == len(expected) and all(map(holds, given, expected))
    return given == expected


@pytest.mark.parametrize("release", sorted(FORMATS.iterdir()), ids=lambda path: path.name)
def test_the_database_backup_and_export_of_each_format_open_whole(tmp_path, release):
    shutil.copy(release / "games.sqlite3", tmp_path)
    answers = json.loads((release / "answers.json").read_text("utf-8"))
    with running(tmp_path) as client:
        for path, expected in answers.items():
            assert holds(client.get(path).json, expected), path
        begin(client, ROUND)
        client.post("/api/restore", data=(release / "backup.zip").read_bytes())
        for path, expected in answers.items():
            assert holds(client.get(path).json, expected), path
        assert len(client.get("/api/profiles").json["profiles"]) == 1
    with closing(Store(tmp_path)) as store:
        first_game = store.load(1)
    assert files_with_a_secret(tmp_path) == []  # The backup's secrets did not come back.
    for path in release.glob("export.json"):  # Format 1 has none.
        assert read_export(path).game.entries == first_game.entries


@pytest.mark.parametrize("release", ["1", "2"])
def test_a_capture_and_a_profile_of_each_format_open(release):
    capture = Capture(FORMATS / release / "capture.ufscap")
    assert len(list(capture.moments())) == 1
    assert not capture.exact or len(list(capture.seen()[1])) == 1
    profile = parse_profile((FORMATS / release / "profile.json").read_bytes(), "it")
    assert profile.reader().read(profile.photo, 0.0).pieces["sky:a0"] > 0.5


def test_the_kept_files_have_the_present_format_and_every_kind_of_entry():
    assert (FORMATS / str(len(schema.MIGRATIONS))).is_dir()
    kinds = set()
    for path in FORMATS.glob("*/answers.json"):
        for answer in json.loads(path.read_text("utf-8")).values():
            kinds.update(entry["kind"] for entry in answer.get("log", []))
    assert kinds == set(KINDS)
