"""How badly a story fits what was seen. What cannot be read costs no story anything."""

import math
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from companion.referee import prices
from companion.referee.acts import Act, legal
from companion.referee.story import Story, Unmoved
from companion.referee.throws import Throws, spare_dice
from companion.referee.view import (
    EMPTY,
    FAINT,
    NEVER,
    PIECE,
    PLAIN,
    View,
    face,
    is_worker,
    misread,
    part_on,
    sureness,
)
from companion.rules.moves import UNSEEN, Adopt, Die, Place, Roll, Use
from companion.rules.places import Spot
from companion.rules.steps.dice_phase import fixed_dice
from vision.observation import EXCAVATOR, EXTRA, MOTHERSHIP, SHIP, TRACKS

BESIDE = Spot("beside:dice")


class Kind(Enum):
    OWED = auto()  # a move is half made
    LIFTED = auto()  # a die is in the hand: to be placed, or from a room that is being used
    OVERDUE = auto()
    STRAY = auto()  # a piece lies where the story has none, or has another
    MISSING = auto()


class Fault(NamedTuple):
    spot: Spot
    kind: Kind
    weight: float  # from 0 to 1: how sure the reading is
    owing: Unmoved | None = None


class Rival(NamedTuple):
    score: float
    story: Story
    faults: list[Fault]

    @property
    def unexplained(self) -> list[Fault]:
        odd = Kind.STRAY, Kind.MISSING
        return [fault for fault in self.faults if fault.kind in odd and fault.weight > FAINT]

    @property
    def plain(self) -> list[Fault]:
        """What is beyond doubt, and more than half a move."""
        innocent = Kind.OWED, Kind.LIFTED
        return [f for f in self.faults if f.weight > PLAIN and f.kind not in innocent]


