"""What the overlay's link shows, and what it cannot do."""

import json
from urllib.error import HTTPError, URLError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from companion.events import Ruling
from companion.rules import lay_out, parse_record
from companion.rules.powers import POWERS
from companion.rules.records.record import write_record
from companion.simulator.strategy import play_game
from companion.store.campaigns import open_chapters
from companion.table.table import Table
from companion.web.app import create_app, serving
from companion.web.sharing.overlay import Options, Overlay
from companion.web.sharing.overlay_view import overlay_json
from tests.support import call, opening, routes

BATTLE = "edition: boxed\ncity: moscow\nscenario: storm\ncharacters: harper-shot\n"


def status_of(url, method="GET", **headers):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, None, headers, method=method)) as got:
            return got.status
    except HTTPError as refusal:
        with refusal:
            return refusal.code


def test_the_link_reaches_nothing_of_the_dashboard(site, store):
    site.games.start(parse_record(opening(2)))
    (link,) = call(site, "overlay", {}, "PUT")["links"]
    parts = urlsplit(link)
    origin = f"http://{parts.netloc}"
    assert parts.hostname == "127.0.0.1"
    assert status_of(link) == status_of(f"{origin}/game?{parts.query}") == 200
    assert status_of(f"{origin}/game") == status_of(f"{origin}/game?secret=guess") == 403
    for method, path in routes(create_app(Table(store, None, None))):
        if path.startswith("/api"):
            assert status_of(f"{origin}{path}?{parts.query}", method) == 404
    assert status_of(f"{site.url}api/games/1/undo", "POST", Origin=origin) == 403
    assert len(site.games.live.outcomes) == 2


def test_the_link_outlasts_a_restart_but_not_being_turned_off(store):
    with Table(store, None, None) as table:
        overlay = Overlay(table.games)
        overlay.resume()
        assert overlay.links() == []
        overlay.turn_on(Options())
        (link,) = overlay.links()
        overlay.turn_on(Options(spoilers=True))
        assert overlay.links() == [link]
        overlay.close()
        with serving(table, 0):
            assert status_of(link) == 200

    overlay.turn_off()
    overlay.resume()
    with pytest.raises(URLError):
        status_of(link)
    overlay.turn_on(Options())
    assert urlsplit(overlay.links()[0]).query != urlsplit(link).query
    overlay.close()


def test_a_campaign_battle_is_named_only_if_asked_and_opened(store):
    games = Table(store, None, None).games
    setup = parse_record(BATTLE).setup
    outcomes = list(play_game(board := lay_out(setup), 0, 2))
    game_id = games.start(parse_record(write_record(setup, [])), name="Storm over Moscow")
    games.add(game_id, [(Ruling("storm", "The Storm moves that ship."), "camera")])
    secrets = {"moscow", "command", *(power.name.lower() for power in board.powers)}

    def named(spoilers):
        shown = json.dumps(overlay_json(games, spoilers)).lower()
        return {secret for secret in secrets if secret in shown}

    assert not named(spoilers=True)
    open_chapters(store, POWERS["storm"].chapter)
    assert {"moscow", "storm"} <= named(spoilers=True)
    for outcome in outcomes:
        games.play(game_id, outcome.move)
        assert not named(spoilers=False)
