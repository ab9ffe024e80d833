"""How the boxed campaign goes, for the reference."""

from typing import NamedTuple

from companion.rules.power import Grade, Reading


class Step(NamedTuple):
    id: str
    name: str
    chapter: int  # that must be open before it is shown
    grade: Grade
    wording: str
    readings: tuple[Reading, ...] = ()


PROCEDURE = (
    Step(
        "campaign-deal",
        "The deal",
        0,
        "2",
        "Before a battle, deal two sets of a city, a scenario and a character from the chapter's "
        "unused parts. You take one, and the other leaves the campaign.",
    ),
    Step(
        "campaign-threat",
        "Threat",
        0,
        "2",
        "Pick a threat level from 0 to 4 for each battle. The hard tiles are drawn for each game.",
        (("1e", "The level may also change before a second chance."),),
    ),
    Step(
        "second-chance",
        "A second chance",
        0,
        "2",
        "After a defeat, play again on the city's damaged side, with the same scenario and "
        "characters. A win in either game saves the city, and two defeats destroy it. You keep "
        "the character either way.",
    ),
    Step("campaign-score", "The score", 0, "1", "A win scores its threat level, and a defeat -1."),
    Step(
        "character-once",
        "Characters",
        1,
        "2",
        "Each character's power works once a game.",
        (("1e", "Unless it says when, use it between any two moves of the dice or rooms phase."),),
    ),
    Step(
        "campaign-team",
        "The team",
        2,
        "2",
        "The set's character plays on the basic side. For each chapter that lies behind you, one "
        "character from those chapters joins, upgraded. Each joins one battle in a chapter.",
    ),
    Step(
        "campaign-sky",
        "The sky",
        2,
        "1",
        "Each chapter says which sky tiles give way to advanced ones.",
        (("1e", "Chapter 2's tile is put away afterwards. The app lets you choose others."),),
    ),
    Step(
        "campaign-final",
        "The last battle",
        4,
        "1",
        "Fight in a saved city, on its damaged side, with three of your characters, upgraded. A "
        "win wins the campaign. A defeat destroys the city, and you go on while one is left.",
        (("1e", "The team may change between attempts."),),
    ),
)
