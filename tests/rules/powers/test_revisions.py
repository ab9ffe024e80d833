"""Rules that were corrected: what they do today, and that an older game keeps its own."""

from dataclasses import replace

import pytest

from companion.rules import Illegal, Record, Setup, lay_out, parse_record, replay
from companion.rules.difficulty import difficulty_steps
from companion.rules.layout import with_options_named
from companion.rules.records.record import write_record
from tests.rules.powers.positions import after, game, offered, refusal, rooms, sky, tokens
from tests.support import begin, outcomes_of


@pytest.mark.parametrize(
    ("header", "steps"),
    [
        ("advanced: 1 2 3 4", 4),
        ("advanced: 1 2; sky: hard easy hard easy", 4),
        ("scenario: final-battle; damaged: yes; characters: harper-shot moss-raise-upgraded", -1),
    ],
)
def test_difficulty_counts_every_star(header, steps):
    assert difficulty_steps(game(header).board) == steps


def test_a_team_may_be_of_any_size():
    state = game("characters: harper-shot moss-raise legrand-research ortego-robots")
    assert len(state.board.powers) == 4


@pytest.mark.parametrize(("rules", "left"), [(3, ""), (2, "a4")])
@pytest.mark.parametrize("die", ["g2", "g1"])
def test_london_shoots_with_a_fighter_of_no_value(rules, left, die):
    header = f"city: london; damaged: yes; rules: {rules}"
    assert sky(after(rooms(header, f"workers={die}@c2 ships=a4"), "use c2")) == left


@pytest.mark.parametrize(("rules", "research"), [(3, 2), (2, 1)])
def test_ruzicka_adds_to_each_effect_that_montreal_merges(rules, research):
    header = f"city: montreal; characters: ruzicka-bonus-upgraded; rules: {rules}"
    state = rooms(header, "excavator=a4 energy=3 workers=g1@c3,g2@d3")
    assert after(state, "ruzicka", "use c3 with=d3").research == research


@pytest.mark.parametrize(
    ("header", "position", "first"),
    [
        ("", "robots=4@a2", []),
        ("; scenario: saboteur", "workers=g4@a2", ["saboteur 1"]),
    ],
)
def test_wangs_bonus_holds_where_no_die_can_be_reused(header, position, first):
    def fighter_ready(rules):
        team = f"characters: wang-reuse-upgraded; rules: {rules}{header}"
        return after(rooms(team, f"excavator=a4 ships=e4 {position}"), *first)

    shot = after(fighter_ready(3), "use a2 wang=yes")
    assert (sky(shot), shot.spent, offered(shot, "wang")) == ("", ("wang-reuse-upgraded",), [])
    assert "use a2 wang=yes" in offered(fighter_ready(3), "use")
    assert refusal(fighter_ready(2), "use a2 wang=yes") == "wang-reuse-upgraded"


@pytest.mark.parametrize(
    ("line", "rows"),
    [("", (2, 4, 6, 8, 10)), ("evacuation-rows: odd", (1, 3, 5, 7, 9))],
)
def test_evacuation_lays_its_tokens_by_the_rows_that_the_record_names(line, rows):
    state = game(f"scenario: evacuation; {line}", "evacuees 6")
    assert set(tokens(state).split()) == {"city:=6", *(f"row:{row}" for row in rows)}
    assert bool(offered(after(state, "adopt phase=rooms", "end"), "evacuees")) == (1 in rows)


def test_new_games_name_evacuations_rows(client):
    record = "edition: boxed\nscenario: evacuation"
    assert (
        "evacuation-rows: odd" in client.post("/api/setup", json={"record": record}).json["header"]
    )
    assert "evacuation-rows: even" in client.get(f"{begin(client, record)}/record").text
    chosen = parse_record(f"{record}\nevacuation-rows: even").setup
    assert with_options_named(chosen) == chosen


def test_the_record_of_an_older_game_names_its_rules_only_where_they_differ():
    moves = "adopt phase=rooms workers=g2@c2 ships=a4\nuse c2\nadopt phase=rooms workers=g4@a2"
    moves += "\nuse a2 shoot=a4"
    outcomes = outcomes_of(f"edition: boxed\ncity: london\ndamaged: yes\nrules: 2\n{moves}")
    stored = lay_out(Setup(city="london", damaged=True), revision=2)
    exported = parse_record(write_record(stored.setup, outcomes))
    assert replay(exported).to_json() == outcomes[-1].after.to_json()
    with pytest.raises(Illegal):
        replay(Record(replace(exported.setup, revision=None), exported.moves))
    assert lay_out(Setup(), revision=2).setup == Setup()
