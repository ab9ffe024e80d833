"""The table checked against the chosen set-up and the dragged grid, through the routes."""

import threading
import time

import pytest

from companion.rules import lay_out, parse_record
from companion.simulator.player import Player
from companion.simulator.scene import Scene
from companion.table.aiming import aim_at
from companion.table.camera import Camera
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import eventually
from vision.sources.frames import Frame

pytestmark = pytest.mark.slow
NEW_YORK = "edition: boxed\ncity: new-york\nsky: hard easy easy easy"


@pytest.fixture(scope="module")
def scene():
    return Player(Scene(lay_out(parse_record(NEW_YORK).setup), 0, (1600, 900))).scene


@pytest.fixture
def client(store, scene):
    photo = scene.photo()

    def frames():
        while not threading.Event().wait(0.1):
            yield Frame(time.monotonic(), photo)

    with Table(store, Camera(frames), None) as table:
        eventually(lambda: table.watcher.camera.latest)
        client = create_app(table).test_client()
        client.post("/api/games", json={"record": NEW_YORK})
        yield client


def camera(client):
    return client.get("/api/table").json["camera"]


def test_a_board_that_is_found_has_the_documented_fields(client):
    found = client.post("/api/calibration/find").json
    assert found.keys() == {"clicks", "bulge", "doubts"} and found["clicks"]


def test_other_tiles_than_the_chosen_ones_are_offered_and_can_be_used(client, scene):
    assert client.post("/api/calibration", json={"clicks": scene.clicks()}).status_code == 200
    assert client.post("/api/calibration/offer").status_code == 409
    client.post("/api/games", json={"record": "edition: boxed\ncity: roswell", "name": "Sunday"})
    title = eventually(lambda: client.get("/api/calibration/offer").json["title"])
    assert title == "New York, threat 1"
    assert "top sky tile should have its easy side up" in camera(client)["mismatches"][0]

    used = client.post("/api/calibration/offer").json["id"]
    game = client.get(f"/api/games/{used}").json
    assert (game["title"], game["name"], game["live"]) == (title, "Sunday", True)
    eventually(lambda: camera(client)["calibrated"] and not camera(client)["mismatches"])
    assert client.get("/api/calibration/offer").json == {"title": None}


def test_a_corner_two_rows_off_is_saved_only_when_the_player_insists(client, scene):
    clicks = scene.clicks()
    spots = client.post("/api/calibration/grid", json={"clicks": clicks}).json["spots"]
    clicks["sky"]["a1"] = spots["sky:a3"]
    refused = client.post("/api/calibration", json={"clicks": clicks})
    assert refused.status_code == 409
    assert "ring for sky a1 is 2.0 spaces" in refused.json["doubts"][0]
    assert client.get("/api/profiles").json["profiles"] == []

    before = time.time()
    saved = client.post("/api/calibration", json={"clicks": clicks, "anyway": True}).json
    assert (saved["doubts"], saved["trust"]) == (refused.json["doubts"], [])
    (card,) = client.get("/api/profiles").json["profiles"]
    assert (card["tiles"], card["made"] >= before) == ("New York, threat 1", True)
    assert client.get(f"/api/profiles/{card['id']}.jpg").mimetype == "image/jpeg"


def test_before_a_game_is_chosen_any_whole_board_suits_the_aim(scene):
    assert aim_at(scene.photo(), None).fits
