"""The placements, legal or not, that might explain a die on the base or a ship that has moved."""

from collections.abc import Iterator

from companion.referee import timing
from companion.referee.costs import COSTS, Cost
from companion.referee.evidence.dice import moved_dice, pair_off
from companion.referee.footprint import Footprint, legal
from companion.referee.hypothesis import Hypothesis, Throw
from companion.referee.sensing.readings import Reading, misreading, worker_face
from companion.referee.transitions import rolls
from companion.referee.transitions.clues import Clues
from companion.rules.moves import GREY, UNSEEN, VALUES, WHITE, Die, Place
from companion.rules.places import COLUMNS, Space, Spot
from companion.rules.steps.dice_phase import faces, on_gun
from vision.observation import MOTHERSHIP

FACES = [Die(colour, value) for colour in (GREY, WHITE) for value in VALUES]


def propose(clues: Clues) -> Iterator[Hypothesis]:
    for reading in clues.dice:
        if reading in clues.new_workers or reading.site not in clues.hypothesis.layout:
            yield from _seen(clues, reading)
    # Only one die can be in the hand.
    if not (clues.new_workers or Cost.UNBEGUN in clues.kinds):
        yield from _unseen_and_unrolled(clues) if clues.state.roll_due else _unseen(clues)


def _unthrown(clues: Clues, footprint: Footprint, until: float) -> Throw | None:
    """After a white die: the dice that lay there until then, and have to be thrown again."""
    hypothesis = clues.hypothesis
    if not footprint.after.roll_due:
        return None
    faces, known = set(clues.state.unplaced), clues.sensor.loose.known.values()
    unthrown = {*hypothesis.throw.unthrown, *(die.identity for die in hypothesis.throw.dice)}
    # The others may have been thrown while the white die was still in the hand.
    for die in clues.sensor.loose.lying:
        fits = die.face in faces or Die(die.face.colour, UNSEEN) in faces
        if not fits and die.identity not in unthrown:
            until = min(until, die.reading.since - timing.ONE_THROW)
    unthrown.update(die.identity for die in known if die.reading.since <= until)
    return Throw(hypothesis.throw.dice, frozenset(unthrown & {die.identity for die in known}))


def _placed(clues: Clues, footprint: Footprint, until: float) -> Hypothesis:
    placed = clues.then(footprint, throw=_unthrown(clues, footprint, until))
    if footprint.first_seen:
        placed.charge(Cost.UNSEEN_VALUE)
    return placed


def _seen(clues: Clues, reading: Reading) -> Iterator[Hypothesis]:
    seen, space = reading.die, Spot(reading.site).space
    assert seen and space
    for owed in clues.hypothesis.pending:
        if owed.undoing and owed.change.opening.get(reading.site) == reading.label:
            return  # it was being taken back, and has never left
    for die in FACES:
        if misreading(seen, die) < COSTS[Cost.MISREAD_DIE] and (
            footprint := legal(clues.state, Place(die, space))
        ):
            yield _placed(clues, footprint, reading.before)
    face = worker_face(seen)
    if reading not in clues.new_workers:
        return
    throw = None
    if clues.state.roll_due:
        # Only a die that was seen to lie there can have missed its roll.
        lay = rolls.last_lay_at(face, clues.hypothesis, clues.sensor)
        if reading.since - lay > timing.PATIENCE or Cost.MOVED_BESIDE in clues.kinds:
            return
        throw = Throw(clues.hypothesis.throw.dice)
    if slipped := clues.despite_the_rules(Place(face, space), (reading,), throw):
        yield _with_reroll_due(clues, slipped, reading.before)


def _with_reroll_due(clues: Clues, slipped: Hypothesis, until: float) -> Hypothesis:
    """A white die calls for a reroll, even if it is placed against the rules."""
    last = slipped.steps[-1]
    slipped.throw = _unthrown(clues, last.footprint, until) or slipped.throw
    slipped.steps = (*slipped.steps[:-1], last._replace(throw=slipped.throw))
    return slipped


def _stand_ins(clues: Clues, columns: set[str]) -> list[Space]:
    """One space for all of a column that are alike: hidden or not, and moving the ships as far."""
    state, found = clues.state, dict[object, Space]()
    for space in state.board.room_at:
        if space.column in columns and state.excavated(space):
            key = space.column, on_gun(state, space), clues.sensor.is_visible(space.spot)
            found.setdefault(key, space)
    return list(found.values())


def _odd_columns(clues: Clues) -> set[str]:
    if MOTHERSHIP in clues.sites:  # a ship of any column may have brought it down
        return set(COLUMNS)
    return {space.column for reading in clues.on_board if (space := Spot(reading.site).sky)}


def _unseen(clues: Clues) -> Iterator[Hypothesis]:
    """Of a die that is hidden, or is still in the hand while its ships are moved."""
    hypothesis, state = clues.hypothesis, clues.state
    columns = _odd_columns(clues)
    _, gone = pair_off(clues.sensor.loose.visible, list(state.unplaced))
    dice = [die for die in faces(state) if die in gone or Die(die.colour, UNSEEN) in gone]
    rerolled = len(clues.beside) > 1 or (clues.beside and clues.wide)
    for die in dice:
        anywhere = rerolled and die.colour == WHITE
        for space in _stand_ins(clues, set(COLUMNS) if anywhere else columns):
            footprint = legal(hypothesis.state, Place(die, space))
            if footprint and (
                (anywhere and footprint.after.roll_due) or clues.explained_by(footprint)
            ):
                yield _placed(clues, footprint, clues.sensor.time).paying(Cost.UNSEEN_PIECE)


def _unseen_and_unrolled(clues: Clues) -> Iterator[Hypothesis]:
    """Ships are moved for a die in the hand, while the others still wait for their reroll."""
    hypothesis, lying = clues.hypothesis, clues.sensor.loose.visible
    if not (clues.state.workers and lying) or moved_dice(hypothesis, clues.sensor):
        return
    _, gone = pair_off(lying, list(hypothesis.stale_faces.elements()))
    if len(gone) != 1 or gone[0].value == UNSEEN:
        return
    unthrown = tuple(die.reading for die in lying)
    for space in _stand_ins(clues, _odd_columns(clues)):
        slipped = clues.despite_the_rules(
            Place(gone[0], space), unthrown, Throw(hypothesis.throw.dice)
        )
        if slipped and clues.explained_by(slipped.steps[-1].footprint):
            yield _with_reroll_due(clues, slipped, clues.sensor.time).paying(Cost.UNSEEN_PIECE)
