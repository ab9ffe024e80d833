"""Throws. Dice also lie beside the board with stale values, and are sorted, tried and put back."""

from collections import Counter
from collections.abc import Iterator, Mapping

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.evidence.dice import is_unthrown, moved_dice, pair_off, spare_dice
from companion.referee.footprint import legal
from companion.referee.hypothesis import Hypothesis, Throw
from companion.referee.sensing.loose_dice import LooseDie
from companion.referee.sensing.readings import PLAIN, misreading, worker_face
from companion.referee.sensing.sensor import Sensor
from companion.referee.transitions.clues import Clues
from companion.rules import Move, State
from companion.rules.moves import UNSEEN, Adopt, Die, Roll
from companion.rules.steps.dice_phase import fixed_dice
from vision.observation import SeenDie

LEGIBLE = 0.6  # a less likely value is written as unseen
WORTH_REREADING = 8.9  # a die that is plainly another is not


def propose(clues: Clues) -> Iterator[Hypothesis]:
    hypothesis = clues.hypothesis
    if clues.state.roll_due:
        yield from _throws(clues)
    elif not hypothesis.throw.entered:
        if clues.beside or Cost.MISSING_BESIDE in clues.kinds or clues.new_workers:
            yield from _thrown_again(clues)
        yield from _rereadings(clues)


def _roll_of(state: State, dice: list[LooseDie]) -> tuple[Roll, tuple[SeenDie, ...]]:
    """With the dice that make it up. Where there are too many, the newest were thrown."""
    faces: list[Die] = []
    taken: list[LooseDie] = []
    dice = sorted(dice, key=lambda die: (not die.seen.hidden, die.reading.since), reverse=True)
    wanted = Counter(die.colour for die in state.unplaced)
    for colour, count in wanted.items():
        own = [die for die in dice if die.face.colour == colour][:count]
        taken += own
        faces += [Die(colour, die.face.value if _is_legible(die) else UNSEEN) for die in own]
    for colour in (wanted - Counter(face.colour for face in faces)).elements():
        # The set has no more dice of the colour that was read, so it may be this one.
        doubtful = [
            die
            for die in dice
            if die not in taken and misreading(die.seen, Die(colour, UNSEEN)) < timing.CLOSE
        ]
        taken += doubtful[:1]
        faces.append(Die(colour, doubtful[0].face.value if doubtful else UNSEEN))
    for die in fixed_dice(state):
        if die not in faces and Die(die.colour, UNSEEN) in faces:
            faces[faces.index(Die(die.colour, UNSEEN))] = die
    return Roll(tuple(faces)), tuple(die.seen for die in taken)


def _is_legible(die: LooseDie) -> bool:
    return max(die.seen.values) > LEGIBLE


def _unseen_cost(hypothesis: Hypothesis) -> Cost:
    """A player who rolled out of view the last time probably has a tray."""
    index = hypothesis.last(Roll)
    in_a_tray = index >= 0 and not hypothesis.steps[index].throw.dice
    return Cost.UNSEEN_AGAIN if in_a_tray else Cost.UNSEEN_ROLL


def _thrown(clues: Clues, dice: list[LooseDie], unthrown: set[int]) -> Iterator[Hypothesis]:
    """The roll that is due, as those dice show it."""
    hypothesis = clues.hypothesis
    roll, seen = _roll_of(clues.state, dice)
    throw, costs = Throw(seen, frozenset(unthrown)), []
    faces = Counter(map(worker_face, seen))
    if faces <= hypothesis.stale_faces:
        costs += [Cost.SAME_VALUE] * faces.total()
    if seen:
        costs += [Cost.TURNED_OVER] * _faces_lost(clues, dice, faces, unthrown)
        costs += [Cost.PART_UNSEEN] * (len(roll.dice) - len(seen))
    else:
        costs.append(_unseen_cost(hypothesis))
    if footprint := legal(clues.state, roll):
        yield clues.then(footprint, *costs, throw=throw)
    elif (
        len(seen) == len(roll.dice)
        and clues.new_workers
        and (slipped := clues.despite_the_rules(roll, tuple(die.reading for die in dice), throw))
    ):
        yield slipped


