"""Mending a log: corrections, their undoing, moves kept aside, and questions answered late."""

import random

import pytest

from companion.events import Answer, Corrected, Entry, Question, Removed, answering
from companion.library import corrections
from companion.library.command_queue import CommandQueue
from companion.library.doubts import doubts
from companion.library.games import Games, game_of
from companion.rules import legal_moves, parse_move, parse_record, replay
from tests.support import RECORDS, ROUND, begin, opening

WON = (RECORDS / "roswell-won.ufs").read_text()


def correct(client, game, number, move=None, **more):
    asked = {"number": number, "move": move, "drop": True, **more}
    foreseen = client.post(f"{game}/corrections/preview", json=asked).json
    done = client.post(f"{game}/corrections", json=asked).json
    assert done["correction"] == foreseen
    return done


def moves_of(client, game):
    return [str(move) for move in parse_record(client.get(f"{game}/record").text).moves]


def test_a_correction_says_first_what_becomes_of_the_result(client):
    told = correct(client, begin(client, WON), 60, "skip d4")["correction"]
    assert told["consequences"][0] == (
        "The game was won in round 8, and with this it is unfinished in round 8."
    )
    assert any(line.startswith("Research ends at") for line in told["consequences"])
    (changed,) = told["changed"]
    assert (changed["number"], changed["old"], changed["new"]) == (60, "use d4", "skip d4")
    assert changed["is"] == "Take the die off the research room in column D, row 4, unused"


@pytest.mark.parametrize("way_back", ["undo", "correct"])
def test_moves_that_no_longer_fit_are_kept_aside_and_come_back(client, store, way_back):
    game = begin(client, WON)
    original = moves_of(client, game)
    broken = correct(client, game, 36, "skip a3")
    assert broken["aside"] == original[broken["moves"] :] != []
    assert [str(move) for move in store.load(broken["id"]).aside] == broken["aside"]
    if way_back == "undo":
        mended = client.post(f"{game}/corrections/{broken['corrections'][0]}/undo").json
    else:
        mended = correct(client, game, 36, "use a3")
    assert (mended["status"], mended["aside"]) == ("won", [])
    assert mended["correction"]["rejoined"] == len(broken["aside"])
    assert moves_of(client, game) == original


@pytest.mark.parametrize(("number", "move"), [(57, "roll w2"), (58, "place w2 e1")])
def test_a_misread_die_is_changed_in_its_roll_and_its_placement(client, number, move):
    game = begin(client, WON)
    assert (
        client.post(f"{game}/corrections", json={"number": number, "move": move}).status_code == 422
    )
    correct(client, game, number, move, together=True)
    assert moves_of(client, game)[56:58] == ["roll w2", "place w2 e1"]


def test_another_die_of_the_roll_leaves_the_roll_as_it_was(client):
    game = begin(client, WON)
    before = moves_of(client, game)
    _, _, space = before[52].split()
    correct(client, game, 53, f"place g3 {space}", together=True)
    after = moves_of(client, game)
    assert after[52] == f"place g3 {space}"
    assert [m for m in after if m.startswith("roll")] == [
        m for m in before[: len(after)] if m.startswith("roll")
    ]


def test_two_dice_that_were_taken_for_each_other_change_places(client):
    game = begin(client, opening(4))
    correct(client, game, 3, "place g1 d3", together=True)
    assert moves_of(client, game) == [
        "roll g1 g3 g4 w2 w6",
        "place g3 b2",
        "place g1 d3",
        "place g4 c1",
    ]


def test_a_misread_die_changes_the_roll_even_if_another_die_showed_that_value(client):
    game = begin(client, opening(2))
    correct(client, game, 2, "place g4 b2", together=True, misread=True)
    assert moves_of(client, game) == ["roll g1 g4 g4 w2 w6", "place g4 b2"]


def test_a_misread_die_that_could_not_dig_so_far_is_refused_for_that(client):
    asked = {"number": 3, "move": "place g2 a3", "together": True}
    foreseen = client.post(f"{begin(client, ROUND)}/corrections/preview", json=asked).json
    assert "4 steps ahead of the excavator and the die shows 2" in foreseen["refusal"]


@pytest.mark.parametrize(("space", "later"), [("a2", "use a2"), ("a1", "skip a1")])
def test_a_die_on_another_space_takes_its_use_along(client, space, later):
    game = begin(client, ROUND.removesuffix("end\nspawn d\n"))
    done = correct(client, game, 3, f"place g4 {space}", together=True)
    assert (moves_of(client, game)[-1], done["aside"]) == (later, [])


def test_a_move_is_removed_and_inserted(client):
    game = begin(client, ROUND)
    original = moves_of(client, game)
    assert correct(client, game, 6, how="remove")["aside"] == original[6:]
    assert correct(client, game, 6, "roll w4", how="insert")["aside"] == []
    assert moves_of(client, game) == original


