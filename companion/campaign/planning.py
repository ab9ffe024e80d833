"""From a standing and the player's choices to the next mission."""

from dataclasses import dataclass, replace

from companion.campaign import box, variants
from companion.campaign.dealing import Deal, deal, wanting
from companion.campaign.setups import default_sky
from companion.campaign.standing import Standing
from companion.campaign.story import Mission, Refused, Story
from companion.campaign.teams import pick_allies
from companion.campaign.turns import Turn, final_stage
from companion.campaign.words import listing, mission_name, title, turn_name
from companion.rules.board import CARDS, PARTS, SIDE_COUNT, SKY_PARTS, Tiles

MAX_MISSIONS = 200
_NOT_IN_A_LADDER = (
    "threat",
    "allies",
    "plays_on",
    "variants",
    "sets",
    "advanced",
    "waive",
    "tiles",
)


@dataclass(frozen=True)
class Choice:
    """What is left out is chosen for the player."""

    stage: int | None = None  # these two say which mission the player means
    attempt: int | None = None
    city: str | None = None  # after a deal, choosing a city takes its set
    turn: tuple[str, ...] | None = None  # the print-and-play's cards to turn to their hard side
    threat: int | None = None  # a ladder leaves neither this nor the rest to the player
    allies: tuple[str, ...] | None = None
    plays_on: str | None = None
    variants: str | None = None
    sets: Deal | None = None  # as the player has dealt them by hand
    advanced: tuple[int, ...] | None = None
    waive: tuple[str, ...] | None = None  # these two change the variants, and keep the rest
    tiles: Tiles | None = None  # by part, the values of an own tile, or None for the standard one


def plan(standing: Standing, choice: Choice, opened: int = 0) -> Mission:
    """The mission that is due, with that many chapters opened.

    Raises Refused if there is none, or the choice is not open.
    """
    story, turn = standing.story, _due(standing, choice)
    if story.kind == "ladder":
        for name in _NOT_IN_A_LADDER:
            if getattr(choice, name) is not None:
                raise Refused(f"A ladder's mission takes no '{name}': the ladder settles that.")
    if story.edition == CARDS:
        if choice.city is not None:
            raise Refused("The print-and-play has no cities.")
        return Mission(turn.stage, turn.attempt, _turn_cards(standing, turn, choice.turn))
    if choice.turn is not None:
        raise Refused("In the boxed game the app draws the hard tiles.")
    if story.kind == "ladder":
        return _ladder_battle(standing, turn, choice)
    if missing := wanting(story, turn.stage, opened):
        raise Refused(missing)
    return _battle(standing, turn, choice, opened)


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
    """Each game has its own draw."""
    occasion = turn.stage if turn.attempt == 1 else (turn.stage, turn.attempt)
    hard = story.shuffled(SKY_PARTS, occasion)[:threat]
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


def _threat(standing: Standing, threat: int | None) -> int:
    if threat is None:
        return standing.fought[-1].mission.threat if standing.fought else standing.story.threat
    if not 0 <= threat <= len(SKY_PARTS):
        raise Refused(f"The threat level goes from 0 to {len(SKY_PARTS)}.")
    return threat


def _advanced(places: tuple[int, ...], opened: int) -> tuple[int, ...]:
    if not set(places) <= set(box.advanced_tiles(opened)):
        raise Refused("The chapters that you have opened hold no such sky tile.")
    return tuple(sorted(set(places)))


def _variants(turn: Turn, earlier: Mission | None, choice: Choice) -> str:
    """A second chance keeps its battle's. A later battle in the city keeps only its tiles."""
    lines = earlier.variants if earlier else ""
    if choice.variants is not None:
        lines = choice.variants
    elif not turn.damaged:
        lines = variants.laying("", variants.tiles(lines))
    if choice.waive is not None:
        lines = variants.waiving(lines, choice.waive)
    if choice.tiles:
        parts = variants.tiles(lines) | choice.tiles
        lines = variants.laying(lines, {part: tile for part, tile in parts.items() if tile})
    return lines


def _battle(standing: Standing, turn: Turn, choice: Choice, opened: int) -> Mission:
    """What the player does not choose stays as it was: in the last battle, or in this city."""
    story, last = standing.story, turn.stage == final_stage(standing.story)
    if last and choice.sets is not None:
        raise Refused("Nothing is dealt for the last battle.")
    if story.kind == "campaign" and choice.plays_on is not None:
        raise Refused("A city of the campaign is played on its own tiles.")
    dealt = () if last else deal(story, turn.stage, choice.sets)
    city = _pick_city(story, turn, turn.cities or tuple(s.city for s in dealt), choice.city)
    earlier = next((m for m, _ in reversed(standing.fought) if m.city == city), None)
    plays_on = choice.plays_on or story.real.get(city) or (earlier.plays_on if earlier else None)
    mission = Mission(
        turn.stage,
        turn.attempt,
        _draw_sky(story, turn, _threat(standing, choice.threat)),
        city,
        turn.damaged or (last and city in story.real and opened == box.CHAPTERS),
        dealt=dealt,
        allies=pick_allies(standing, turn, choice.allies),
        plays_on=plays_on if story.kind == "ledger" else None,
        variants=_variants(turn, earlier, choice),
    )
    if choice.advanced is not None:
        return replace(mission, advanced=_advanced(choice.advanced, opened))
    kept = earlier.advanced if earlier and turn.damaged else None
    return replace(mission, advanced=default_sky(story, mission, opened) if kept is None else kept)
