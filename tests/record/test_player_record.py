"""The player's record: totals, rule habits, dates, results entered by hand, and their exports."""

import csv
import io
import json
from datetime import date, timedelta
from urllib.parse import unquote

import pytest

from companion.events import Cleared, Entry, Game, Played, Ruling, Stood
from companion.library.games import game_of
from companion.rules import parse_move, parse_record
from companion.rules.layout import tiles_for
from companion.store.database import Label
from tests.support import RECORDS, begin, eventually, opening

RESIGNED = "edition: boxed\nresign"
WON = (RECORDS / "roswell-won.ufs").read_text()
REROLL = Ruling("white-rerolls", "Roll the other dice again.")
FORGOTTEN = [Played(parse_move("slip white-rerolls")), Played(parse_move("place w2 e2"))]
RESULT = {"day": "2024-03-01", "won": True, "city": "new-york", "threat": 2, "minutes": 45}


def stored(store, *events, label=None, photo=None):
    """Stores a game that stands at a reroll, and then has these events. A pair names a source."""
    game: Game = game_of(record := parse_record(opening(5)), 1000.0)
    game_id = store.create(game, tiles_for(record.setup), 1.7e9, label)
    known = len(game.entries)
    for event in events:
        event, source = event if isinstance(event, tuple) else (event, "camera")
        game = game.after(Entry(event, source, 1000.0 + 60 * (len(game.entries) - known + 1)))
    store.append(game_id, game, known, photo)
    return game_id


def record_of(client):
    return client.get("/api/record").json