def test_a_tap_that_fills_the_gap_brings_back_what_was_aside(client):
    game = begin(client, ROUND)
    correct(client, game, 6, how="remove")
    assert client.post(f"{game}/moves", json={"move": "roll w4"}).json["round"] == 2


def test_moves_kept_aside_do_not_slip_into_a_later_round(client):
    game = begin(client, opening(7))
    correct(client, game, 6, how="remove")  # the reroll, so "place w4 e2" is put aside
    taps = ["roll w3", "place w3 e1", "end", "spawn", "roll g1 g1 g1 w4 w4"]
    for move in taps:
        if move == "spawn":
            move = client.get(f"{game}/legal").json["moves"][0]["move"]
        state = client.post(f"{game}/moves", json={"move": move}).json
    assert (state["round"], state["aside"]) == (2, ["place w4 e2"])
    assert client.post(f"{game}/rejoin").json["aside"] == []


@pytest.mark.parametrize(
    ("path", "asked", "status"),
    [
        ("corrections", {"number": 2, "move": "place g6 b2", "drop": True}, 422),
        ("corrections", {"number": 2, "move": "end", "how": "insert", "drop": True}, 422),
        ("corrections", {"number": 2, "how": "remove", "count": 99, "drop": True}, 409),
        ("corrections", {"number": 14, "move": "end", "how": "insert"}, 409),
        ("corrections", {"number": 2}, 400),
        ("corrections/3/undo", {}, 409),
        ("rejoin", {}, 409),
        ("doubts/3", {"answer": 0}, 409),
    ],
)
def test_what_cannot_be_done_changes_nothing(client, path, asked, status):
    game = begin(client, ROUND)
    assert client.post(f"{game}/{path}", json=asked).status_code == status
    assert client.get(game).json["entries"] == 12


def random_correction(game, chance):
    index = chance.randrange(len(game.moves))
    state = game.outcomes[index].before if index < len(game.outcomes) else game.state
    move = chance.choice(legal_moves(state) or game.moves)
    edit = chance.choice(
        [Corrected(index, move), Corrected(index, move, inserted=True), Removed(index)]
    )
    return corrections.editing(game, [edit], together=chance.random() < 0.5)


@pytest.mark.parametrize("seed", range(10))
def test_random_corrections_undone_in_any_order_give_the_game_back(store, seed):
    chance, games = random.Random(seed), Games(store, CommandQueue())
    record = parse_record(chance.choice(sorted(RECORDS.glob("*-won.ufs"))).read_text())
    original = game = games.get(game_id := games.start(record))

    def make(correction):
        made = games.add(game_id, [(event, "player") for event in correction.events])
        assert made.state.to_json() == replay(parse_record(made.record)).to_json()
        assert not made.rejoinable
        return made

    for _ in range(8):
        if game.corrections and chance.random() < 0.25:
            game = make(corrections.undoing(game, chance.choice(game.corrections)))
        game = make(random_correction(game, chance))
    assert game.moves != original.moves
    while game.corrections:
        game = make(corrections.undoing(game, chance.choice(game.corrections)))
    for same in (game, store.load(game_id)):
        assert (same.record, same.origins, same.aside) == (original.record, original.origins, [])


def doubted(store, guessed):
    """ROUND, in which the camera asked about its fourth move, and then went on."""
    games = Games(store, CommandQueue())
    game_id = games.start(parse_record(opening(3 if guessed else 4)), live=False)
    c1, c2 = (parse_move(f"place g1 {space}") for space in ("c1", "c2"))
    kept = Answer("c1", moves=(c1,)) if guessed else Answer("c1")
    question = Question("Where?", answers=(kept, Answer("c2", int(not guessed), (c2,))))
    games.add(game_id, [(e, "camera") for e in (question, *(answering(kept) if guessed else ()))])
    for move in parse_record(ROUND).moves[4:-1]:
        games.play(game_id, move)
    return game_id


@pytest.mark.parametrize("guessed", [False, True])
@pytest.mark.parametrize("answer", [0, 1])
def test_a_question_that_play_passed_by_is_answered_later(client, store, guessed, answer):
    game = f"/api/games/{(game_id := doubted(store, guessed))}"
    (doubt,) = doubts(store.load(game_id))
    assert doubt.assumed == 0
    client.post(f"{game}/doubts/{doubt.entry}", json={"answer": answer})
    assert moves_of(client, game)[3] == f"place g1 c{answer + 1}"
    assert (client.get(game).json["moves"], doubts(store.load(game_id))) == (11, [])


def test_a_question_about_a_move_that_was_corrected_since_is_dropped(client, store):
    game_id = doubted(store, guessed=False)
    correct(client, f"/api/games/{game_id}", 4, "place g1 c2")
    assert doubts(store.load(game_id)) == []


def test_the_cameras_correction_leaves_what_is_aside_alone():
    game = corrections.editing(game_of(parse_record(ROUND)), [Removed(5)]).after
    after = game.after(Entry(Corrected(0, parse_move("roll g3 g4 g1 w3 w6")), "camera", 0))
    assert (after.aside, after.corrections) == (game.aside, game.corrections)
