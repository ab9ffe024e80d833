"""A slip in words: the rule, the printed values behind it, and how to put it right."""

from dataclasses import replace

from companion.events import Ruling
from companion.referee.footprint import Footprint
from companion.referee.hypothesis import Hypothesis
from companion.referee.layout import (
    BASE,
    MARKERS,
    ROBOT,
    SKY,
    Layout,
    Site,
    area_of,
    differing_sites,
    layout_of,
    spot_of,
)
from companion.rules import Move, State
from companion.rules.engine import attempt
from companion.rules.moves import Slip, Use
from companion.rules.places import Spot
from companion.rules.power import Power
from companion.rules.powers import doubted
from companion.rules.wording.narration import headline, story
from companion.rules.wording.words import joined, name_space, name_spot
from vision.observation import EXCAVATOR, MOTHERSHIP

Arrows = tuple[tuple[str, str], ...]
KNOCKED = "No move explains that piece, so it may have been knocked."


def _advice(state: State, area: str, astray: list[Site], belong: list[Site]) -> str:
    right, board = layout_of(state), state.board
    here, there = (joined(name_spot(board, Spot(s)) for s in sites) for sites in (astray, belong))
    if area == SKY:
        if astray and belong:
            return f"Move the ship on {here} to {there}."
        return f"Put a ship on {there}." if belong else f"Take the ship on {here} off the sky."
    for site in belong:
        if right[site].startswith(ROBOT):
            return f"The robot belongs on {name_spot(board, Spot(site))}, showing {right[site][1]}."
        if right[site] == EXCAVATOR:
            return f"Move the excavator to {name_space(board, state.excavator)}."
    return f"The die belongs on {there}." if belong else f"Clear {here}."


def remedy(state: State, wrong: Layout, sites: set[Site]) -> tuple[list[str], Arrows]:
    """What to move where, for those sites to show the position. Each area gets a sentence."""
    right, sentences, arrows = layout_of(state), list[str](), list[tuple[str, str]]()
    for marker in (marker for marker in MARKERS if marker in sites):
        if marker == MOTHERSHIP:
            sentences.append(
                f"Move the mothership so that its drop points cover row {right[marker]}."
            )
        else:
            sentences.append(f"Move the {marker} marker to {right[marker]}.")
        arrows.append((spot_of(marker, wrong[marker]), spot_of(marker, right[marker])))
    for area in (SKY, BASE):
        own = sorted(site for site in sites if area_of(site) == area)
        astray = [site for site in own if site in wrong and site not in right]
        belong = [site for site in own if site in right]
        if astray or belong:
            sentences.append(_advice(state, area, astray, belong))
            arrows += zip(astray, belong, strict=False)
    return sentences, tuple(arrows)


def _reason(footprint: Footprint) -> str:
    """The move, with the printed values that it relies on."""
    move, state = footprint.move, footprint.before
    said = [f"{headline(footprint.outcome)}."]
    if isinstance(move, Use) and not state.digs(move.space) and move.space in state.board.room_at:
        room = state.board.room_at[move.space]
        if room.cost:
            said.append(f"It costs {room.cost} energy.")
        if room.modifier:
            said.append(f"Its modifier is {room.modifier:+}.")
    return " ".join(said + story(footprint.outcome))


def illegal_move(hypothesis: Hypothesis, index: int) -> int:
    """The index of the move that the slip at that index lets be played."""
    while isinstance(hypothesis.steps[index].move, Slip):
        index += 1
    return index


def _right_and_wrong(hypothesis: Hypothesis, index: int) -> tuple[State, Layout]:
    """The table as it should be and as it is: by now, if the later moves do not need the slip."""
    without = hypothesis.revised(index, 1, [])
    if without and without.layout != hypothesis.layout:
        return without.state, hypothesis.layout
    slip = hypothesis.steps[index].footprint
    return slip.before, slip.layout


def ruling_on(hypothesis: Hypothesis, index: int, moves: tuple[Move, ...]) -> Ruling:
    """Of the slip at that index. `moves` would bring the log to agree with it."""
    step = hypothesis.steps[index]
    slip, fault = step.footprint, step.fault
    assert isinstance(slip.move, Slip) and fault
    spots = [spot_of(reading.site, reading.label) for reading in fault.readings]
    if slip.move.changes:
        right, wrong = _right_and_wrong(hypothesis, index)
        sites = differing_sites(layout_of(right), wrong)
        advice, arrows = remedy(right, wrong, sites)
        said = [_reason(fault.blamed) if fault.blamed else KNOCKED]
        if fault.blamed and sites & differing_sites(fault.blamed.layout, layout_of(right)):
            said.append("Later moves count too.")
        said += advice
        spots += [spot for arrow in arrows for spot in arrow]
    else:
        played = hypothesis.steps[illegal_move(hypothesis, index)].footprint
        said, arrows = [fault.refusal], ()
        if isinstance(played.move, Use):
            shown = {reading.site for reading in fault.readings} - played.lifted
            advice, arrows = remedy(slip.before, played.layout, shown)
            said += ["Put the die back."] if slip.before.phase == "dice" else []
            said += advice
    blamed = fault.blamed.move if fault.blamed else None
    marked = tuple(dict.fromkeys(spots))
    return Ruling(slip.move.rule, " ".join(said), marked, arrows, moves, blamed)


def doubted_power(state: State, move: Move, rule: str) -> Power | None:
    """The power behind this, or without which the move would go otherwise, if it is in doubt."""
    board, outcome = state.board, attempt(state, move)
    for power in filter(None, (doubted(board, power.id) for power in board.powers)):
        others = replace(board, powers=tuple(p for p in board.powers if p is not power))
        plain = attempt(replace(state, board=others), move)
        if power.id == rule or (plain is None) != (outcome is None):
            return power
        if plain and outcome and differing_sites(layout_of(plain.after), layout_of(outcome.after)):
            return power
    return None
