import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from companion.rules import parse_record, replay
from companion.table.table import Table
from companion.web.app import create_app
from companion.web.bodies import MAX_BYTES
from tests.support import ROUND, opening


def begin(client, record, **more):
    response = client.post("/api/games", json={"record": record, **more})
    assert response.status_code == 201
    return f"/api/games/{response.json['id']}"


def test_a_game_is_played_and_its_record_read_back(client):
    game = begin(client, opening(0))
    for move in ROUND.splitlines()[2:]:
        assert client.post(f"{game}/moves", json={"move": move}).status_code == 200
    expected = replay(parse_record(ROUND)).to_json()
    assert client.get(game).json.items() >= expected.items()
    assert replay(parse_record(client.get(f"{game}/record").text)).to_json() == expected


@pytest.mark.parametrize(
    ("body", "status", "rule"),
    [
        ({"move": "place g4 b1"}, 422, "one-worker-per-column"),
        ({"move": "place g7 b1"}, 400, "unreadable"),
        ({"move": "place g4 a3\nplace g1 c1"}, 400, "unreadable"),
        ({"move": 7}, 400, "unreadable"),
        ({}, 400, "unreadable"),
        ({"move": "place g4 a3", "revision": 1}, 409, "conflict"),
        ({"move": "x" * MAX_BYTES}, 413, "unreadable"),
    ],
)
def test_a_refused_move_changes_nothing(client, body, status, rule):
    game = begin(client, opening(2))
    before = client.get(game).json
    response = client.post(f"{game}/moves", json=body)
    assert (response.status_code, response.json["error"]["rule"]) == (status, rule)
    assert client.get(game).json == before


def test_a_bad_record_starts_no_game(client):
    response = client.post("/api/games", json={"record": opening(2) + "\nplace g4 b1"})
    assert (response.status_code, response.json["error"]["line"]) == (422, 6)
    assert client.get("/api/games").json == {"games": [], "total": 0, "live": None}


def test_importing_leaves_the_live_game_alone_until_the_import_is_resumed(client):
    live, imported = begin(client, opening(1)), begin(client, ROUND, live=False)
    assert (client.get(live).json["live"], client.get(imported).json["live"]) == (True, False)
    client.post(f"{imported}/resume")
    assert client.get("/api/table").json["game"]["round"] == 2


def test_undo_and_correction_keep_the_original_in_the_log(client):
    game = begin(client, opening(4))
    client.post(f"{game}/undo")
    client.post(f"{game}/corrections", json={"number": 2, "move": "place g3 b1"})
    log = client.get(f"{game}/log").json["log"]
    assert [line["move"] for line in log if line.get("withdrawn")] == ["place g3 b2", "place g1 c1"]
    assert client.get(f"{game}/record").text.endswith("place g3 b1\nplace g4 a3\n")
    assert client.post(f"{game}/undo", json={"count": 4}).status_code == 409


def test_a_correction_that_breaks_a_later_move_names_it(client):
    game = begin(client, opening(4))
    error = client.post(f"{game}/corrections", json={"number": 2, "move": "place g3 c2"}).json[
        "error"
    ]
    assert (error["line"], error["rule"]) == (4, "one-worker-per-column")
    assert "place g1 c1" in error["message"]


def test_legal_moves_say_what_they_would_do(client):
    moves = {m["move"]: m for m in client.get(f"{begin(client, opening(1))}/legal").json["moves"]}
    assert moves["place w2 b2"]["effects"] == ["the ship on b0 descends to b2 and shifts to a2"]
    assert "place g1 a3" not in moves


@pytest.mark.parametrize("path", ["/", "/api/games", "/api/events", "/api/camera.jpg"])
@pytest.mark.parametrize(
    "headers", [{"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}, {"Origin": "null"}]
)
def test_foreign_hosts_and_origins_are_refused(client, path, headers):
    assert client.get(path, headers=headers).status_code == 403


def test_another_device_needs_the_secret(store):
    phone = create_app(Table(store, None, None), "sesame").test_client()
    phone.environ_base["REMOTE_ADDR"] = "192.0.2.7"  # a label in the request; nothing is sent
    assert phone.get("/api/games").status_code == 403
    assert phone.get("/?secret=wrong").status_code == 403
    assert phone.get("/?secret=sesame").status_code == 302
    assert phone.get("/api/games").status_code == 200


def test_with_no_camera_its_routes_say_so(client):
    begin(client, opening(0))
    assert client.get("/api/camera.jpg").status_code == 409
    assert client.get("/api/capture").status_code == 409
    assert client.post("/api/calibration", json={"clicks": {}}).status_code == 409
    assert client.get("/api/games/99").status_code == 404


ODD_WORDS = ["adopt", "ships=a3", "round=0", "g?", "\n", "#", ":", "\0"]
WORDS = st.lists(st.sampled_from([*ROUND.split(), *ODD_WORDS]), max_size=5)
VALUES = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=9)
    | WORDS.map(" ".join)
)
KEYS = st.sampled_from(["move", "record", "revision", "number", "count", "answer", "rule", "live"])


@settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.sampled_from(["moves", "undo", "corrections", "answer", "overrule"]),
    st.dictionaries(KEYS, VALUES),
)
def test_no_request_crashes_the_server(client, route, body):
    game = begin(client, opening(3))
    assert client.post(f"{game}/{route}", json=body).status_code in (200, 400, 409, 422)
    assert client.post("/api/games", json=body).status_code in (201, 400, 422)
