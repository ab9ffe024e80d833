"""Every open page hears of each change, and an idle table is not read again."""

import json
from contextlib import ExitStack

import pytest

from companion.table.table import Table
from companion.web.app import create_app
from companion.web.play import event_stream
from companion.web.play import table as table_routes
from tests.support import begin, opening


@pytest.fixture
def client(store, monkeypatch):
    """It has no thread that announces anything by itself."""
    monkeypatch.setattr(event_stream, "HEARTBEAT", 0.1)
    return create_app(Table(store, None, None)).test_client()


def next_event(response, name):
    for chunk in response.response:
        if f"event: {name}\n".encode() in chunk:
            return json.loads(chunk.partition(b"data: ")[2])
    raise AssertionError("the stream ended")


def test_the_game_is_read_once_for_all_pages_and_only_after_a_change(client, monkeypatch):
    game, reads, real = begin(client, opening(1)), [], table_routes.game_json
    monkeypatch.setattr(table_routes, "game_json", lambda *a: reads.append(1) or real(*a))
    with ExitStack() as stack:
        pages = [stack.enter_context(client.get("/api/events")) for _ in range(8)]
        assert [next_event(page, "table")["game"]["moves"] for page in pages] == [1] * 8
        reads.clear()
        for page in pages:
            next_event(page, "heartbeat")
        assert len(reads) <= 1  # The new game may have been announced only now.
        client.post(f"{game}/moves", json={"move": "place g3 b2"})
        assert [next_event(page, "table")["game"]["moves"] for page in pages] == [2] * 8
        assert len(reads) <= 3


def test_restoring_a_backup_that_lacks_the_live_game_clears_the_table(client, caplog):
    with client.get("/api/backup") as download:
        empty = download.data
    begin(client, opening(2))
    with client.get("/api/events") as page:
        assert next_event(page, "table")["game"]
        client.post("/api/restore", data=empty)
        assert next_event(page, "table")["game"] is None
    assert caplog.records == []
