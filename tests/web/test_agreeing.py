"""Answers to rulings through the API: they are stored whole, and one verdict shows everywhere."""

import csv
import io
from copy import deepcopy
from urllib.parse import unquote

import pytest

from companion.events import Played, Ruling, Stood
from companion.library.importing.exports import read_export
from companion.library.own_tiles import OwnTile, OwnTiles
from companion.rules import parse_move, parse_record
from companion.table.table import Table
from companion.web.app import create_app
from tests.support import opening

SLIP = parse_move("slip energy-room energy=6")
RULING = Ruling("energy-room", "Move the energy marker to 7.", moves=(SLIP,))
GAME = "/api/games/1"


@pytest.fixture
def app(store):
    """Its live game has a ruling that stands, on an energy marker that is one short."""
    table = Table(store, None, None)
    table.games.start(parse_record(opening(8)))
    table.games.add(1, [(RULING, "camera")])
    return table.games, create_app(table).test_client()


def agree(client, way, **more):
    ruling = client.get(GAME).json["rulings"][0]["id"]
    return client.post(f"{GAME}/agree/{way}", json={"ruling": ruling, **more})


def correct_the_tile(client):
    ruling = client.get(GAME).json["rulings"][0]["id"]
    modifier = client.get(f"{GAME}/agree?ruling={ruling}").json["values"][0]
    assert modifier["label"] == "Modifier of the energy room in column D"
    return agree(client, "tile", part=modifier["part"], values=modifier["choices"][0]["values"])


def test_a_corrected_tile_is_stored_exported_and_kept_for_the_next_game(app, store, tmp_path):
    games, client = app
    assert correct_the_tile(client).json["energy"] == 6
    assert client.post(f"{GAME}/agree/undo").json["energy"] == 7
    corrected = correct_the_tile(client).json
    assert (corrected["validated"], corrected["agreement"]["error"]) == (True, "app")

    (path := tmp_path / "game.json").write_bytes(client.get(f"{GAME}/export.json").data)
    for game in (store.load(1), store.load(read_export(path).keep(store))):
        assert (game.entries, game.record) == (games.live.entries, games.live.record)
        assert game.undoable.before.state.energy == 7
    next_game = games.get(games.start(parse_record(opening(0))))
    assert next_game.board.room_at["d2"].modifier == -6


def test_a_tile_of_the_players_own_is_corrected_itself(app, store):
    games, client = app
    tiles = client.get(f"{GAME}/agree").json["tiles"]
    values = next(tile["values"] for tile in tiles if tile["part"] == "upper-base")
    values["damage"] = 4
    own = OwnTiles(store)
    tile_id = own.save(OwnTile("boxed", "upper-base", "Home-made", values))
    setup = own.applied(games.live.board.setup, {"upper-base": tile_id})
    game_id = games.start(parse_record("\n".join(setup.header())))
    changed = deepcopy(values)
    changed["rooms"][6]["cost"] = 3
    client.post(f"/api/games/{game_id}/agree/tile", json={"part": "upper-base", "values": changed})
    assert [(tile.name, tile.values) for tile in own.all()] == [("Home-made", changed)]


@pytest.mark.parametrize(
    ("way", "sent", "status", "words"),
    [
        ("stand", {}, 409, "say which one"),
        ("stand", {"ruling": 3}, 409, "no longer stands"),
        ("rewind", {"ruling": 8, "revision": 0}, 409, "has moved on"),
        ("die", {"number": 2, "value": 7}, 400, "'value' cannot be used"),
        ("die", {"number": -1, "value": 2}, 409, "places no die"),
        ("tile", {"part": "moon", "values": []}, 400, "is no part"),
        ("tile", {"part": "upper-base", "values": {"rooms": 3}}, 400, "is impossible"),
        ("undo", {}, 409, "no answer to undo"),
    ],
)
def test_a_bad_answer_is_refused_and_changes_nothing(app, store, way, sent, status, words):
    games, client = app
    before = games.live
    response = client.post(f"{GAME}/agree/{way}", json=sent)
    assert response.status_code == status
    assert words in response.json["error"]["message"]
    assert (games.live, OwnTiles(store).all()) == (before, [])


def test_the_table_cannot_be_taken_without_a_camera_or_a_ruling(app):
    _, client = app
    assert agree(client, "table").json["energy"] == 6
    assert "not following" in client.post(f"{GAME}/agree/table").json["error"]["message"]


def test_a_passed_ruling_goes_when_its_slip_is_put_right(app):
    games, client = app
    events = [Stood(RULING), Played(SLIP), Played(parse_move("use b2"))]
    games.add(1, [(event, "camera") for event in events])
    assert [ruling["moves_ago"] for ruling in client.get(GAME).json["passed"]] == [1]
    games.add(1, [(Played(parse_move("slip energy-room mended energy=5")), "camera")])
    assert client.get(GAME).json["passed"] == []


@pytest.mark.parametrize(
    ("way", "verdict"),
    [
        (None, "Not fully validated: 1 ruling was not put right."),
        ("stand", "Not fully validated: a rule was broken at move 9."),
        ("camera", "Not fully validated: 1 ruling was overruled."),
        ("rewind", "Every move is validated."),
    ],
)
def test_one_verdict_is_shown_everywhere(app, way, verdict):
    _, client = app
    if way:
        agree(client, way)
    client.post(f"{GAME}/moves", json={"move": "resign"})
    validated = verdict.startswith("Every")

    review = client.get(f"{GAME}/review").json  # The result card is drawn from it.
    exported = client.get(f"{GAME}/export.json").json
    for told in (client.get("/api/table").json["game"], review, exported):
        assert (told["validated"], told["trust"]) == (validated, verdict)
    (summary,) = client.get("/api/games").json["games"]
    assert (summary["validated"], summary["verdict"]) == (validated, verdict)
    for path in (f"{GAME}/export.csv", "/api/record/games.csv"):
        rows = csv.DictReader(io.StringIO(client.get(path).text))
        cells = {(row["validated"], row["verdict"]) for row in rows}
        assert cells == {("yes" if validated else "no", verdict)}
    assert verdict in client.get(f"{GAME}/record?download").text
    assert verdict in unquote(review["bg_stats"])
    if way == "camera":  # The page is slow to make, so one verdict stands for all.
        assert verdict in client.get(f"{GAME}/export.html").text
