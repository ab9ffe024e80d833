"""ufs import, and uploads: films as they really arrive, records, exports and bad files."""

import json
import os
import signal
import subprocess
import sys
from itertools import chain

import cv2
import numpy as np
import pytest

from companion.library.importing.opening import OpeningSearch
from companion.store.folder import DATABASE
from tests.fake_cameras import table
from tests.support import ROUND, begin, eventually, opening, outcomes_of
from tests.vision.film_files import write_film
from vision.sources.frames import Video


def game_in(record):
    outcomes = outcomes_of(record)
    return outcomes[0].before.board.setup, len(outcomes), outcomes[-1].after.to_json()


def test_a_turned_film_that_starts_late_and_fades_in_needs_nothing_else(ufs, short_film, tmp_path):
    def turned(time, picture):
        return cv2.convertScaleAbs(cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE), alpha=min(1, time))

    first = turned(1, next(Video(short_film).frames()).picture)
    box = [
        cv2.resize(
            np.random.default_rng(0).integers(0, 255, (9, 9, 3), np.uint8), first.shape[1::-1]
        )
    ]
    game = (turned(*frame) for frame in Video(short_film).frames())
    film = write_film(tmp_path / "Turned.MP4", chain(box * 20, game))
    told = json.loads(ufs("import", film, "--json").stdout)
    assert game_in(told["record"]) == game_in(opening(3))
    assert {"city: roswell", "damaged: no"} < set(told["record"].splitlines())
    assert (told["id"], told["rulings"], told["questions"]) == (1, [], [])
    assert ["side of the city" in warning for warning in told["warnings"]] == [True]


def test_watch_says_when_the_board_was_never_in_sight(ufs, short_film, tmp_path):
    folder, profile = short_film.parent, tmp_path / "profile.json"
    setup = "--setup", folder / "setup.ufs"
    ufs("calibrate", short_film, *setup, "--clicks", folder / "clicks.json", "-o", profile)
    grey = next(Video(short_film).frames()).picture * 0 + 90
    blank = write_film(tmp_path / "blank.mp4", [grey] * 5)
    result = ufs("watch", blank, *setup, "--profile", profile, "--json")
    assert "out of sight for the whole film" in json.loads(result.stdout)["warnings"][0]
    assert "out of sight" in result.stderr


def test_what_is_no_game_gets_one_sentence_and_leaves_nothing(ufs, tmp_path):
    files = {
        "empty.ufs": b"",
        "list.txt": b"eggs\nmilk",
        "x.json": b"{}",
        "noise.mp4": b"\0\1" * 99,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    boardless = write_film(tmp_path / "wall.mp4", [table(0)] * 10)
    result = ufs("import", *(tmp_path / name for name in files), boardless, tmp_path / "missing")
    lines = result.stderr.splitlines()
    assert (result.returncode, result.stdout, len(lines)) == (2, "", 6)
    assert "shows no board" in lines[4]
    assert not (tmp_path / "data" / DATABASE).exists()


def test_a_ship_that_leaves_its_drop_point_is_not_taken_for_setting_up(short_film, monkeypatch):
    monkeypatch.setattr("companion.library.importing.opening.stray_dice", lambda *_: {})
    assert OpeningSearch(short_film, None, lambda time: None).opening().time < 2


def upload(client, name, data):
    job = client.post("/api/imports", query_string={"name": name}, data=data).json["id"]

    def finished():
        jobs = client.get("/api/imports").json["imports"]
        return next((j for j in jobs if j["id"] == job and j["state"] in ("done", "failed")), None)

    return eventually(finished)


def test_our_own_export_comes_back_with_its_corrections_and_the_live_game_stays(client):
    game = begin(client, ROUND, name="Sunday")
    client.post(f"{game}/corrections", json={"number": 10, "move": "skip a3", "drop": True})
    export = b"\xef\xbb\xbf" + client.get(f"{game}/export.json").data
    copy = f"/api/games/{upload(client, 'game.json', export)['game']}"
    assert client.get(f"{copy}/record").text == client.get(f"{game}/record").text
    assert client.get(copy).json["corrections"] == client.get(game).json["corrections"] != []
    assert (client.get(copy).json["name"], client.get(game).json["live"]) == ("Sunday", True)
    assert "line 1" in upload(client, "../bad.ufs", b"eggs")["error"].lower()


def test_a_cancelled_upload_leaves_no_game_and_no_file(client, store, short_film):
    before = set(store.folder.rglob("*"))
    job = client.post("/api/imports?name=film.mp4", data=short_film.read_bytes()).json["id"]
    eventually(lambda: "set-up" in client.get("/api/imports").json["imports"][0]["stage"])
    assert client.delete(f"/api/imports/{job}").json["state"] == "cancelled"
    assert client.get("/api/games").json["total"] == 0
    assert {
        path for path in set(store.folder.rglob("*")) - before if "backup" not in str(path)
    } == set()


def test_an_upload_past_the_limit_is_refused_unread(client):
    huge = {"CONTENT_LENGTH": str(10**11 + 1)}
    assert client.post("/api/imports?name=x", environ_overrides=huge).status_code == 413


@pytest.mark.skipif(sys.platform != "linux", reason="this system has no /proc")
def test_a_killed_import_leaves_no_game_and_no_file(short_film, tmp_path):
    (scratch := tmp_path / "tmp").mkdir()
    env = os.environ | {"UFS_DATA": str(tmp_path / "data"), "TMPDIR": str(scratch)}
    command = [sys.executable, "-m", "companion", "import", short_film]
    with subprocess.Popen([*command, "--setup", short_film.parent / "setup.ufs"], env=env) as run:

        def has_photos_open():
            listed = subprocess.run(["ls", "-l", f"/proc/{run.pid}/fd"], capture_output=True)
            return bytes(scratch) in listed.stdout

        eventually(has_photos_open)
        run.send_signal(signal.SIGKILL)
    assert list(tmp_path.rglob("*")) == [scratch]
