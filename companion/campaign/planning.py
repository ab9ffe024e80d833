"""From a standing and the player's choices to the next mission."""

from dataclasses import dataclass, replace

from companion.campaign.ledger import deal
from companion.campaign.standing import Standing
from companion.campaign.story import Mission, Refused, Story
from companion.campaign.turns import Turn, final_stage
from companion.campaign.words import listing, mission_name, title, turn_name
from companion.rules.board import CARDS, PARTS, SIDE_COUNT, SKY_PARTS

MAX_MISSIONS = 200


@dataclass(frozen=True)
class Choice:
    """What is left out is chosen for the player."""

    stage: int | None = None  # these two say which mission the player means
    attempt: int | None = None
    city: str | None = None  # in the ledger, choosing a city takes its set
    turn: tuple[str, ...] | None = None  # the print-and-play's cards to turn to their hard side
    threat: int | None = None  # only the ledger leaves this and the rest to the player
    allies: tuple[str, ...] | None = None
    plays_on: str | None = None
    variants: str | None = None


def plan(standing: Standing, choice: Choice) -> Mission:
    """The mission that is due. Raises Refused if there is none, or the choice is not open."""
    story, turn = standing.story, _due(standing, choice)
    if story.kind == "ladder":
        for name in ("threat", "allies", "plays_on", "variants"):
            if getattr(choice, name) is not None:
                raise Refused(f"A ladder's mission takes no '{name}': only the ledger's does.")
    if story.edition == CARDS:
        if choice.city is not None:
            raise Refused("The print-and-play has no cities.")
        return Mission(turn.stage, turn.attempt, _turn_cards(standing, turn, choice.turn))
    if choice.turn is not None:
        raise Refused("In the boxed game the app draws the hard tiles.")
    return (_ladder_battle if story.kind == "ladder" else _ledger_battle)(standing, turn, choice)


def _due(standing: Standing, choice: Choice) -> Turn:
    story, turn = standing.story, standing.turn
    if turn is None:
        raise Refused(f"“{title(story)}” is {standing.status}: start a new campaign.")
    if standing.unfinished is not None:
        name = mission_name(story, story.missions[standing.unfinished])
        raise Refused(f"“{name}” is unfinished: finish, resign or abandon it first.")
    if choice.stage not in (None, turn.stage) or choice.attempt not in (None, turn.attempt):
        raise Refused(f"That mission is out of turn: “{turn_name(story, turn)}” comes next.")
    if len(story.missions) >= MAX_MISSIONS:
        raise Refused(f"A campaign holds at most {MAX_MISSIONS} missions: start a new one.")
    return turn


def easy_cards(standing: Standing) -> list[str]:
    """The print-and-play's cards that are yet to be turned."""
    hard = standing.fought[-1].mission.hard if standing.fought else (False,) * SIDE_COUNT[CARDS]
    return [card for card, turned in zip(PARTS[CARDS], hard, strict=True) if not turned]


def cards_to_turn(standing: Standing, turn: Turn) -> int:
    return len(easy_cards(standing)) - (SIDE_COUNT[CARDS] - turn.stage)


def _turn_cards(standing: Standing, turn: Turn, cards: tuple[str, ...] | None) -> tuple[bool, ...]:
    easy, count = easy_cards(standing), cards_to_turn(standing, turn)
    if cards is None:
        cards = tuple(standing.story.shuffled(easy, turn.stage)[:count])
    if not len(cards) == len(set(cards).intersection(easy)) == count:
        if not count:
            raise Refused("No card is turned now: one is turned after each win.")
        raise Refused(f"Level {turn.stage} turns {count} of {listing(easy)} to the hard side.")
    return tuple(card in cards or card not in easy for card in PARTS[CARDS])


def _draw_sky(story: Story, turn: Turn, threat: int) -> tuple[bool, ...]:
    """Each battle has its own draw, so a second chance is fought under the same sky."""
    hard = story.shuffled(SKY_PARTS, turn.stage)[:threat]
    return tuple(tile in hard for tile in SKY_PARTS)


def _pick_city(story: Story, turn: Turn, cities: tuple[str, ...], city: str | None) -> str:
    if city not in (None, *cities):
        names = listing((story.names[city] for city in cities), "or")
        raise Refused(f"That city is out of turn: “{turn_name(story, turn)}” is fought in {names}.")
    return city or cities[0]


def _ladder_battle(standing: Standing, turn: Turn, choice: Choice) -> Mission:
    story = standing.story
    threat = min(story.threat + sum(won for _, won in standing.fought), len(SKY_PARTS))
    city = _pick_city(story, turn, turn.cities, choice.city)
    return Mission(turn.stage, turn.attempt, _draw_sky(story, turn, threat), city, turn.damaged)


def _ledger_battle(standing: Standing, turn: Turn, choice: Choice) -> Mission:
    """What the player does not choose stays as it was: in the last battle, or in this city."""
    story, past = standing.story, [mission for mission, _ in standing.fought]
    dealt = () if turn.stage == final_stage(story) else deal(story, turn.stage)
    city = _pick_city(story, turn, turn.cities or tuple(s.city for s in dealt), choice.city)
    threat = past[-1].threat if past else story.threat
    threat = threat if choice.threat is None else choice.threat
    if not 0 <= threat <= len(SKY_PARTS):
        raise Refused(f"The threat level goes from 0 to {len(SKY_PARTS)}.")
    if not set(choice.allies or ()) <= set(standing.characters):
        raise Refused("Only a character met in an earlier battle can come back.")
    hard = _draw_sky(story, turn, threat)
    plays_on = next((mission.plays_on for mission in reversed(past) if mission.city == city), None)
    mission = Mission(
        turn.stage,
        turn.attempt,
        hard,
        city,
        turn.damaged,
        dealt=dealt,
        plays_on=choice.plays_on or plays_on,
    )
    like = past[-1] if turn.damaged else mission
    return replace(
        mission,
        allies=like.allies if choice.allies is None else tuple(dict.fromkeys(choice.allies)),
        variants=like.variants if choice.variants is None else choice.variants,
    )