def _faces_lost(clues: Clues, dice: list[LooseDie], faces: Counter[Die], unthrown: set[int]) -> int:
    """How many dice came to rest with the first of these, and have given way to other faces."""
    first = min(die.reading.since for die in dice)
    landed = Counter[Die]()
    for die in clues.sensor.loose.known.values():
        reading = die.reading
        together = abs(reading.since - first) < timing.ONE_THROW and die.identity not in unthrown
        if together and reading.odds > PLAIN and reading.seen_at >= reading.since + timing.IN_SIGHT:
            landed[die.face] += 1
    placed = [worker_face(reading.die) for reading in clues.new_workers if reading.die]
    shown = faces + Counter(placed)
    # A die that has gone with no other face in its place is only in the hand.
    return min((landed - shown).total(), (shown - landed).total())


def _throws(clues: Clues) -> Iterator[Hypothesis]:
    hypothesis, loose = clues.hypothesis, clues.sensor.loose
    unthrown = {die.identity for die in loose.known.values() if is_unthrown(die, hypothesis)}
    moved = [die for die in loose.lying if die.identity not in unthrown]
    if any(die.reading.visible for die in moved):
        yield from _thrown(clues, moved, unthrown)
    if not (clues.new_workers or (clues.wide and clues.on_board)):
        return
    if moved:  # they were only shifted, and then thrown out of view
        unthrown.update(die.identity for die in moved)
    for thrown in _thrown(clues, [], unthrown):
        yield thrown.paying(Cost.HURRIED) if _hardly_time_to_roll(clues) else thrown
    if not clues.state.workers and len(moved) < len(loose.lying):
        for thrown in _thrown(clues, loose.lying, set()):
            yield thrown.paying(Cost.THROWN_EARLIER)


def last_lay_at(face: Die, hypothesis: Hypothesis, sensor: Sensor) -> float:
    """When a die that should have been thrown was last seen lying there with that face."""
    times = [
        die.reading.seen_at
        for die in sensor.loose.known.values()
        if die.face == face and die.identity in hypothesis.throw.unthrown
    ]
    return max(times, default=timing.NEVER)


def _hardly_time_to_roll(clues: Clues) -> bool:
    for reading in clues.new_workers[:1]:
        assert reading.die
        lay = last_lay_at(worker_face(reading.die), clues.hypothesis, clues.sensor)
        return reading.since - lay < timing.QUICKEST_ROLL
    return False


def _thrown_again(clues: Clues) -> Iterator[Hypothesis]:
    """A throw replaces a roll none of whose dice is placed. After that, it is a free reroll."""
    hypothesis, sensor = clues.hypothesis, clues.sensor
    unthrown = {*hypothesis.throw.unthrown, *(die.identity for die in hypothesis.throw.dice)}
    moved = [d for d in sensor.loose.lying if d.identity not in unthrown and not d.seen.as_at_setup]
    index = hypothesis.last(Roll)
    since = hypothesis.steps[index:] if index >= 0 else ()
    if since and all(step.footprint.outcome.beside_the_board and not step.fixed for step in since):
        before = hypothesis.until(index)
        if not before.state.roll_due:
            return
        if clues.beside or Cost.MISSING_BESIDE in clues.kinds or not sensor.loose.visible:
            thrown = moved if clues.beside else []
            # Sorted dice keep their faces, and thrown ones seldom do.
            kept = Counter(die.face for die in thrown) & Counter(clues.state.unplaced)
            before = before.paying(Cost.RETHROW, *[Cost.SAME_VALUE] * kept.total())
            yield from _thrown(Clues(before, clues.odd, sensor, clues.wide), thrown, unthrown)
    elif clues.beside and moved:
        roll, seen = _roll_of(clues.state, moved)
        throw = Throw(seen, frozenset(unthrown))
        if footprint := legal(clues.state, roll):
            yield clues.then(footprint, throw=throw)
        elif len(seen) == len(roll.dice) and (
            slipped := clues.despite_the_rules(roll, tuple(clues.beside), throw)
        ):
            yield slipped


