import copy
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.events import (
    Answer,
    Answered,
    Cleared,
    Corrected,
    Entry,
    Game,
    Played,
    Question,
    Ruling,
    Undone,
)
from companion.library.command_queue import CommandQueue
from companion.library.games import Games
from companion.rules import lay_out, parse_move, parse_record
from companion.rules.board import shipped_tiles
from companion.rules.engine import attempt
from companion.store.database import Store, StoreError
from tests.support import call, opening

RULING = Ruling("descend", "Move the ship on b2 to b3.", ("sky:b2", "sky:b3"))


def games_in(store):
    return Games(store, CommandQueue())


def test_every_kind_of_entry_survives_reopening(store):
    games, move = games_in(store), parse_move("place g4 a3")
    game_id = games.start(parse_record(opening(2)))
    question = Question("Did you?", ("base:a3",), (Answer("Yes"), Answer("No", 1, (move,))))
    events = [Played(move, 0.8, True), Undone(), Corrected(1, move), RULING, Cleared(RULING)]
    game = games.add(
        game_id, [(e, "camera") for e in [*events, question, Answered("Yes")]], b"jpeg"
    )
    store.close()
    with closing(Store(store.folder)) as reopened:
        assert reopened.load(game_id).entries == game.entries
        assert games_in(reopened).live_id == game_id
        assert (reopened.photo(game_id, 1), reopened.photo(game_id, 2)) == (None, b"jpeg")


def test_a_game_keeps_the_tile_values_it_was_played_with(store):
    tiles = copy.deepcopy(shipped_tiles("boxed"))
    tiles["bases"]["A"]["upper"]["energy_start"] = 4
    games = games_in(store)
    games.start(parse_record(opening(0)))
    assert store.load(store.create(games.live, tiles, 0.0)).state.energy == 4


@pytest.mark.parametrize(("revision", "allowed"), [(1, False), (2, True)])
def test_a_game_is_played_under_the_revision_of_the_rules_that_it_stores(store, revision, allowed):
    """Only the second lets research stop short."""
    record = parse_record("edition: boxed\nadopt workers=g6@b2 phase=rooms energy=3")
    game = Game(lay_out(record.setup, revision=revision))
    game = game.after(Entry(Played(record.moves[0]), "player", 0.0))
    state = store.load(store.create(game, shipped_tiles("boxed"), 0.0)).state
    assert bool(attempt(state, parse_move("use b2 research=1"))) == allowed


def test_a_move_both_seen_and_tapped_counts_once(store):
    games, move = games_in(store), parse_move("place g3 b2")
    game_id = games.start(parse_record(opening(1)))
    games.add(game_id, [(Played(move), "camera")])
    assert len(games.play(game_id, move).outcomes) == 2


def test_tapping_a_placement_records_the_roll_that_the_camera_saw(store):
    games = games_in(store)
    game_id = games.start(parse_record(opening(0)))
    games.provisional = parse_move("roll g3 g4 g1 w2 w6")
    game = games.play(game_id, parse_move("place g3 b2"))
    assert [entry.source for entry in game.entries] == ["camera", "player"]


def test_a_second_copy_of_the_app_is_turned_away(store):
    with pytest.raises(StoreError, match="Another copy"):
        Store(store.folder)


def test_a_guest_adds_games_while_the_app_does(store):
    (upload := store.folder / "scratch-upload").touch()
    with closing(Store(store.folder, guest=True)) as guest, ThreadPoolExecutor() as pool:
        add = [games_in(store).start, games_in(guest).start] * 10
        ids = list(pool.map(lambda start: start(parse_record(opening(2)), live=False), add))
    assert sorted(ids) == sorted(game["id"] for game in store.summaries()) == [*range(1, 21)]
    assert upload.exists()


def test_a_newer_or_damaged_database_is_refused_and_left_as_it_is(tmp_path):
    path = tmp_path / "games.sqlite3"
    with closing(sqlite3.connect(path)) as db:
        db.execute("PRAGMA user_version = 99")
    for content, cause in [(path.read_bytes(), "newer release"), (b"junk" * 999, "not a database")]:
        path.write_bytes(content)
        with pytest.raises(StoreError, match=cause):
            Store(tmp_path)
        assert path.read_bytes() == content


def test_a_restart_resumes_the_game_even_after_a_kill(serve):
    server = serve("play", "--camera", "none")
    game_id = call(server, "games", {"record": opening(1)})["id"]
    acknowledged = call(server, f"games/{game_id}/moves", {"move": "place g3 b2"})
    server.kill()
    server.wait()
    assert call(serve("play", "--camera", "none"), "table")["game"] == acknowledged


def test_summaries_that_an_earlier_release_stored_are_worked_out_again(store):
    games = games_in(store)
    for _ in range(3):
        games.start(parse_record(opening(2)))
    games.add(1, [(RULING, "camera")])
    store.rows("UPDATE games SET summary = json_object('validated', json('true'), 'moves', 9)")
    store.rows("UPDATE entries SET event = '{}' WHERE game = 3")
    told = [(game["validated"], game["moves"]) for game in store.summaries()]
    assert told == [(False, 9), (True, 2), (False, 2)]
