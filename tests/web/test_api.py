import csv
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Barrier
from urllib.error import HTTPError

import pytest

from companion.events import Question
from companion.rules import parse_record, replay
from companion.table.table import Table
from companion.web.app import create_app
from companion.web.bodies import MAX_BYTES
from companion.web.play.table import MOST_STREAMS
from tests.support import ROUND, begin, call, opening, routes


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
    assert moves["place w2 b2"]["effects"] == [
        "the ship drops 2 and shifts to column A",
        "the other dice are rerolled",
    ]
    assert "place g1 a3" not in moves


@pytest.mark.parametrize("path", ["/", "/api/games", "/api/events", "/api/camera.jpg"])
@pytest.mark.parametrize(
    "headers", [{"Host": "elsewhere.test"}, {"Origin": "http://elsewhere.test"}, {"Origin": "null"}]
)
def test_foreign_hosts_and_origins_are_refused(client, path, headers):
    assert client.get(path, headers=headers).status_code == 403


def test_with_no_camera_its_routes_say_so(client):
    begin(client, opening(0))
    assert client.get("/api/camera.jpg").status_code == 409
    assert client.get("/api/capture").status_code == 409
    assert client.post("/api/calibration", json={"clicks": {}}).status_code == 409
    assert client.get("/api/games/99").status_code == 404


def test_two_screens_that_send_the_same_move_at_once_record_it_once(serve):
    server = serve("play", "--camera", "none")
    game = f"games/{call(server, 'games', {'record': opening(0)})['id']}"

    def send(move, together):
        together.wait()
        with suppress(HTTPError):
            call(server, f"{game}/moves", {"move": move})

    with ThreadPoolExecutor(2) as screens:
        for move in ROUND.splitlines()[2:]:
            list(screens.map(send, [move] * 2, [Barrier(2)] * 2))
    assert call(server, game)["entries"] == len(ROUND.splitlines()) - 2


def test_names_and_notes_stay_text_in_every_export(client):
    game, name = begin(client, ROUND), '=SUM(A1)</script><img src=x onerror="alert(1)">'
    client.patch(game, json={"name": name, "notes": name})
    assert list(csv.reader(client.get(f"{game}/export.csv").text.splitlines()))[1][0] == f"'{name}"
    assert "<img src=x" not in client.get(f"{game}/export.html").text
    assert client.get(f"{game}/export.json").json["notes"] == name


def test_open_streams_have_a_limit(client):
    streams = [client.get("/api/events") for _ in range(MOST_STREAMS + 1)]
    assert [stream.status_code for stream in streams] == [200] * MOST_STREAMS + [503]
    for stream in streams:
        stream.close()
    with client.get("/api/events") as again:
        assert again.status_code == 200


def test_every_route_refuses_other_sites(client):
    for method, path in routes(client.application):
        foreign = client.open(path, method=method, headers={"Origin": "http://elsewhere.test"})
        assert foreign.status_code == 403


def spellings(path):
    """Of a route's path, with * for each variable. One with a list of words is written out."""
    if listed := re.search(r"<any\((.+?)\):\w+>", path):
        for word in re.findall(r"[\w.-]+", listed[1]):
            yield from spellings(path.replace(listed[0], word))
    else:
        yield re.sub("<.+?>", "*", path)


def routes_on(page):
    """Each method and path in the first column of a page's tables.

    A line such as "These follow `/games/ID`" says how the paths below it start. A path with no
    method has the one before it, and a bare suffix such as `.csv` replaces that of the last path.
    """
    start = method = path = ""
    for line in page.splitlines():
        if said := re.search(r"These (?:also )?follow `(/.+?)`", line):
            start = said[1]
        cell = line.split("|")[1] if line.startswith("| `") else ""
        for verb, named in re.findall(r"`(GET|POST|PUT|PATCH|DELETE)? ?([/.][^`?]*)?[^`]*`", cell):
            if verb or named:
                method = verb or method
                path = re.sub(r"\.\w+$", named, path) if named.startswith(".") else start + named
                yield method, "/api" + path.removeprefix("/api")


def test_every_route_is_documented_with_its_method_and_whole_path(client):
    documented = set()
    for page in (Path(__file__).parents[2] / "docs" / "api").glob("*.md"):
        for method, path in routes_on(page.read_text("utf-8")):
            documented.add(f"{method} {re.sub('[A-Z]+', '*', path)}")
    served = {
        f"{method} {path}"
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        for path in spellings(rule.rule)
        if path.startswith("/api/")
    }
    assert sorted(served - documented) == []
    # Only a running server has these: for the demo, the phone's camera and the overlay.
    elsewhere = {"/api/demo/again", "/api/frame", "/api/aim", "/api/overlay"}
    assert {route.split()[1] for route in documented - served} <= elsewhere


def test_an_answer_to_an_earlier_question_is_refused(store):
    with Table(store, None, None) as table:
        client = create_app(table).test_client()
        game = begin(client, opening(0))

        def ask(text):
            table.games.add(table.games.live_id, [(Question(text), "camera")])
            return client.get(game).json["question"]["id"]

        def answer(**which):
            return client.post(f"{game}/answer", json={"answer": 0, **which}).status_code

        first, second = ask("Did you roll?"), ask("Adopt the table?")
        assert (answer(question=first), answer(question=second)) == (409, 200)
        ask("Did you roll?")
        assert answer() == 400
