"""Kills, full disks, backups, migrations and the files of earlier releases."""

import json
import multiprocessing
import shutil
import sqlite3
import stat
import sys
import threading
from contextlib import closing, suppress
from http.client import HTTPException
from random import Random
from types import SimpleNamespace

import pytest

from calibration.profile import parse_profile
from companion.events import Entry, Undone
from companion.library.following.capture import Capture
from companion.store import schema
from companion.store.database import Store, StoreError
from companion.table.table import Table
from companion.web.app import serving
from tests.store.support import FORMATS, files_with_a_secret, remember_secrets, running
from tests.support import ROUND, begin, call, opening


def run_app(folder, pipe):
    with Table(Store(folder), None, None) as table, serving(table, 0) as (port, _):
        pipe.send(port)
        table.owner.stop.wait()


@pytest.mark.skipif("forkserver" not in multiprocessing.get_all_start_methods(), reason="no fork")
def test_a_hundred_kills_at_random_moments_lose_no_acknowledged_move(tmp_path):
    context, rng, acknowledged = multiprocessing.get_context("forkserver"), Random(0), {}
    context.set_forkserver_preload([__name__])  # the imports would take a second for each start
    for _ in range(100):
        ours, theirs = context.Pipe()
        (app := context.Process(target=run_app, args=(tmp_path, theirs))).start()
        with ours, theirs:
            assert ours.poll(60)
            server = SimpleNamespace(url=f"http://127.0.0.1:{ours.recv()}/")
        game = call(server, "games", {"record": opening(0)})["id"]
        acknowledged[game] = 0
        (killer := threading.Timer(rng.uniform(0, 0.06), app.kill)).start()
        with suppress(OSError, HTTPException):
            for move in ROUND.splitlines()[2:]:
                acknowledged[game] = call(server, f"games/{game}/moves", {"move": move})["moves"]
        killer.join()
        app.join()
        app.close()
    with closing(Store(tmp_path)) as store:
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
def test_the_files_of_each_released_format_open_whole(tmp_path, release):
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
    assert files_with_a_secret(tmp_path) == []  # The backup's secrets did not come back.
    assert len(list((kept := Capture(release / "capture.ufscap")).moments())) == 1
    assert not kept.exact or len(list(kept.seen()[1])) == 1
    profile = parse_profile((release / "profile.json").read_bytes(), "it")
    assert profile.reader().read(profile.photo, 0.0).pieces["sky:a0"] > 0.5


@pytest.mark.parametrize("release", ["1", "2"])
def test_secrets_that_an_earlier_release_stored_are_moved_and_leave_no_trace(tmp_path, release):
    shutil.copy(FORMATS / release / "games.sqlite3", tmp_path)
    (backups := tmp_path / "backups").mkdir()
    shutil.copy(FORMATS / release / "backup.zip", backups / "automatic-1.zip")
    (tmp_path / "phone.pem").write_text("hunter2")
    with closing(sqlite3.connect(tmp_path / "games.sqlite3", isolation_level=None)) as db:
        db.execute("PRAGMA secure_delete = OFF")
        for value in ("hunter2, since changed" * 50, "hunter2"):
            db.execute("REPLACE INTO settings VALUES ('lan-secret', ?)", (json.dumps(value),))
        db.execute("VACUUM INTO ?", (str(backups / "format-1-1.sqlite3"),))
    with running(tmp_path) as client, client.get("/api/backup") as download:
        (tmp_path / "download.zip").write_bytes(download.data)
    found = sorted(files_with_a_secret(tmp_path))
    assert found == [tmp_path / "secrets" / name for name in ("lan-secret.json", "phone.pem")]
    if sys.platform != "win32":
        assert [stat.S_IMODE(path.stat().st_mode) for path in found] == [0o600, 0o600]
    with running(tmp_path) as client:
        assert client.post("/api/backups/automatic-1.zip/restore").status_code == 200
    with closing(Store(tmp_path)) as store:
        assert store.setting("lan-secret") == "hunter2"


def test_a_restore_does_not_bring_back_a_revoked_secret(client, store):
    remember_secrets(store)
    with client.get("/api/backup") as download:
        backup = download.data
    store.remember("lan-secret", "new")
    client.post("/api/restore", data=backup)
    assert store.setting("lan-secret") == "new"
