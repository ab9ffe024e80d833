"""From a standing and the player's choices to the next mission."""

from dataclasses import dataclass, replace

from companion.campaign import box, dealing, variants
from companion.campaign.campaign import Campaign, Mission, Refused
from companion.campaign.dealing import Deal
from companion.campaign.legality import SAME_SET, fault
from companion.campaign.standing import Standing
from companion.campaign.teams import default_allies
from companion.campaign.turns import Turn, chapter_of, final_stage
from companion.campaign.words import mission_name, title, turn_name
from companion.rules.board import CARDS, CITIES, PARTS, SIDE_COUNT, SKY_PARTS, Tiles
from companion.rules.wording.words import joined

MAX_MISSIONS = 200
_OPEN_IN_A_LADDER = ("stage", "attempt", "city", "turn")


@dataclass(frozen=True)
class Choice:
    """What the player chooses for a mission. The app chooses whatever is left out."""

    stage: int | None = None  # these two say which mission the player means
    attempt: int | None = None
    city: str | None = None  # after a deal, choosing a city takes its set
    turn: tuple[str, ...] | None = None  # the print-and-play's cards to turn to their hard side
    threat: int | None = None  # a ladder leaves neither this nor the rest to the player
    allies: tuple[str, ...] | None = None
    plays_on: str | None = None
    variants: str | None = None
    sets: Deal | None = None  # the player's own deal, or only the set that is played
    advanced: tuple[int, ...] | None = None
    options: dict[str, str] | None = None
    waive: tuple[str, ...] | None = None  # these two change the variants, and keep the rest
    tiles: Tiles | None = None  # by part, the values of an own tile, or None for the standard one


def plan(standing: Standing, choice: Choice, opened: int = 0) -> Mission:
    """The mission that is due, with that many chapters opened.

    Raises Refused if there is none, or the choice is not open.
    """
    campaign, turn = standing.campaign, _due(standing, choice)
    if campaign.edition != CARDS and choice.turn is not None:
        raise Refused("In the boxed game the app draws the hard tiles.")
    if campaign.kind == "ladder":
        mission = _ladder_mission(standing, turn, choice)
    else:
        mission = _battle(standing, turn, choice, opened)
    if why := fault(campaign, standing.fought, turn, mission):
        raise Refused(why)
    return mission


def with_mission(campaign: Campaign, mission: Mission) -> Campaign:
    if len(campaign.missions) >= MAX_MISSIONS:
        raise Refused(f"A campaign holds at most {MAX_MISSIONS} missions: start a new one.")
    return replace(campaign, missions=(*campaign.missions, mission))


def _due(standing: Standing, choice: Choice) -> Turn:
    campaign, turn = standing.campaign, standing.turn
    if turn is None:
        raise Refused(f"“{title(campaign)}” is {standing.status}: start a new campaign.")
    if standing.unfinished is not None:
        name = mission_name(campaign, campaign.missions[standing.unfinished])
        raise Refused(f"“{name}” is unfinished: finish, resign or abandon it first.")
    if choice.stage not in (None, turn.stage) or choice.attempt not in (None, turn.attempt):
        raise Refused(f"That mission is out of turn: “{turn_name(campaign, turn)}” comes next.")
    return turn


def _draw_sky(campaign: Campaign, turn: Turn, threat: int) -> tuple[bool, ...]:
    """Which sky tiles lie on their hard side. Each game has its own draw."""
    occasion = turn.stage if turn.attempt == 1 else turn.place
    hard = campaign.shuffled(SKY_PARTS, occasion)[:threat]
    return tuple(tile in hard for tile in SKY_PARTS)


# The ladders.


def _ladder_mission(standing: Standing, turn: Turn, choice: Choice) -> Mission:
    campaign = standing.campaign
    for name, value in vars(choice).items():
        if value is not None and name not in _OPEN_IN_A_LADDER:
            raise Refused(f"A ladder's mission takes no '{name}': the ladder settles that.")
    if campaign.edition == CARDS:
        if choice.city is not None:
            raise Refused("The print-and-play has no cities.")
        return Mission(turn.stage, turn.attempt, _turn_cards(standing, turn, choice.turn))
    wins = sum(won for _, won in standing.fought)
    sky = _draw_sky(campaign, turn, min(campaign.threat + wins, len(SKY_PARTS)))
    return Mission(turn.stage, turn.attempt, sky, choice.city or turn.cities[0], turn.damaged)


def easy_cards(standing: Standing) -> list[str]:
    """The print-and-play's cards that are yet to be turned."""
    hard = standing.fought[-1].mission.hard if standing.fought else (False,) * SIDE_COUNT[CARDS]
    return [card for card, turned in zip(PARTS[CARDS], hard, strict=True) if not turned]


def cards_to_turn(standing: Standing, turn: Turn) -> int:
    return len(easy_cards(standing)) - (SIDE_COUNT[CARDS] - turn.stage)


