"""A game is validated only when nothing at all is missing."""

import pytest

from companion.events import (
    Answer,
    Answered,
    Cleared,
    Confirmed,
    Entry,
    Game,
    Played,
    Question,
    Removed,
    Ruling,
    Settled,
    Stood,
    Warned,
)
from companion.rules import lay_out, parse_move, parse_record
from companion.store.codec import decode, encode
from companion.verdict import rulings_in, verdict
from tests.support import opening

RULING = Ruling("descend", "Move the ship.", moves=(parse_move("slip descend energy=1"),))
GUESS = Played(parse_move("place g4 a3"), 0.3, inferred=True)
QUESTION = Question("Which die?", answers=(Answer("That one"), Answer("Another", undo=1)))


def game_with(*by_camera, then_player=(), text=None):
    record = parse_record(text or opening(2))
    game = Game(lay_out(record.setup))
    for event in [*map(Played, record.moves), *by_camera]:
        game = game.after(Entry(event, "camera", 0.0))
    for event in then_player:
        game = game.after(Entry(event, "player", 0.0))
    return game


@pytest.mark.parametrize(
    ("game", "missing"),
    [
        (game_with(Warned("The file ends early.")), "the film does not show all of the game"),
        (game_with(GUESS), "the camera is not sure of move 3"),
        (game_with(QUESTION), "1 question was not answered"),
        (game_with(QUESTION, Played(GUESS.move)), "1 question was not answered"),
        (game_with(RULING), "1 ruling was not put right"),
        (game_with(RULING, then_player=[Cleared(RULING)]), "1 ruling was overruled"),
        (game_with(RULING, Played(*RULING.moves), Stood(RULING)), "a rule was broken at move 3"),
        (game_with(then_player=[Removed(0)]), "1 move was set aside"),
        (
            game_with(text=opening(2) + "adopt energy=1"),
            "the position was taken on trust at move 3",
        ),
        (game_with(text="edition: boxed\nscenario: storm\nwaive: storm"), "was waived"),
    ],
)
def test_whatever_is_missing_is_named(game, missing):
    (clause,) = verdict(game).missing
    assert clause.endswith(missing)
    assert verdict(game).sentence == f"Not fully validated: {clause}."


@pytest.mark.parametrize(
    "game",
    [
        game_with(),
        game_with(Warned("The intact side is assumed.", gap=False)),
        game_with(GUESS, Confirmed(2)),
        game_with(GUESS, QUESTION, then_player=[Answered("That one")]),
        game_with(QUESTION, Settled(2, "The table showed it")),
        game_with(RULING, Cleared(RULING)),
        game_with(RULING, then_player=[Cleared(RULING, withdrawn=True)]),
    ],
)
def test_what_was_put_right_or_settled_leaves_the_game_validated(game):
    assert verdict(game).sentence == "Every move is validated."


def test_only_the_players_own_errors_are_laid_to_the_player():
    game = game_with(RULING, Cleared(RULING), RULING, Cleared(RULING, True), RULING, Stood(RULING))
    assert [(ruled.fate, ruled.players_error) for ruled in rulings_in(game)] == [
        ("put right", True),
        ("withdrawn", False),
        ("stood", True),
    ]
    assert (game.rulings, game.passed) == ((), (RULING,))


@pytest.mark.parametrize("event", [RULING, Stood(RULING), Cleared(RULING, True), Confirmed(3)])
def test_events_come_back_from_the_store_as_they_were(event):
    assert decode(encode(event)) == event