def rows_of(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"), newline="")))


def test_a_habit_is_counted_over_all_games_and_over_the_last_five(store, client):
    for number in range(30):
        stored(store, *([REROLL, Cleared(REROLL)] if number < 9 else []), photo=b"jpeg")
    (habit,) = record_of(client)["habits"]
    assert habit["sentence"] == "Forgotten reroll: 9 times in 30 games, none in the last 5"
    latest = habit["cases"][0]
    assert (latest["game"], latest["after_move"], latest["fate"]) == (9, 5, "put right")
    assert client.get(f"/api/games/9/photos/{latest['photo']}").data == b"jpeg"
    assert client.get("/api/record/reminder").json == {"reminder": None}


@pytest.mark.parametrize(
    ("events", "errors"),
    [
        ([REROLL], 1),
        ([REROLL, Cleared(REROLL)], 1),
        ([REROLL, (Cleared(REROLL), "player")], 0),
        ([REROLL, Cleared(REROLL, withdrawn=True)], 0),
        (FORGOTTEN, 1),
        ([REROLL, *FORGOTTEN, Stood(REROLL)], 1),
        ([REROLL, Cleared(REROLL), *FORGOTTEN], 2),
    ],
    ids=["open", "put right", "overruled", "withdrawn", "entered", "stood", "twice"],
)
def test_each_error_of_the_player_s_own_counts_once(store, client, events, errors):
    stored(store, *events)
    assert sum(habit["count"] for habit in record_of(client)["habits"]) == errors


def test_practice_and_deleted_games_leave_no_habit(store, client):
    for label in (Label(practice=True), Label(deleted=True)):
        stored(store, REROLL, label=label)
    assert record_of(client)["habits"] == []


def test_the_one_reminder_is_of_the_rule_most_broken_lately(store, client):
    descent = Ruling("descend", "That ship goes one row further.")
    for ruling in [descent] * 6 + [None] * 7 + [REROLL, REROLL, descent]:
        stored(store, *filter(None, [ruling]))
    assert record_of(client)["habits"][0]["rule"] == "descend"
    reminder = client.get("/api/record/reminder").json["reminder"]
    assert reminder["sentence"] == "Forgotten reroll: twice in your last 10 games"


@pytest.mark.slow
def test_slips_are_weighed_by_the_coach(client):
    begin(client, opening(2) + "slip research-room research=6\nresign")
    found = eventually(
        lambda: (now := client.get("/api/record/slips").json)["progress"] == 1 and now
    )
    (slip,) = found["slips"]
    assert (slip["game"], slip["mattered"]) == (1, True)
    assert found["rules"]["research-room"] == {
        "slips": 1,
        "mattered": 1,
        "gained": slip["worth"],
        "lost": 0,
    }


def test_totals_streaks_clean_wins_and_causes(client):
    fatal = "edition: boxed\nadopt damage=6 ships=a15\nroll g1 g6 g6 w6 w6\nplace g6 a2"
    for text in (WON, WON, fatal, RESIGNED, opening(3)):
        begin(client, text)
    begin(client, RESIGNED, practice=True)
    client.post("/api/results", json=RESULT)
    found = record_of(client)
    assert found.items() >= {("games", 5), ("won", 3), ("unfinished", 1), ("clean_wins", 2)}
    assert found["streaks"] == {
        "current": {"status": "lost", "games": 2},
        "most_wins": 3,
        "most_defeats": 2,
    }
    assert found["causes"] == {"damage": 1, "resigned": 1}
    assert [point["win_rate"] for point in found["trend"]["points"]] == [1, 1, 1, 0.75, 0.6]
    assert (found["seconds"], found["seconds_a_game"]) == (2700, 2700)


def test_time_played_leaves_out_breaks(store, client):
    game = Game(game_of(record := parse_record(opening(4))).board)
    for move, minute in zip(record.moves, (0, 2, 600, 603), strict=True):
        game = game.after(Entry(Played(move), "camera", 60.0 * minute))
    store.create(game, tiles_for(record.setup), 0.0)
    assert record_of(client)["seconds"] == 5 * 60


def test_a_result_is_entered_changed_and_deleted(client):
    path = f"/api/results/{client.post('/api/results', json=RESULT).json['id']}"
    (rate,) = client.get("/api/games/statistics").json["win_rates"]
    assert rate.items() >= {("city", "new-york"), ("threat", 2), ("won", 1)}
    client.put(path, json=RESULT | {"day": " 2024-3-2 ", "won": False, "cause": "mothership"})
    assert client.get("/api/results").json["results"][0]["day"] == "2024-03-02"
    assert record_of(client)["causes"] == {"mothership": 1}
    assert [client.delete(path).status_code for _ in range(2)] == [200, 404]
    assert record_of(client)["games"] == 0


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"day": "2023-02-29"}, "the calendar has no 2023-02-29"),
        ({"day": "03/01/2024"}, "year-month-day"),
        ({"day": 20240301}, "year-month-day"),
        ({"day": "1999-01-01"}, "before the game came out"),
        ({"day": str(date.today() + timedelta(days=3))}, "in the future"),
        ({"won": "perhaps"}, "won: "),
        ({"city": "atlantis"}, "name the city"),
        ({"threat": 5}, "goes up to 4"),
        ({"edition": "print-and-play"}, "has no city"),
        ({"cause": "damage"}, "no cause of defeat"),
        ({"minutes": 0}, "minutes: "),
        ({"score": 3}, "score: "),
    ],
)
def test_a_wrong_result_gets_its_cause_and_changes_nothing(client, wrong, cause):
    client.post("/api/results", json=RESULT)
    before = client.get("/api/results").json
    for send, path in ((client.post, "/api/results"), (client.put, "/api/results/1")):
        refusal = send(path, json=RESULT | wrong)
        assert refusal.status_code == 400
        assert cause in refusal.json["error"]["message"]
    assert client.get("/api/results").json == before


def found_by(client, words):
    return [
        game["id"] for game in client.get("/api/games", query_string={"q": words}).json["games"]
    ]