def _turn_cards(standing: Standing, turn: Turn, cards: tuple[str, ...] | None) -> tuple[bool, ...]:
    easy, count = easy_cards(standing), cards_to_turn(standing, turn)
    if cards is None:
        cards = tuple(standing.campaign.shuffled(easy, turn.stage)[:count])
    if not len(cards) == len(set(cards).intersection(easy)) == count:
        if not count:
            raise Refused("No card is turned now: one is turned after each win.")
        raise Refused(f"Level {turn.stage} turns {count} of {joined(easy)} to the hard side.")
    return tuple(card in cards or card not in easy for card in PARTS[CARDS])


# The boxed campaign.


def _battle(standing: Standing, turn: Turn, choice: Choice, opened: int) -> Mission:
    """What the player does not choose is taken from the last battle, or the last in this city."""
    campaign, fought = standing.campaign, standing.fought
    if why := dealing.why_sealed(campaign, fought, turn, opened):
        raise Refused(why)
    dealt = _sets(standing, turn, choice.sets, opened)
    city = choice.city or (turn.cities[0] if turn.cities else dealt[0].city)
    if not turn.cities and all(one.city != city for one in dealt):
        raise Refused("That city is in no set of this deal: give the set that you play in 'sets'.")
    earlier = next((m for m, _ in reversed(fought) if m.city == city), None)
    first_game = earlier if turn.damaged else None
    allies = default_allies(fought, turn) if choice.allies is None else choice.allies
    lines = _variants(turn, earlier, choice)
    options = dict(first_game.options if first_game else ()) | (choice.options or {})
    return Mission(
        turn.stage,
        turn.attempt,
        _draw_sky(campaign, turn, _threat(standing, choice.threat)),
        city,
        damaged=turn.damaged or turn.stage == final_stage(campaign),
        dealt=dealt,
        allies=tuple(dict.fromkeys(allies)),
        plays_on=_stand_in(campaign, city, choice.plays_on, earlier, lines, opened),
        variants=lines,
        advanced=_advanced(turn, choice.advanced, first_game, opened),
        options=tuple(sorted(options.items())),
    )


def _sets(standing: Standing, turn: Turn, own: Deal | None, opened: int) -> Deal:
    """The app's deal, unless the player gives their `own`."""
    campaign, fought = standing.campaign, standing.fought
    if turn.stage == final_stage(campaign):
        if own:
            raise Refused("Nothing is dealt for the last battle.")
        return ()
    if turn.damaged:
        if own and fought[-1].mission.taken not in own:
            raise Refused(SAME_SET)
        return fought[-1].mission.dealt
    if not own:
        if sets := dealing.deal(campaign, fought, turn.stage, opened):
            return sets
        raise Refused("No unused set is left to deal: enter the one that you play.")
    for pile in dealing.PILES:
        ids = [getattr(one, pile) for one in own]
        known = {part.id for part in box.unsealed(pile, opened)}
        known |= {part.id for part in campaign.opened if part.pile == pile}
        if not known.issuperset(ids):
            raise Refused(f"A set's {pile} must be from an opened chapter, or one of your own.")
        if len(set(ids)) < len(ids):
            raise Refused(f"The two sets cannot have the same {pile}.")
    return own


def _threat(standing: Standing, threat: int | None) -> int:
    if threat is None:
        return standing.fought[-1].mission.threat if standing.fought else standing.campaign.threat
    if not 0 <= threat <= len(SKY_PARTS):
        raise Refused(f"The threat level goes from 0 to {len(SKY_PARTS)}.")
    return threat


def _advanced(
    turn: Turn, chosen: tuple[int, ...] | None, first_game: Mission | None, opened: int
) -> tuple[int, ...]:
    if chosen is not None:
        if not set(chosen) <= set(box.advanced_tiles(opened)):
            raise Refused("The chapters that you have opened hold no such sky tile.")
        return tuple(sorted(set(chosen)))
    if first_game:
        return first_game.advanced
    chapter = chapter_of(turn.stage)
    return box.advanced_sky(chapter) if chapter <= opened else ()


def _variants(turn: Turn, earlier: Mission | None, choice: Choice) -> str:
    """A second chance keeps its battle's variants. A later battle in the city keeps its tiles."""
    lines = earlier.variants if earlier else ""
    if choice.variants is not None:
        lines = choice.variants
    elif not turn.damaged:
        lines = variants.with_tiles("", variants.tiles(lines))
    if choice.waive is not None:
        lines = variants.with_waivers(lines, choice.waive)
    if choice.tiles:
        parts = variants.tiles(lines) | choice.tiles
        lines = variants.with_tiles(lines, {part: tile for part, tile in parts.items() if tile})
    return lines


def _stand_in(
    campaign: Campaign,
    city: str,
    chosen: str | None,
    earlier: Mission | None,
    lines: str,
    opened: int,
) -> str | None:
    """The city whose tiles are laid out for one of the player's own, if the app can tell."""
    if not campaign.is_own(city):
        if chosen:
            raise Refused("A city of the box is played on its own tiles.")
        return None
    known = box.known_cities(opened)
    if chosen:
        if chosen not in known:
            raise Refused(f"'plays_on' takes one of {', '.join(known)}.")
        return chosen
    if earlier and earlier.plays_on:
        return earlier.plays_on
    for id_, name in known.items():
        if name.casefold() == campaign.names[city].casefold():
            return id_
    return CITIES[0] if "city" in variants.tiles(lines) else None
