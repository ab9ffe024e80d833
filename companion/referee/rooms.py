"""Explaining the table in the rooms phase, where only the effects tell a use from a skip."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from companion.referee.story import Story
from companion.referee.view import EMPTY, PIECE, PLAIN, WORKER, View, changed, expected
from companion.rules import Illegal, Move, Outcome, State
from companion.rules.effects import Chose, RobotChanged, RobotsStored, TrackMoved
from companion.rules.engine import attempt
from companion.rules.legal import variations
from companion.rules.moves import Dismiss, End, Skip, Use
from companion.rules.places import Spot
from vision.observation import TRACKS

MOST_POSITIONS = 600
# Costs of supposing a move. They only settle what the evidence leaves open: a die whose effects
# are out of sight was probably used, and of two that would do the same, the one lifted last.
USE, SKIP, DISMISS, HOLLOW_USE, LINGERING = 0.1, 0.3, 1.0, 0.5, 0.004
STRAY = 3.0
HELD_BACK = 1.5  # a choice within a use, such as research that stops short
WAIVED = 0.4  # a waived rule is supposed only where the table shows it


class Account(NamedTuple):
    story: Story
    score: float
    faults: frozenset[Spot]  # the spots that plainly speak against it


def _moves(view: View, state: State, lifted_only: bool) -> Iterator[tuple[Move, float]]:
    """The moves that the dice on the base leave possible, those lifted first coming first."""
    wanted, board = expected(state), state.board
    new_robots = view.robots()
    dice = [worker.space for worker in state.workers] + [robot.space for robot in state.robots]
    for space in sorted(dice, key=lambda space: -view.age(space.spot)):
        spot, room = space.spot, board.room_at.get(space)
        untouched = view.shows.get(spot) == wanted[spot]
        if untouched and lifted_only and wanted[spot] == WORKER:
            continue
        lingered = 0.0 if untouched else min(view.age(spot), 30) * LINGERING
        yield Use(space), USE + lingered
        if room and "robot" in room.effects:
            yield from ((Use(space, target), USE + lingered) for target in new_robots)
        if spot in view.shows and not untouched:
            yield (Skip(space), SKIP) if wanted[spot] == WORKER else (Dismiss(space), DISMISS)


def _choices_shown(view: View, plain: Outcome) -> Iterator[Move]:
    """Other ways to make the move that put a piece where one is seen."""
    for other in variations(plain) if any(plain.of(Chose)) else ():
        spots = other.causes.keys() - plain.causes.keys()
        if any(view.shows.get(spot) == PIECE for spot in spots):
            yield other.move


def _hollow(use: Outcome) -> bool:
    """It does nothing but cost."""
    for effect in use.effects:
        match effect:
            case TrackMoved(track="energy"):
                continue
            case RobotChanged(old=None) | RobotsStored():
                return False
        if any(shift.piece not in ("worker", "robot") for shift in effect.shifts):
            return False
    return use.after.energy <= use.before.energy


def continuations(view: View, story: Story, lifted_only: bool = True) -> list[Story]:
    """The cheapest way to each position that the rooms phase may have reached."""
    ties = count()
    queue, reached = [(0.0, next(ties), replace(story, cost=0.0))], dict[State, Story]()
    while queue and len(reached) < MOST_POSITIONS:
        story = heappop(queue)[2]
        if story.state in reached:
            continue
        reached[story.state] = story
        for move, cost in (
            _moves(view, story.state, lifted_only) if story.state.phase == "rooms" else ()
        ):
            try:
                longer = story.then(move, cost, inferred=not isinstance(move, Use))
            except Illegal:
                continue
            outcome = longer.outcomes[-1]
            surcharge = WAIVED * (not outcome.validated)
            surcharge += HOLLOW_USE * (isinstance(move, Use) and _hollow(outcome))
            others = (story.then(m, cost + HELD_BACK) for m in _choices_shown(view, outcome))
            for option in (longer, *others):
                option = replace(option, cost=option.cost + surcharge)
                heappush(queue, (round(option.cost, 4), next(ties), option))
    return list(reached.values())


def is_ending(view: View, state: State) -> bool:
    """Nobody announces the end of the round: the mothership moves, or its action loses the game."""
    outcome = attempt(state, End())
    lost = outcome is not None and outcome.after.mothership == state.mothership
    if lost and view.shows.get(Spot.on("damage", state.damage_limit)) == PIECE:
        return True
    return view.shows.get(Spot.on("mothership", state.mothership + 1)) == PIECE


def accounts(view: View, story: Story, ending: bool) -> list[Account]:
    """The continuations, best first. With `ending`, each runs on into the mothership phase."""
    found = []
    for longer in continuations(view, story):
        state = longer.state
        if ending and (outcome := attempt(state, End())):
            # The mothership's work may be half done, or the launch already under way.
            faults = {
                spot: cost
                for spot, cost in view.leniently(outcome.after, story.state, state).items()
                if not (spot.sky and spot.sky.row == outcome.after.mothership)
                and not (view.shows[spot] == WORKER and expected(state).get(spot, EMPTY) == EMPTY)
            }
            # A die that was lifted is written as a skip, though the end would clear it too.
            lifted = sum(view.shows.get(w.space.spot) == EMPTY for w in state.workers)
            # People forget to move a marker far more often than they move one for nothing.
            strays = view.plain_faults(outcome.after, story.state, state)
            astray = sum(spot.area in TRACKS and view.shows[spot] == PIECE for spot in strays)
            longer = longer.then(End(), lifted * (SKIP + 0.05) + astray * STRAY)
        elif ending:
            continue
        else:
            faults = view.leniently(state, story.state)
        plain = frozenset(spot for spot, cost in faults.items() if cost >= PLAIN / 2)
        found.append(Account(longer, longer.cost + sum(faults.values()), plain))
    return sorted(found, key=lambda account: account.score)


def is_halfway(view: View, story: Story, owed: frozenset[Spot]) -> bool:
    """Whether every piece is either where it was or where some legal moves would put it."""
    start = story.state
    lifted = replace(start, workers=(), robots=())
    for longer in continuations(view, story, lifted_only=False):
        state = longer.state
        steps = [lifted, *(outcome.after for outcome in longer.outcomes[len(story) :])]
        # A room's cost may be paid before its gain is taken, or before its robot is placed.
        rooms = (state.board.room_at.get(worker.space) for worker in state.workers)
        steps += [replace(state, energy=state.energy - room.cost) for room in rooms if room]
        ended = attempt(state, End())
        if view.plain_faults(start, *steps, *([ended.after] if ended else [])) <= owed:
            return True
    return False


def differ(a: Story, b: Story) -> bool:
    """In more than which workers still lie on the base."""
    return bool(changed(replace(a.state, workers=()), replace(b.state, workers=())))


def without_loose_end(story: Story, least: int, patient: bool) -> Story:
    """Drops trailing skips: a die may be lifted first and its effects made afterwards."""
    length = len(story)
    loose = (Skip, Dismiss) if patient else (Skip,)
    while length > least and isinstance(story.outcomes[length - 1].move, loose):
        length -= 1
    return story.until(length)
