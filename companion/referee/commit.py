"""How much of the leading story goes into the log."""

from dataclasses import replace

from companion.events import Corrected, Event, Played, Undone
from companion.referee import prices
from companion.referee.scoring import Rival
from companion.referee.search import Search
from companion.referee.story import Step, shared
from companion.referee.view import View
from companion.rules import Move
from companion.rules.moves import Dismiss, End, Place, Roll, Skip, Spawn
from vision.observation import SHIP

SURE = 0.95  # the share of the rivals that must hold a move
SUREST = 0.999  # the rivals do not cover everything that could have happened


def _is_made(rival: Rival, index: int) -> bool:
    """Whether enough of the step has been seen. A roll or a skip waits for what follows it."""
    act = rival.story.steps[index].act
    if isinstance(act.move, Roll | Skip) or act.outcome.beside_the_board:
        return False
    owed = {fault.spot for fault in rival.faults if fault.owing and fault.owing.step == index}
    return owed.isdisjoint(act.opening) if isinstance(act.move, Place | End) else not owed


def made(rival: Rival, logged: list[Move]) -> list[Step]:
    """The story's steps, without those at its end that are only supposed or half made."""
    steps, length = rival.story.steps, len(rival.story.steps)
    least = shared(logged, rival.story.moves)
    while length > least and not _is_made(rival, length - 1):
        length -= 1
    return list(steps[:length])


def _holds(rival: Rival, step: Step, index: int) -> bool:
    """Whether it has that move about there, or another that does the same."""
    act = step.act
    for other in rival.story.steps[max(0, index - 5) :]:
        if other.act is act or (other.act.move, other.act.before.round) == (
            act.move,
            act.before.round,
        ):
            return True
    alike = act.lifted and not isinstance(act.move, End)
    return bool(alike) and replace(rival.story.state, workers=()) == replace(act.after, workers=())


def _is_ripe(step: Step, support: float, view: View) -> bool:
    move = step.act.move
    if isinstance(move, Place):
        die = view.dice.get(move.space.spot)
        waited = (die and die.confidence > 0.9) or view.time >= step.time + prices.PLAIN_SLIP
    else:  # a robot may have been lifted only to be turned
        waited = view.steady >= (prices.LEFT_ALONE if isinstance(move, Dismiss) else prices.GLANCE)
    # A best guess is logged once the table is at rest. Later rooms may still settle a room.
    open_ended = step.act.before.phase == step.act.after.phase == "rooms"
    at_rest = view.quiet >= prices.LEFT_ALONE and not open_ended
    unseeable = isinstance(move, Spawn) and SHIP in view.unread
    return bool(waited and (support >= SURE or at_rest or unseeable))


def commit(search: Search, logged: list[Move], view: View) -> list[Event]:
    """The events that bring the log in line with the leader, as far as that is safe."""
    steps = made(search.leader, logged)
    moves = [step.act.move for step in steps]
    # Another reading of a roll is corrected in place.
    reread = {
        index: new
        for index in range(shared(logged, moves), min(len(logged), len(moves)))
        if isinstance(logged[index], Roll)
        and isinstance(new := moves[index], Roll)
        and new != logged[index]
    }
    kept = shared([reread.get(index, move) for index, move in enumerate(logged)], moves)

    def support(index: int) -> float:
        return search.share(lambda rival: _holds(rival, steps[index], index))

    ripe = (
        index + 1
        for index in range(len(steps) - 1, kept - 1, -1)
        if _is_made(search.leader, index) and _is_ripe(steps[index], support(index), view)
    )
    length = next(ripe, kept)
    placed = any(isinstance(move, Place) for move in moves[kept:length])
    # The past is not rewritten for a story that leaves faults, while the player is still at work.
    if kept < len(logged) and search.leader.plain and view.quiet < prices.LEFT_ALONE:
        return []
    if not placed and (kept < len(logged) or reread):
        refuted = search.share(lambda rival: rival.story.moves[: len(logged)] != logged) >= SURE
        only_undoes = length == kept < len(logged) and not search.leader.story.refusal
        supposed = any(isinstance(move, Place) for move in search.leader.story.moves[len(moves) :])
        if (reread and supposed) or view.steady < prices.PLAIN_SLIP:
            return []
        if only_undoes and view.quiet < prices.LEFT_ALONE:
            return []
        lying = (fault.owing for fault in search.leader.faults if fault.spot in view.dice)
        if kept < len(logged) and (not refuted or any(lying)):
            return []
    events: list[Event] = [Undone(len(logged) - kept)] * (kept < len(logged))
    events += [Corrected(index, roll) for index, roll in reread.items() if index < kept]
    for index in range(kept, length):
        share = round(min(support(index), SUREST), 3)
        events.append(Played(moves[index], share, steps[index].inferred or share < SURE))
    return events
