"""How badly a hypothesis fits the dice that lie beside the board."""

from collections import Counter
from collections.abc import Iterator

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.hypothesis import Hypothesis, Mismatch
from companion.referee.sensing.loose_dice import LooseDie
from companion.referee.sensing.readings import misreading
from companion.referee.sensing.sensor import Sensor
from companion.rules.moves import UNSEEN, Die
from companion.rules.state import WORKERS
from vision.observation import MOTHERSHIP

MOST_TOSSED = 2  # dice with new faces, between two rounds: more than that are a throw


def spare_dice(hypothesis: Hypothesis, sensor: Sensor) -> list[Die]:
    """The workers that take no part in a roll, and are not seen to lie where they were."""
    state = hypothesis.state
    in_play = [*state.unplaced, *(die for _, die in state.workers)]
    if len(in_play) >= len(WORKERS):
        return []
    if not state.roll_due:
        in_play += [die.face for die in sensor.loose.lying if is_unthrown(die, hypothesis)]
    return list((Counter(WORKERS) - Counter(Die(die.colour, UNSEEN) for die in in_play)).elements())


def is_unthrown(die: LooseDie, hypothesis: Hypothesis) -> bool:
    if hypothesis.state.roll_due and not hypothesis.state.workers:
        return die.put_down
    return die.identity in hypothesis.throw.unthrown or die.seen.as_at_setup


def pair_off(dice: list[LooseDie], faces: list[Die]) -> tuple[list[LooseDie], list[Die]]:
    """The dice that show none of the faces, and the faces that no die shows."""
    left, odd = list(faces), []
    for die in dice:
        if die.face in left:
            left.remove(die.face)
        else:
            odd.append(die)
    for die in odd[:]:
        if (unseen := Die(die.face.colour, UNSEEN)) in left:
            left.remove(unseen)
            odd.remove(die)
    return odd, left


def beside_the_board(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    state = hypothesis.state
    # Where the mothership cannot be seen, the next throw is the first sign that a round is over.
    blind = state.phase == "rooms" and MOTHERSHIP in sensor.unread
    if state.phase == "mothership" or blind:
        for die in sensor.loose.visible:
            if not die.put_down:
                yield Mismatch(die.reading, Cost.MOVED_BESIDE, COSTS[Cost.MOVED_BESIDE])
    elif state.phase == "dice" and state.roll_due:
        yield from _before_the_throw(hypothesis, sensor)
    elif state.phase == "dice" and not hypothesis.throw.entered:
        yield from _after_the_throw(hypothesis, sensor)


def moved_dice(hypothesis: Hypothesis, sensor: Sensor) -> list[LooseDie]:
    """Those in sight that have moved since the latest roll fell due."""
    return [die for die in sensor.loose.visible if not is_unthrown(die, hypothesis)]


def _strays(odd: list[LooseDie], missing: list[Die]) -> Iterator[Mismatch]:
    """Each odd die is a misreading of a missing face, or is no die at all."""
    for die in odd:
        misread = [misreading(die.seen, face) for face in missing]
        cost = min([COSTS[Cost.STRAY_BESIDE], 2 * die.reading.odds, *misread])
        yield Mismatch(die.reading, Cost.STRAY_BESIDE, max(cost, 0.0))


def _before_the_throw(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    """Dice may be shifted meanwhile, but keep their faces."""
    moved = moved_dice(hypothesis, sensor)
    faces = [*hypothesis.stale_faces.elements(), *spare_dice(hypothesis, sensor)]
    odd, missing = pair_off(moved, faces)
    if len(odd) <= MOST_TOSSED and not hypothesis.state.workers:
        yield from (Mismatch(die.reading, Cost.TOSSED, COSTS[Cost.TOSSED]) for die in odd)
    else:
        yield from _strays(odd, missing)
    for die in moved:
        if die not in odd:
            yield Mismatch(die.reading, Cost.MOVED_BESIDE, COSTS[Cost.MOVED_BESIDE])


def _after_the_throw(hypothesis: Hypothesis, sensor: Sensor) -> Iterator[Mismatch]:
    """The unplaced dice should lie there, if they were thrown in view."""
    state, moved = hypothesis.state, moved_dice(hypothesis, sensor)
    spares = spare_dice(hypothesis, sensor)
    odd, missing = pair_off(moved, [*state.unplaced, *spares])
    yield from _strays(odd, missing)
    for spare in spares:
        if spare in missing:
            missing.remove(spare)
    for die in sensor.loose.visible:
        unseen = Die(die.face.colour, UNSEEN)
        if die not in moved and unseen in missing:
            missing.remove(unseen)
            yield Mismatch(die.reading, Cost.UNTHROWN, COSTS[Cost.UNTHROWN])
    hidden = len(sensor.loose.lying) - len(sensor.loose.visible)
    in_hand = 1 if sensor.quiet < timing.STILL else 0
    gone = sum(face.value != UNSEEN for face in missing) - len(odd) - hidden - in_hand
    if gone > 0 and hypothesis.throw.dice:
        yield Mismatch(sensor.absence, Cost.MISSING_BESIDE, gone * COSTS[Cost.MISSING_BESIDE])
