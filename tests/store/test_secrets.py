"""No secret is in anything that the app hands out, and none comes back with a restore."""

import json
import shutil
import sqlite3
import stat
import sys
from contextlib import closing

import pytest

from companion.rules import Setup, lay_out
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.store.database import Store
from companion.table.camera import open_camera
from companion.table.table import Table
from companion.web.app import create_app
from tests.fake_cameras import mjpeg_stream
from tests.store.support import FORMATS, SECRET, files_with_a_secret, remember_secrets, running
from tests.support import begin, eventually, opening, routes
from vision.sources.photos import jpeg

# These would open a webcam, analyse games or never end.
LEFT_OUT = ("/events", "/cameras/", "/analysis", "/progress", "/record/slips")


@pytest.mark.slow
def test_nothing_that_can_be_downloaded_holds_a_secret(store, tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setattr("companion.web.setup.cameras.indexes", list)
    remember_secrets(store)
    scene = Player(Scene(lay_out(Setup()), 0)).scene
    picture, downloads = jpeg(scene.photo()), tmp_path / "downloads"
    downloads.mkdir()
    with (
        mjpeg_stream(lambda: picture) as url,
        Table(store, open_camera(f"{url}?password={SECRET}"), None) as table,
    ):
        client = create_app(table).test_client()
        begin(client, opening(0))
        client.post("/api/campaigns", json={})
        eventually(lambda: client.get("/api/table").json["camera"]["picture"])
        client.post("/api/calibration", json={"clicks": scene.clicks()})
        eventually(lambda: client.get("/api/capture").status_code == 200)
        paths = {path for method, path in routes(client.application) if method == "GET"}
        paths |= {"/api/games/1/export.json", "/api/games/1/export.html"}
        for path in sorted(paths):
            if not any(part in path for part in LEFT_OUT):
                with client.get(path) as response:
                    if response.status_code == 200:
                        (downloads / path.replace("/", "-")).write_bytes(response.data)
    names = {path.name.removeprefix("-api-") for path in downloads.iterdir()}
    assert names > {"backup", "capture", "profiles-1", "games-1-export.html", "cameras", "table"}
    assert files_with_a_secret(downloads) == []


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
