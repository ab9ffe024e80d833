"""The uses of rooms, legal or not, and the end of a round."""

from collections.abc import Iterator
from functools import lru_cache

from companion.referee.costs import Cost
from companion.referee.evidence.board import is_unwitnessed
from companion.referee.evidence.dice import MOST_TOSSED
from companion.referee.footprint import Footprint, legal
from companion.referee.hypothesis import Hypothesis
from companion.referee.layout import EMPTY, ROBOT, SKY, area_of, is_worker
from companion.referee.sensing.readings import Reading
from companion.referee.transitions.clues import Clues
from companion.rules import State
from companion.rules.effects import Chose
from companion.rules.legal import variations
from companion.rules.moves import Dismiss, End, Skip, Use
from companion.rules.places import Space, Spot
from companion.rules.steps.robots import homes
from vision.observation import MOTHERSHIP, TRACKS


def propose(clues: Clues) -> Iterator[Hypothesis]:
    state = clues.state
    for robot in state.robots:
        if robot.space.spot in clues.sites:
            yield from clues.if_legal(Dismiss(robot.space), Cost.DISMISS)
    if state.phase == "rooms":
        ending = _is_ending(clues)
        yield from _uses(clues, ending)
        for space, _ in state.workers:
            if space.spot in clues.sites and clues.sensor.labels.get(space.spot):
                yield from clues.if_legal(Skip(space))  # another piece has taken its place
        if ending:
            yield from _end(clues)
    if state.phase != "mothership":
        yield from _illegal_uses(clues)


@lru_cache(maxsize=64)
def _variations(plain: Footprint) -> list[Footprint]:
    if not any(plain.outcome.of(Chose)):
        return []
    return [Footprint(outcome) for outcome in variations(plain.outcome)]


def manned_rooms(state: State) -> list[Space]:
    """One space for each room with a die in it, and that of the digging die."""
    rooms: dict[object, Space] = {}
    for space in [robot.space for robot in state.robots] + [space for space, _ in state.workers]:
        room = state.board.room_at.get(space) if state.excavated(space) else None
        rooms.setdefault(room or space, space)
    return list(rooms.values())


def ways_to_use(clues: Clues, state: State, space: Space) -> Iterator[tuple[Footprint, list[Cost]]]:
    moves: dict[Use, list[Cost]] = {Use(space): []}
    if "robot" in state.board.effects_at(space):
        for reading in clues.dice:
            if reading.label[0] == ROBOT and (target := Spot(reading.site).space):
                moves[Use(space, target)] = []
        if len(moves) == 1:  # the room may be paid for before its robot is set down
            for target in sorted(homes(state), key=lambda at: clues.sensor.is_visible(at.spot))[:1]:
                moves[Use(space, target)] = [Cost.UNSEEN_PIECE]
    for move, costs in moves.items():
        if plain := legal(state, move):
            yield plain, [_price(plain), *costs]
            if clues.sites:
                for other in _variations(plain):
                    yield other, [_price(other), Cost.CHOICE, *costs]


def _price(use: Footprint) -> Cost:
    return Cost.USELESS_USE if use.is_useless else Cost.USE


def _uses(clues: Clues, ending: bool) -> Iterator[Hypothesis]:
    for space in manned_rooms(clues.state):
        for footprint, costs in ways_to_use(clues, clues.state, space):
            if _may_have_been_used(clues, footprint, ending):
                yield clues.then(footprint, *costs)


def _may_have_been_used(clues: Clues, use: Footprint, ending: bool) -> bool:
    if clues.explained_by(use):
        return True
    lifted = not use.lifted.isdisjoint(clues.lifted)
    # A marker may be moved once for several rooms, so this one may be a part of the answer.
    if clues.sites and (lifted or clues.wide):
        return True
    hidden = not all(clues.sensor.is_visible(site) for site in use.changed)
    return hidden and (lifted or ending)


def _illegal_uses(clues: Clues) -> Iterator[Hypothesis]:
    """A room that could not work is used all the same, if one of its effects is to be seen.

    One with no effect in sight shows only by its die, which has been put aside.
    """
    if not (clues.off_the_base or clues.state.digger or clues.beside):
        return
    for space in manned_rooms(clues.state):
        room = clues.sensor.readings.get(space.spot)
        if room is None or legal(clues.state, Use(space)):
            continue
        if is_worker(room.label) and clues.sites.isdisjoint(TRACKS):
            continue  # only a marker is moved before the die is lifted
        slipped = clues.despite_the_rules(Use(space), ())
        if slipped is None:
            continue
        use = slipped.steps[-1].footprint
        effects = _effects_shown(clues, use)
        could_show = any(map(clues.sensor.is_visible, use.changed - use.lifted))
        if effects or (clues.beside and not could_show):
            for step in slipped.steps[len(clues.hypothesis.steps) :]:
                if step.fault:
                    step.fault.readings = tuple(dict.fromkeys((room, *effects)))
            yield slipped


def _effects_shown(clues: Clues, use: Footprint) -> list[Reading]:
    """The odd readings that are just as the room would leave them. A lifted die is no effect."""
    found = []
    for reading in clues.explained_by(use):
        only_lifted = reading.site in use.lifted and reading.label == EMPTY
        if reading.label == use.layout.get(reading.site, EMPTY) and not only_lifted:
            found.append(reading)
    return found


def _is_ending(clues: Clues) -> bool:
    end = legal(clues.state, End())
    if end is None:
        return False
    thrown = sum(mismatch.kind is Cost.MOVED_BESIDE for mismatch in clues.odd) > MOST_TOSSED
    if clues.new_workers or thrown or not clues.sites.isdisjoint(end.sites - end.lifted):
        return True
    # Ships are launched, though the mothership's own move was not seen.
    launched = any(area_of(reading.site) == SKY and reading.label for reading in clues.on_board)
    return MOTHERSHIP in clues.sites or launched


def _end(clues: Clues) -> Iterator[Hypothesis]:
    state, sensor, hypothesis = clues.state, clues.sensor, clues.hypothesis
    gone = [
        space
        for space, _ in state.workers
        if space.spot in clues.lifted or not sensor.is_visible(space.spot)
    ]
    uses = [use for space in gone if (use := legal(state, Use(space))) and not use.is_useless]
    for use in {use.after: use for use in uses}.values():
        hypothesis = hypothesis.paying(Cost.UNUSED if is_unwitnessed(use, sensor) else Cost.FORGONE)
    lifted = [space for space in gone if space.spot in clues.lifted]
    for space in sorted(lifted, key=lambda space: sensor.readings[space.spot].since):
        if skip := legal(hypothesis.state, Skip(space)):
            hypothesis = hypothesis.then(skip, sensor.time)
    if end := legal(hypothesis.state, End()):
        yield hypothesis.paying(Cost.END).then(end, sensor.time)
