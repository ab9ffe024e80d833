"""Hints and analysis."""

import json
from dataclasses import replace

import numpy as np
import pytest

from companion.coach.analysis import analyse
from companion.coach.hints import hint
from companion.rules import Setup, lay_out, parse_move, parse_record, play, replay, start
from companion.rules.board import BOXED
from companion.rules.layout import parts_of
from companion.rules.own_tiles import own_tiles
from tests.support import RECORDS, ROUND, begin, eventually, opening, outcomes_of
from tools.bench_coach import play_game as coached_game

LAST_CHANCE = """edition: boxed
adopt damage=6 ships=a15,b1,c1,d1,e1
roll g1 g6 g6 w6 w6
"""


def position(text):
    return replay(parse_record(text))


def own_sky():
    rows = [row | {"spaces": "4 . M . 4"} for row in parts_of(Setup())["sky-2"]]
    return Setup(own_tiles=own_tiles(BOXED, {"sky-2": rows}))


def test_the_coach_wins_an_ordinary_game_and_knows_a_harder_sky():
    assert coached_game("roswell:1", 0)[0]["won"]
    easy, hard = (hint(start(lay_out(Setup(hard=(side,) * 4)))) for side in (False, True))
    assert 0 < hard.win_chance < easy.win_chance < 1


def test_the_coach_takes_a_win_that_is_there():
    state = position("edition: print-and-play")
    lab = next(r for r in state.board.rooms if r.effects == ("research",) and len(r.spaces) == 1)
    state = play(state, parse_move(f"adopt workers=g6@{lab.spaces[0]} phase=rooms energy=3")).after
    state = replace(state, board=replace(state.board, research=(1,)))
    given = hint(state)
    assert (given.win_chance, play(state, given.move).after.status) == (1, "won")


def test_a_fatal_choice_is_the_costliest_and_is_not_put_down_to_luck():
    outcomes = outcomes_of(LAST_CHANCE + "place g6 a2")
    assert outcomes[-1].after.status == "lost"
    told = analyse(outcomes)
    (worst,) = told["costliest"]
    assert (worst["number"], told["win_chance"][-1]) == (3, 0)
    assert (
        told["skill"][-1] == -worst["cost"] == pytest.approx(np.diff(told["margin"])[-1], abs=0.01)
    )
    assert (worst["grade"], worst["kind"]) == ("blunder", "finish")
    assert told["luck"][-1] == told["luck"][-2]
    assert play(outcomes[-1].before, parse_move(worst["better"]["move"])).after.status == "playing"


def test_hint_gives_a_line_for_each_record_and_the_errors_of_replay(ufs, tmp_path):
    for name, lines in (("rolled", 1), ("new", 0)):
        (tmp_path / f"{name}.ufs").write_text(opening(lines))
    bad = [RECORDS / "illegal-one-digger.ufs", RECORDS / "unreadable-die.ufs"]
    files = [tmp_path / "rolled.ufs", tmp_path / "new.ufs", RECORDS / "roswell-won.ufs", *bad]
    result = ufs("hint", *files, "--json")
    rolled, new, won, *errors = map(json.loads, result.stdout.splitlines())
    assert (rolled["move"][:5], len(rolled["alternatives"])) == ("place", 2)
    assert (new["move"], won["move"], won["win_chance"], result.returncode) == (None, None, 1, 2)
    assert errors == [json.loads(ufs("replay", file, "--json").stdout) for file in bad]


def test_the_log_notes_a_hint_and_a_practice_game_leaves_the_original(client):
    game = begin(client, ROUND)
    before = client.get(f"{game}/record").text
    told = eventually(lambda: (now := client.get(f"{game}/analysis").json)["progress"] == 1 and now)
    assert len(told["win_chance"]) == len(outcomes_of(ROUND)) + 1
    practice = f"/api/games/{client.post(f'{game}/practice', json={'number': 2}).json['id']}"
    move = client.post(f"{practice}/hint").json["move"]
    assert client.get(f"{practice}/log").json["log"][-1].items() >= {
        ("kind", "hint"),
        ("move", move),
    }
    assert client.get(practice).json.items() >= {("practice", True), ("moves", 2)}
    assert client.get(f"{game}/record").text == before


def test_difficulty_is_measured_for_our_tiles_and_estimated_for_others(client):
    headers = [Setup().header(), Setup(hard=(True,) * 4).header(), own_sky().header()]
    easy, hard, own = (
        client.post("/api/difficulty", json={"record": "\n".join(lines)}).json for lines in headers
    )
    assert easy["win_rate"] > hard["win_rate"]
    assert (easy["games"], own["games"]) == (300, 0)
    assert easy["basis"] == "models"


def test_difficulty_follows_the_player_s_own_results_once_there_are_three(client):
    def rated():
        return client.post("/api/difficulty", json={"record": "edition: boxed"}).json

    before = rated()
    for _ in range(3):
        begin(client, "edition: boxed\nresign")
    assert rated()["basis"] == "history"
    assert rated()["win_rate"] < before["win_rate"] == rated()["model_win_rate"]


def test_the_margin_still_tells_positions_apart_in_a_game_that_is_as_good_as_won():
    outcomes = coached_game("roswell:0", 0)[1]
    state = next(o.after for o in outcomes if o.before.round == 5 and o.after.research > 2)
    rich, poor = hint(state), hint(replace(state, research=state.research - 2))
    assert poor.win_chance > 0.9
    assert rich.margin > poor.margin + 0.1


def test_records_with_an_adoption_and_a_change_are_analysed_and_neither_is_a_choice():
    outcomes = outcomes_of(LAST_CHANCE + 'change energy=5 "A gift"\nplace g1 a1')
    told = analyse(outcomes)
    assert [choice["number"] for choice in told["choices"]] == [4]
    assert told["luck"][1] == told["luck"][3] - told["luck"][2] == 0


def test_a_puzzle_hides_its_answer_and_takes_any_move_that_is_nearly_as_good(client):
    game = begin(client, LAST_CHANCE + "place g6 a2")
    eventually(lambda: client.get(f"{game}/analysis").json["progress"] == 1)

    def attempt(move):
        return client.post(f"{game}/puzzles/3", json={"move": move}).json

    assert attempt("place g6 a2").items() >= {("solved", False), ("answer", None)}
    answer = attempt(None)["answer"]
    assert attempt(answer["move"])["solved"]
    assert client.post(f"{game}/puzzles/2", json={}).status_code == 404
    progress = client.get("/api/progress").json
    assert progress["habits"][0]["kind"] == progress["puzzles"][0]["kind"] == "finish"
    assert progress["error_per_choice"] > 1
