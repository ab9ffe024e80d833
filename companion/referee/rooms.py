"""Explaining the table in the rooms phase, where only the effects tell a use from a skip."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count
from typing import NamedTuple

from companion.referee.story import Story
from companion.referee.view import EMPTY, PIECE, PLAIN, WORKER, View, area, changed, expected, place
from companion.rules import Illegal, Move, State
from companion.rules.engine import attempt
from companion.rules.moves import Dismiss, End, Skip, Use
from vision.observation import TRACKS

MOST_POSITIONS = 600
# Costs of supposing a move. They only settle what the evidence leaves open: a die whose effects
# are out of sight was probably used, and of two that would do the same, the one lifted last.
USE, SKIP, DISMISS, HOLLOW_USE, LINGERING = 0.1, 0.3, 1.0, 0.5, 0.004
STRAY = 3.0
WAIVED = 0.4  # a waived rule is supposed only where the table shows it


class Account(NamedTuple):
    story: Story
    score: float
    faults: frozenset[str]  # the spots that plainly speak against it


def _moves(view: View, state: State, lifted_only: bool) -> Iterator[tuple[Move, float]]:
    """The moves that the dice on the base leave possible, those lifted first coming first."""
    wanted, board = expected(state), state.board
    new_robots = [place(spot) for spot, what in view.shows.items() if what.startswith("robot")]
    dice = [worker.space for worker in state.workers] + [robot.space for robot in state.robots]
    for space in sorted(dice, key=lambda space: -view.age(f"base:{space}")):
        spot, room = f"base:{space}", board.room_at.get(space)
        untouched = view.shows.get(spot) == wanted[spot]
        if untouched and lifted_only and wanted[spot] == WORKER:
            continue
        lingered = 0.0 if untouched else min(view.age(spot), 30) * LINGERING
        yield Use(space), USE + lingered
        if room and "robot" in room.effects:
            yield from ((Use(space, target), USE + lingered) for target in new_robots)
        if spot in view.shows and not untouched:
            yield (Skip(space), SKIP) if wanted[spot] == WORKER else (Dismiss(space), DISMISS)


def _hollow(before: State, after: State) -> bool:
    """A use that does nothing but cost."""
    dice_only = all(area(spot) in ("base", "energy") for spot in changed(before, after))
    worn = {(robot.space, robot.value - 1) for robot in before.robots}
    built = {r[:2] for r in after.robots} - {r[:2] for r in before.robots} - worn
    dug = before.excavator != after.excavator
    return (
        dice_only
        and not (built or dug or after.built != before.built)
        and after.energy <= before.energy
    )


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
            if longer.state.lapses > story.state.lapses:
                longer = replace(longer, cost=longer.cost + WAIVED)
            if isinstance(move, Use) and _hollow(story.state, longer.state):
                longer = replace(longer, cost=longer.cost + HOLLOW_USE)
            heappush(queue, (round(longer.cost, 4), next(ties), longer))
    return list(reached.values())


def is_ending(view: View, state: State) -> bool:
    """Nobody announces the end of the round: the mothership moves, or its action loses the game."""
    outcome = attempt(state, End())
    lost = outcome is not None and outcome.after.mothership == state.mothership
    if lost and view.shows.get(f"damage:{state.board.damage_limit}") == PIECE:
        return True
    return view.shows.get(f"mothership:{state.mothership + 1}") == PIECE


def accounts(view: View, story: Story, ending: bool) -> list[Account]:
    """The continuations, best first. With `ending`, each runs on into the mothership phase."""
    found = []
    for longer in continuations(view, story):
        state = longer.state
        if ending and (outcome := attempt(state, End())):
            # The mothership's work may be half done, or the launch already under way.
            drop_row = str(outcome.after.mothership)
            faults = {
                spot: cost
                for spot, cost in view.leniently(outcome.after, story.state, state).items()
                if not (area(spot) == "sky" and place(spot)[1:] == drop_row)
                and not (view.shows[spot] == WORKER and expected(state).get(spot, EMPTY) == EMPTY)
            }
            # A die that was lifted is written as a skip, though the end would clear it too.
            lifted = sum(view.shows.get(f"base:{w.space}") == EMPTY for w in state.workers)
            # People forget to move a marker far more often than they move one for nothing.
            strays = view.plain_faults(outcome.after, story.state, state)
            astray = sum(area(spot) in TRACKS and view.shows[spot] == PIECE for spot in strays)
            longer = longer.then(End(), lifted * (SKIP + 0.05) + astray * STRAY)
        elif ending:
            continue
        else:
            faults = view.leniently(state, story.state)
        plain = frozenset(spot for spot, cost in faults.items() if cost >= PLAIN / 2)
        found.append(Account(longer, longer.cost + sum(faults.values()), plain))
    return sorted(found, key=lambda account: account.score)


def is_halfway(view: View, story: Story, owed: frozenset[str]) -> bool:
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
