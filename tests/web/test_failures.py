"""Whatever goes wrong, on whatever route, the player reads a sentence in plain words."""

import re

import pytest

from companion.rules import Setup
from companion.rules.layout import parts_of
from companion.table.table import Table
from companion.web.access.phone import phone_app
from companion.web.app import create_app
from tests.support import begin, opening, routes

PROGRAMMERS = re.compile(
    r"(?i:input should|should (have|match|be)|field required|value error|extra inputs|invalid JSON)"
    r"|\^|\\|[{}]|Error\b|Errno|Traceback|\bNone\b|<\w|requested URL|browser \(or proxy\)"
    r"|pydantic|[Vv]alidat(or|ion)|server|method"
)
FIELDS = (
    *("record", "name", "notes", "move", "count", "answer", "rule", "source", "port", "clicks"),
    *("runs", "led", "megabytes", "markers", "kind", "threat", "opened", "result", "number"),
)
VALUES = ("", " ", "x" * 20_000, -1, 10**12, 0.5, [[]], {"a": {}}, None)
# These would open a camera, search the network or never end.
LEFT_OUT = ("/api/events", "/api/cameras", "/api/lights/discover", "/api/screens/invitation")
AS_A_LINK = {"Accept": "text/html,application/xhtml+xml,image/webp,*/*;q=0.8"}


def message_of(response):
    message = response.json["error"]["message"]
    assert not PROGRAMMERS.search(message), (response.request.path, message)
    assert re.fullmatch(r"\S.{5,400}[.?]", message), (response.request.path, message)
    return message


@pytest.mark.slow
def test_every_route_refuses_bad_input_in_plain_words(store):
    client = create_app(Table(store, None, None)).test_client()
    begin(client, opening(3))
    bodies = [{"data": b"{cut"}, {"json": []}, {"json": {}}]
    bodies += [{"json": dict.fromkeys(FIELDS, value)} for value in VALUES]
    asked = [*routes(client.application, 999), *routes(client.application, 1)]
    messages = set()
    for method, path in sorted(asked, key=lambda route: route[0] == "DELETE"):
        if path.startswith(LEFT_OUT) or path.endswith("/analysis"):
            continue
        for body in [{}] if method == "GET" else bodies:
            with client.open(path, method=method, **body) as response:
                assert response.status_code < 500, (method, path, body)
                if response.status_code >= 400:
                    messages.add(message_of(response))
    assert len(messages) > 40


def test_what_a_player_mistypes_is_named(client):
    tile = {"edition": "boxed", "part": "sky-1", "name": "Mine"}
    rows = [row | {"amount": 77} for row in parts_of(Setup())["sky-1"]]
    refusals = {
        "needs a name": client.patch("/api/profiles/1", json={"name": "  "}),
        "looks like http://": client.put("/api/camera", json={"source": "my web cam"}),
        "at most 300": client.put("/api/lights/settings", json={"count": 301}),
        "at most 9": client.post("/api/tiles", json=tile | {"values": rows}),
        "nothing at this address": client.get("/api/nothing"),
        "in that way": client.delete("/api/table"),
    }
    for words, response in refusals.items():
        assert words in message_of(response)


def test_a_fault_in_the_app_shows_nothing_of_its_code(client):
    client.application.add_url_rule("/api/broken", view_func=lambda: {}["key"])
    assert "Your games are kept" in message_of(client.get("/api/broken"))


def test_a_wrong_link_gives_a_page_and_no_json(store):
    table = Table(store, None, None)
    phone, dashboard = phone_app(table, "sesame").test_client(), create_app(table).test_client()
    pages = {
        "scan the code": phone.get("/?secret=sesam", headers=AS_A_LINK),
        "Back to the app": dashboard.get("/api/capture", headers=AS_A_LINK),
        "nothing at this address": dashboard.get("/play", headers=AS_A_LINK),
    }
    for words, response in pages.items():
        assert (response.mimetype, words in response.text) == ("text/html", True)