class Scorer:
    def __init__(self, view: View, throws: Throws) -> None:
        self._view, self._throws = view, throws

    def __call__(self, story: Story) -> Rival:
        """The story comes back without the unmoved that it is seen to have paid."""
        wrong = self._wrong_spots(story)
        unmoved = tuple(
            d for d in story.unmoved if not (wrong.isdisjoint(d.passing) or self._paid(story, d))
        )
        if len(unmoved) < len(story.unmoved):
            story = story._replace(unmoved=unmoved)
        score, faults, charged = story.cost + self._colours(story), [], dict[object, float]()
        refusal, begun = story.refusal, story.begun if unmoved else 0
        for spot in sorted(wrong):
            if refusal and (spot in refusal.spots or spot in refusal.also):
                continue
            fault = self._fault(story, spot, begun)
            price, once, once_price = self._price(story, fault)
            score += price * fault.weight
            charged[once] = max(charged.get(once, 0.0), once_price * fault.weight)
            faults.append(fault)
        if not (refusal and BESIDE in (*refusal.spots, *refusal.also)):
            for price, weight in self._beside(story):
                score += price * weight
                kind = Kind.STRAY if price > prices.DIE_IN_HAND else Kind.LIFTED
                faults += [Fault(BESIDE, kind, weight)] * bool(weight)
        score += sum(charged.values()) + prices.UNUSED * self.launches_unseen(story)
        if refusal:
            score += prices.ILLEGAL if isinstance(refusal.move, Roll | Place) else prices.UNLAWFUL
        return Rival(score, story, faults)

    def _paid(self, story: Story, owing: Unmoved) -> bool:
        """Whether the pieces were seen to arrive, wherever they may be by now."""
        if not owing.paid_by:
            return False
        step, came = story.steps[owing.step], self._view.came
        if owing.area in TRACKS:  # a marker nets several rooms, and may skip their own places
            home = Spot.on(owing.area, getattr(story.state, owing.area))
            reached = came.get((home, PIECE), NEVER) > story.placed.time
            if reached and came.get((home, EMPTY), NEVER) > max(
                s.time for s in story.steps[owing.step :]
            ):
                return True
        since = step.time if step.earliest == NEVER else step.earliest
        return all(came.get(end, NEVER) > since > NEVER for end in owing.paid_by)

    def _wrong_spots(self, story: Story) -> set[Spot]:
        view, layout, state = self._view, story.layout, story.state
        wrong = {
            spot for spot, _ in view.taken.items() ^ layout.looks.items() if spot in view.looks
        }
        wrong -= layout.stacked
        wrong -= {
            s for s in view.tokens & wrong if view.looks[s] == PIECE and s not in layout.looks
        }
        if EXTRA in view.unread:
            wrong -= {spot for spot, extra in layout.extra.items() if extra}
        if EXCAVATOR in view.unread and state.excavator.spot not in view.dice:
            wrong.discard(state.excavator.spot)
        if MOTHERSHIP in view.unread:
            wrong = {spot for spot in wrong if not spot.sky or spot.sky.row > state.mothership}
        return wrong

    def _fault(self, story: Story, spot: Spot, begun: int) -> Fault:
        view = self._view
        shown, wanted = view.looks[spot], story.layout.looks.get(spot, EMPTY)
        weight = view.weight(spot, wanted)
        for owing in reversed(story.unmoved):
            if shown in owing.passing.get(spot, ()):
                seen_at = view.seen_at(spot)
                if shown == EMPTY and is_worker(wanted) and story.state.phase == "rooms":
                    break
                if owing.step < begun and seen_at >= story.steps[begun].time:
                    return Fault(spot, Kind.OVERDUE, weight, owing)
                seen_since = (
                    owing.step >= len(story.steps) or seen_at >= story.steps[owing.step].time
                )
                return Fault(spot, Kind.OWED, weight * seen_since, owing)
        if shown != EMPTY:
            return Fault(spot, Kind.STRAY, weight)
        lifted = is_worker(wanted) and story.state.phase == "rooms"
        lifted = lifted and view.since[spot] > story.placed.earliest
        return Fault(spot, Kind.LIFTED if lifted else Kind.MISSING, weight)

    def _price(self, story: Story, fault: Fault) -> tuple[float, object, float]:
        """The fault's own price, and one that it shares with all that have the same key."""
        view, (spot, kind, _, owing) = self._view, fault
        shown, wanted = view.looks[spot], story.layout.looks.get(spot, EMPTY)
        if owing and kind is Kind.OVERDUE:
            # A piece that is only missing, or was never seen to move, may just be hard to see.
            weak = not shown or (shown == PIECE and part_on(spot) in view.seen.unproven)
            area = "sky" if owing.area == MOTHERSHIP else owing.area  # ships ride on it
            return prices.OWED, (owing.step, area), prices.OVERDUE / (1 + weak)
        if owing:
            opens = owing.step < len(story.steps) and spot in story.steps[owing.step].act.opening
            return prices.OWED, Kind.OWED, prices.UNBEGUN * opens
        if kind is Kind.LIFTED:
            use = legal(story.state, Use(spot.space)) if view.unread and spot.space else None
            if use and not use.hollow and self.unwitnessed(use):
                return prices.UNUSED, None, 0.0
            # Of two dice that would do the same, the one lifted last did it.
            return prices.OWED - min(view.age(spot), 30) / 300, None, 0.0
        if is_worker(wanted) and shown in (EMPTY, PIECE):
            return prices.MISSING_DIE, None, 0.0
        if kind is Kind.MISSING:
            ships = sum(1 for other in view.taken if other.sky) if spot.sky else math.inf
            gone = ships < len(story.state.ships) and view.age(spot) >= prices.LEFT_ALONE
            return prices.GONE if gone or wanted != PIECE else prices.MISSING, None, 0.0
        return prices.STRAY_WORKER if is_worker(shown) else prices.STRAY, None, 0.0

    def unwitnessed(self, act: Act) -> bool:
        """Whether the camera can read nothing of the move but that dice leave."""
        view = self._view
        others = act.spots - act.lifted
        return all(part_on(spot) in view.unread and spot not in view.dice for spot in others)

    def launches_unseen(self, story: Story) -> bool:
        """Whether a launch is next, and there is no use in waiting to see it."""
        return SHIP in self._view.unread and story.state.phase == "mothership" and not story.unmoved

    def _colours(self, story: Story) -> float:
        view, price = self._view, 0.0
        for spot, extra in story.layout.extra.items() if EXTRA not in view.unread else ():
            likelihood = view.extra.get(spot, 0.5)
            if (likelihood < 0.5 if extra else likelihood > 0.5) and spot in view.taken:
                price += prices.WRONG_COLOUR * sureness(likelihood)
        return price

    def _beside(self, story: Story) -> Iterator[tuple[float, float]]:
        """A price and a weight for each thing about the dice beside the board that does not fit."""
        state, throws = story.state, self._throws
        if state.phase != "dice":
            if state.phase != "over" and any(throw.seen.whole for throw in throws.for_roll(story)):
                yield prices.ROUND_BEGUN, 1.0
            return
        index = story.last(Roll, Adopt)
        if index < 0 or (roll := story.steps[index].roll) is None:
            return
        before, in_sight = story.steps[index].act.before, throws.now.dice.keys()
        if not roll.whole and before.round == state.round:
            stay = spare_dice(before).total() + len(fixed_dice(before))
            if len(in_sight & roll.old) - stay > max(0, len(roll.dice) - 1):
                yield prices.STRAY_DIE, 1.0
            elif not roll.dice and len(roll.old & throws.now.hidden) > stay:
                yield prices.OLD_DICE_HIDDEN, PLAIN
        if state.roll_due and (roll.whole or not state.workers):
            return
        odd, left = throws.unmatched(story)
        for seen in odd:
            if (blank := Die(face(seen).colour, UNSEEN)) in left:
                left.remove(blank)
                yield prices.MISSING, 0.2  # so that the roll is filled in
            elif not state.roll_due:
                weight = min((misread(seen, die) for die in left if die.value), default=1.0)
                yield prices.STRAY_DIE, min(weight, sureness(seen.presence))
        absent = sum(die.value != UNSEEN for die in left) - len(odd) - len(throws.now.hidden)
        yield prices.DIE_IN_HAND, max(0, absent) * (not state.roll_due)
