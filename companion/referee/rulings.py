"""The slips that a story holds, in words: the rule, the place, and how to put it right."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.events import Ruling
from companion.referee import prices
from companion.referee.acts import Act, Layout, legal, stand_ins
from companion.referee.scoring import BESIDE, Fault, Kind, Rival, Scorer
from companion.referee.story import Refusal, Story
from companion.referee.throws import Throws
from companion.referee.view import EMPTY, PIECE, ROBOT, View, is_worker, part_on
from companion.rules import Move, State
from companion.rules.engine import attempt
from companion.rules.moves import End, Place, Spawn, Use
from companion.rules.places import Spot
from companion.rules.power import Power
from companion.rules.powers import doubted
from companion.rules.steps.dice_phase import faces
from companion.rules.wording.narration import headline
from companion.rules.wording.narration import story as told
from companion.rules.wording.words import joined, name_space, name_spot
from vision.observation import TRACKS, Observation

OUT_OF_PLACE = "out-of-place"


class Slip(NamedTuple):
    ruling: Ruling
    ripe: bool  # it has lain long enough to be spoken of
    doubt: str = ""  # why the player is asked about it, and not accused


def remedy(layout: Layout, looks: dict[Spot, str]) -> tuple[str, tuple[tuple[str, str], ...]]:
    """What to move where, and the arrows for that. `looks` are the wrong ones of one area."""
    state, area = layout.state, next(iter(looks)).area
    astray = [spot for spot, look in looks.items() if look and spot not in layout.looks]
    belong = [spot for spot in looks if spot in layout.looks]
    here, there = (joined(name_spot(state.board, s) for s in part) for part in (astray, belong))
    robots = [spot for spot in belong if layout.looks[spot][0] == ROBOT]
    if area == "sky":
        advice = f"Put a ship on {there}." if belong else f"Take the ship on {here} off the sky."
        advice = f"Move the ship on {here} to {there}." if belong and astray else advice
    elif area == "mothership":
        advice = f"Move the mothership so that its drop points cover row {state.mothership}."
    elif area != "base":
        advice = f"Move the {area} marker to {getattr(state, area)}."
    elif robots:
        where = name_spot(state.board, robots[0])
        advice = f"The robot belongs on {where}, showing {layout.looks[robots[0]][1]}."
    elif state.excavator.spot in belong:
        advice = f"Move the excavator to {name_space(state.board, state.excavator)}."
    else:
        advice = f"The die belongs on {there}." if belong else f"Clear {here}."
    return advice, tuple(zip(astray, belong, strict=False))


def _reason(act: Act) -> str:
    """The move, with the printed values that it relies on."""
    move, state = act.move, act.before
    said = [f"{headline(act.outcome)}."]
    if isinstance(move, Use) and not state.digs(move.space):
        room = state.board.room_at[move.space]
        said.append(f"It costs {room.cost} and adds {room.modifier:+}.")
    return " ".join(said + told(act.outcome))


def _doubted_power(state: State, move: Move, rule: str) -> Power | None:
    """The power behind this, or without which the move would go otherwise, if it is in doubt."""
    board, outcome = state.board, attempt(state, move)
    for power in filter(None, (doubted(board, power.id) for power in board.powers)):
        others = replace(board, powers=tuple(p for p in board.powers if p is not power))
        plain = attempt(replace(state, board=others), move)
        if power.id == rule or (plain and Act(plain).shifts) != (outcome and Act(outcome).shifts):
            return power
    return None


def _on_trust(power: Power | None) -> str:
    if power is None:
        return ""
    return f"We read {power.name} so: {power.wording} Does your copy say otherwise?"


def _illegal(story: Story, refusal: Refusal, view: View) -> Slip:
    move, error, spots, _ = refusal
    message, arrows = error.message, tuple[tuple[str, str], ...]()
    if isinstance(move, Use):
        shown = {spot: view.looks[spot] for spot in spots[1:] if spot.area == spots[1].area}
        advice, arrows = remedy(story.layout, shown)
        back = " Put the die back." * (story.state.phase == "dice")
        message = f"{message}{back} {advice}"
    ripe = view.quiet >= prices.LEFT_ALONE
    if spots[-1] in view.dice and not isinstance(move, Use):
        ripe = view.age(spots[-1]) >= prices.WRONG_DIE
    doubt = _on_trust(_doubted_power(story.state, move, error.rule))
    return Slip(Ruling(error.rule, message, spots, arrows), ripe, doubt)


def _undone(story: Story, act: Act, faults: list[Fault], view: View) -> Slip | None:
    """A move that left pieces of one area unmoved, or put one where it gives it no reason to be."""
    looks = {fault.spot: view.looks[fault.spot] for fault in faults}
    astray = [fault.spot for fault in faults if fault.kind is Kind.STRAY]
    area, seen = faults[0].spot.area, view.seen
    waiting = seen.waiting is None or len(seen.waiting) > sum(story.state.waiting)
    # A piece that is only missing may be one that is hard to see.
    unlaunched = isinstance(act.move, Spawn) and waiting
    if not (any(looks.values()) or unlaunched):
        return None
    shifts = [(s, cause) for s, cause in act.shifts if area in {at.area for at in s[1:3] if at}]
    unmoved = [cause for shift, cause in shifts if shift.origin and looks.get(shift.origin)]
    causes = [cause for _, cause in shifts] or [OUT_OF_PLACE]
    rule = unmoved[0] if unmoved and not astray else causes[0 if area == "sky" else -1]
    advice, arrows = remedy(story.layout, looks)
    ruling = Ruling(rule, f"{_reason(act)} {advice}", tuple(looks), arrows)
    ripe = view.quiet >= prices.LEFT_ALONE
    if astray and area == "sky" and not act.opening.isdisjoint(view.dice):
        ripe = min(map(view.age, astray)) >= prices.LEFT_ALONE and view.steady >= prices.LEFT_ALONE
    doubt = _on_trust(_doubted_power(act.before, act.move, rule))
    if (
        not astray
        and part_on(faults[0].spot) in seen.unproven
        and set(looks.values()) <= {EMPTY, PIECE}
    ):
        doubt = doubt or "The camera has never seen that piece move. Have you moved it?"
    return Slip(ruling, ripe, doubt)


def _could_be_played(state: State, origin: Spot, target: Spot) -> bool:
    """Whether a player who has yet to touch the die might have moved the piece so."""
    state = replace(state, roll_due=False)
    spaces = stand_ins(state, [origin.sky.column] if origin.sky else [])
    acts = [legal(state, Place(die, space)) for die in faces(state) for space in spaces]
    acts += [legal(replace(state, phase="rooms"), Use(space)) for space, _ in state.workers]
    return any(act and target in act.spots and origin in act.spots for act in acts)


def _knocked(rival: Rival, faults: list[Fault], view: View) -> Slip | None:
    """A piece that no move concerns has left its spot, and lies on another."""
    looks = {fault.spot: view.looks[fault.spot] for fault in faults}
    story = rival.story
    origins = [spot for spot, look in looks.items() if not look]
    targets = [spot for spot, look in looks.items() if look and spot not in story.layout.looks]
    # Before the first move, a table that has never been right is still being set up.
    if not (origins and targets) or (not story.steps and view.before[origins[0]] < 0):
        return None
    advice, arrows = remedy(story.layout, looks)
    message = f"No move explains that piece, so it may have been knocked. {advice}"
    state = story.state
    # It is ruled on at once if it is all that is amiss, and cannot be the start of any move.
    origin, target = origins[0].sky, targets[0].sky
    in_hand = state.roll_due or any(fault.kind is Kind.LIFTED for fault in rival.faults)
    descending = in_hand and origin and target and target.row > origin.row
    plainly = state.phase == "dice" and len(rival.plain) == 2 and not descending
    plainly = plainly and not _could_be_played(state, origins[0], targets[0])
    left_alone = view.steady >= prices.LEFT_ALONE and view.quiet >= prices.PLAIN_SLIP
    ripe = left_alone or (plainly and targets[0] not in view.dice)
    return Slip(Ruling(OUT_OF_PLACE, message, (*targets, *origins), arrows), ripe)


def slips(rival: Rival, view: View) -> Iterator[Slip]:
    story = rival.story
    if story.refusal:
        yield _illegal(story, story.refusal, view)
        return
    plain = [fault for fault in rival.plain if fault.spot != BESIDE]
    for area in sorted({fault.spot.area for fault in plain}):
        own = [fault for fault in plain if fault.spot.area == area]
        unexplained = [fault for fault in own if not fault.owing]
        if knocked := _knocked(rival, unexplained, view):
            yield knocked
            continue
        # Where a worker lies is for the placements to say.
        own = [fault for fault in own if not is_worker(view.looks[fault.spot])]
        unmoved = [f.owing for f in own if f.owing]
        if not unmoved and any(fault.kind is Kind.STRAY for fault in own):
            unmoved = [owing for owing in story.unmoved if owing.area == area][::-1]
        index = unmoved[0].step if unmoved else _overshot(story, own)
        if index is not None and index < len(story.steps):
            owed = [
                f for f in rival.faults if f.owing and f.owing[:2] == (index, area) and f.weight
            ]
            astray = [fault for fault in own if fault.kind is Kind.STRAY]
            yield from filter(None, [_undone(story, story.steps[index].act, astray + owed, view)])


def _overshot(story: Story, faults: list[Fault]) -> int | None:
    """The last move, if it took a ship off the sky and there is one too many in that column."""
    index = story.last(Place, Use, End)
    gone = (
        [s.origin for s, _ in story.steps[index].act.shifts if not s.target] if index >= 0 else []
    )
    columns = {spot.sky.column for spot in gone if spot and spot.sky}
    extra = any(
        f.kind is Kind.STRAY and f.spot.sky and f.spot.sky.column in columns for f in faults
    )
    return index if extra else None


def misplaced(seen: Observation, state: State, markers: bool) -> list[str]:
    """What to move where, for the table to show a position. Workers may lie anywhere."""
    (view := View(() if markers else TRACKS)).update(seen)
    faults = Scorer(view, Throws(view))(Story(layout := Layout(state))).plain
    looks = {
        f.spot: view.looks[f.spot] for f in faults if not is_worker(view.looks.get(f.spot, "g"))
    }
    areas = dict.fromkeys(spot.area for spot in looks)
    return [remedy(layout, {s: looks[s] for s in looks if s.area == area})[0] for area in areas]
