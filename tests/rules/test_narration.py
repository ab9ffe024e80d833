"""Moves in a player's words, and the ways that their pieces go."""

import re

import pytest

from companion.rules.wording.motions import motions
from companion.rules.wording.narration import ending, headline, story
from tests.support import RECORDS, outcomes_of

FINISHED = sorted([*RECORDS.glob("*-won.ufs"), *RECORDS.glob("*-lost.ufs")])


def last(*moves):
    return outcomes_of("\n".join(["edition: boxed", "roll g4 g3 g1 w2 w6", *moves]))[-1]


def test_a_hit_on_the_city_is_told_and_drawn():
    outcome = last("adopt ships=a0,b0,c0,d14,e0", "place g4 d2")
    assert headline(outcome) == "Grey 4 on the energy room, column D"
    assert story(outcome) == ["The ship drops 4 and hits the city.", "Damage rises to 1."]
    assert [(m.piece, m.path, m.fate) for m in motions(outcome)] == [
        ("worker", ["base:d2"], None),
        ("ship", ["sky:d14", "sky:d17"], "hit"),
        ("marker", ["damage:0", "damage:1"], None),
    ]


def test_a_ship_that_follows_an_arrow_has_one_way():
    outcome = last("place w2 b2")
    assert story(outcome)[0] == "The ship drops 2 and shifts to column A."
    assert motions(outcome)[-1].path == ["sky:b0", "sky:b2", "sky:a2"]


@pytest.mark.parametrize("path", FINISHED, ids=lambda path: path.stem)
def test_a_whole_game_is_told_without_notation_and_says_why_it_ended(path):
    *played, final = outcomes_of(path.read_text())
    told = " ".join(words for one in played for words in (headline(one), *story(one)))
    assert not re.search(r"\b[a-egw]\d", told)
    assert not any(map(ending, played))
    state = final.after
    cause = "limit" if state.damage >= state.damage_limit else "skull"
    assert ("end of its track" if state.status == "won" else cause) in ending(final)


@pytest.mark.parametrize(
    ("space", "told"),
    [
        ("a2", "The fighters shoot nothing."),
        ("b2", "That is not enough for the next research space, which costs 3."),
    ],
)
def test_a_room_that_achieves_nothing_says_so(space, told):
    outcome = last(f"adopt phase=rooms workers=g2@{space}", f"use {space}")
    assert story(outcome)[0] == told


def test_resigning_is_the_reason():
    assert ending(last("resign")) == "You resigned in round 1, with 16 research spaces to go."


def test_a_slip_says_where_the_pieces_are_and_where_they_should_be():
    text = "edition: boxed\nslip out-of-place energy=3 ships=a0,b2,c0,d0,e0"
    assert story(outcomes_of(text)[-1]) == [
        "A ship is in row 2 of column B, not in row 0.",
        "Energy is at 3, not 2.",
    ]