def test_an_edited_date_orders_the_history_and_a_wrong_one_changes_nothing(client):
    first, second = begin(client, RESIGNED), begin(client, RESIGNED)
    client.put(f"{second}/day", json={"day": "2024-12-31"})
    assert client.put(f"{second}/day", json={"day": "2024-13-01"}).status_code == 400
    assert client.put(f"{first}/day", json={}).status_code == 400
    assert client.put("/api/games/9/day", json={"day": "2024-12-31"}).status_code == 404
    assert (found_by(client, ""), client.get(f"{second}/review").json["day"]) == (
        [1, 2],
        "2024-12-31",
    )
    client.put(f"{second}/day", json={"day": None})
    assert found_by(client, "") == [2, 1]


@pytest.mark.parametrize(
    ("words", "games"),
    [
        *((words, [1]) for words in ("Dec 31", "31 dec", "December 31st, 2024", "31.12.2024")),
        *((words, [1]) for words in ("cafe", "CAFÉ", "Cafe\u0301 Dec 31", "threat 1 dec")),
        ("Dec 1", [2]),
        ("december", [1, 2]),
        ("Dec 3", []),
    ],
)
def test_search_finds_dates_as_they_are_shown_and_ignores_accents(client, words, games):
    named = begin(client, "edition: boxed\nsky: hard easy easy easy", name="At the Café")
    client.put(f"{named}/day", json={"day": "2024-12-31"})
    client.put(f"{begin(client, RESIGNED)}/day", json={"day": "2024-12-01"})
    assert found_by(client, words) == games


def test_one_csv_has_every_game_with_its_rulings_and_names_stay_text(store, client):
    name, notes = '=HYPERLINK("http://example.org")', '@once,\n"twice"'
    overruled = Ruling("descend", "That ship goes one row further.")
    events = overruled, (Cleared(overruled), "player"), REROLL, *FORGOTTEN, Stood(REROLL)
    stored(store, *events, label=Label(name, notes))
    stored(store, label=Label(deleted=True))
    client.post("/api/results", json=RESULT | {"notes": "-1"})
    played, entered = rows_of(client.get("/api/record/games.csv"))
    assert (played["name"], played["notes"], entered["notes"]) == (f"'{name}", f"'{notes}", "'-1")
    assert played["rulings"] == (
        "after move 5: a wrong descent (descend, overruled); "
        "after move 5: a forgotten reroll (white-rerolls, stood)"
    )
    assert played["errors"] == "1"
    assert entered.items() >= {("date", "2024-03-01"), ("result", "won"), ("minutes", "45")}


def bg_stats_play(client, game):
    return json.loads(unquote(client.get(f"{game}/review").json["bg_stats"].partition("=")[2]))


@pytest.mark.slow
def test_the_history_and_every_export_give_the_one_verdict(store, client):
    """Every move is legal, so only the verdict knows that something is missing."""
    game = f"/api/games/{stored(store, REROLL, Played(parse_move('resign')))}"
    sentence = "Not fully validated: 1 ruling was not put right."
    (listed,) = client.get("/api/games").json["games"]
    assert (listed["validated"], listed["verdict"]) == (False, sentence)
    for path in ("/api/record/games.csv", f"{game}/export.csv"):
        rows = rows_of(client.get(path))
        assert {(row["validated"], row["verdict"]) for row in rows} == {("no", sentence)}
    for path in ("export.json", "export.html", "record?download"):
        assert sentence in client.get(f"{game}/{path}").text
    assert sentence in bg_stats_play(client, game)["comments"]


def test_bg_stats_gets_every_field_that_it_needs_by_link_and_by_qr_code(client):
    game = begin(client, RESIGNED)
    client.put(f"{game}/day", json={"day": "2024-03-01"})
    play = bg_stats_play(client, game)
    assert play["game"].items() >= {("highestWins", True), ("noPoints", True)}
    assert play["players"][0].items() >= {("startPlayer", True), ("winner", False)}
    assert play["playDate"].startswith("2024-03-01")
    assert client.get(f"{game}/bg-stats.svg").mimetype == "image/svg+xml"
    assert client.get(f"{begin(client, opening(1))}/bg-stats.svg").status_code == 409