def with_face(
    hypothesis: Hypothesis, old: Die, new: Die, later: Mapping[int, Move] = {}
) -> Hypothesis | None:
    """With another face for one die of the latest roll, and any `later` moves that go with it."""
    index = hypothesis.last(Roll, Adopt)
    roll = hypothesis.steps[index].move if index >= 0 else None
    if not isinstance(roll, Roll) or old not in roll.dice:
        return None
    dice = list(roll.dice)
    dice[dice.index(old)] = new
    return hypothesis.revised(index, 1, [Roll(tuple(dice))], later)


def is_known_only_as_placed(hypothesis: Hypothesis, face: Die) -> bool:
    """Whether the latest roll has a die with that face which was not seen beside the board."""
    index = hypothesis.last(Roll)
    roll = hypothesis.steps[index].move if index >= 0 else None
    seen = [worker_face(die) for die in hypothesis.throw.dice]
    return isinstance(roll, Roll) and roll.dice.count(face) > seen.count(face)


def _rereadings(clues: Clues) -> Iterator[Hypothesis]:
    """A die of the roll was misread, or has been read anew."""
    hypothesis, state = clues.hypothesis, clues.state
    thrown = moved_dice(hypothesis, clues.sensor)
    odd, left = pair_off(thrown, [*state.unplaced, *spare_dice(hypothesis, clues.sensor)])
    shown = {die.face: die.identity for die in odd if die.reading in clues.beside}
    for reading in clues.new_workers:
        assert reading.die
        if (face := worker_face(reading.die)) not in state.unplaced:
            shown[face] = reading.die.identity
    known = clues.sensor.loose.known
    for new in shown:
        for seen in hypothesis.throw.dice:
            latest = known[seen.identity].seen if seen.identity in known else seen
            old, cost = worker_face(seen), misreading(latest, new)
            # Only a die that still lies there can have been knocked over.
            plausible = cost < WORTH_REREADING or shown[new] in known
            if plausible and old in left and (reread := with_face(hypothesis, old, new)):
                reread.cost += max(cost, min(misreading(seen, new), COSTS[Cost.TURNED_OVER]))
                yield reread


def filled_in(hypothesis: Hypothesis, sensor: Sensor) -> Hypothesis:
    """With the faces of those dice of the roll that have come into sight since it was thrown."""
    return _with_loose_faces(_with_placed_faces(hypothesis), sensor)


def _with_placed_faces(hypothesis: Hypothesis) -> Hypothesis:
    """A placement that is only supposed shows no value."""
    if hypothesis.state.phase == "mothership":
        return hypothesis
    for index in range(hypothesis.last(Roll, Adopt) + 1, len(hypothesis.steps)):
        for face in hypothesis.steps[index].footprint.first_seen:
            if hypothesis.has_begun(index):
                hypothesis = with_face(hypothesis, Die(face.colour, UNSEEN), face) or hypothesis
    return hypothesis


def _with_loose_faces(hypothesis: Hypothesis, sensor: Sensor) -> Hypothesis:
    state, throw = hypothesis.state, hypothesis.throw
    if state.phase != "dice" or state.roll_due or throw.entered:
        return hypothesis
    if all(die.value for die in state.unplaced):
        return hypothesis
    thrown = moved_dice(hypothesis, sensor)
    odd, _ = pair_off(thrown, [die for die in state.unplaced if die.value])
    # A worker that has been lifted from the base is no die of the roll.
    odd, _ = pair_off(odd, _lifted_workers(hypothesis, sensor))
    for die in sorted(filter(_is_legible, odd), key=lambda die: -die.reading.since):
        unseen = Die(die.face.colour, UNSEEN)
        if unseen in hypothesis.state.unplaced and (
            full := with_face(hypothesis, unseen, die.face)
        ):
            full.throw = hypothesis.throw._replace(dice=(*hypothesis.throw.dice, die.seen))
            full.steps = (*full.steps[:-1], full.steps[-1]._replace(throw=full.throw))
            hypothesis = full
    return hypothesis


def _lifted_workers(hypothesis: Hypothesis, sensor: Sensor) -> list[Die]:
    """Those that were placed in this round, and are not seen on their spaces any more."""
    placed = set(hypothesis.state.workers)
    for step in reversed(hypothesis.steps):
        if step.footprint.before.round < hypothesis.state.round:
            break
        placed.update(step.footprint.before.workers)
    return [die for space, die in placed if sensor.labels.get(space.spot) != str(die)]
