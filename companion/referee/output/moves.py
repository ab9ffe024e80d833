"""How much of the leading hypothesis goes into the log, and how sure each move is."""

from dataclasses import replace

from companion.events import Confirmed, Corrected, Event, Game, Played, Undone
from companion.referee import timing
from companion.referee.decoder import Decoder
from companion.referee.evidence.board import is_unwitnessed, launches_show
from companion.referee.evidence.score import plain_faults
from companion.referee.footprint import WORKERS
from companion.referee.hypothesis import Hypothesis, Step, common_length
from companion.referee.sensing.sensor import Sensor
from companion.rules import Move
from companion.rules.moves import Adopt, Dismiss, End, Place, Roll, Skip, Slip, Spawn
from companion.verdict import SURE

CERTAIN = 0.99  # a move that was logged in doubt is confirmed at this
SUREST = 0.999  # the hypotheses do not cover everything that could have happened
UNEXPLAINED = 0.9  # the most, while something on the table fits no hypothesis
GUESSED = 0.5  # the most for a roll that was made while the view was blocked
REORDERED = 6  # steps by which two hypotheses may differ on when a move was made
LEGIBLE_DIE = 0.9


def logged_moves(game: Game) -> list[Move]:
    return [outcome.move for outcome in game.outcomes]


def is_made(hypothesis: Hypothesis, index: int) -> bool:
    """Whether enough of the step has been seen. A roll or a skip waits for what follows it."""
    step = hypothesis.steps[index]
    if isinstance(step.move, Roll | Skip) or step.footprint.outcome.beside_the_board:
        return False
    if isinstance(step.move, Slip):
        return bool(step.move.changes)
    if isinstance(step.move, Place | End):
        return hypothesis.has_begun(index)
    return not hypothesis.pending_of(index)


def moves_after(hypothesis: Hypothesis, index: int) -> list[Step]:
    """The moves that were seen to begin after that slip. Its own illegal move is not one."""
    found = []
    for later, step in enumerate(hypothesis.steps[index + 1 :], index + 1):
        if isinstance(step.move, Roll | Skip | Slip) or not step.footprint.changed:
            continue
        between = hypothesis.steps[index:later]
        is_its_own = all(earlier.footprint.after.breaking for earlier in between)
        if not is_its_own and hypothesis.has_begun(later):
            found.append(step)
    return found


def loggable(hypothesis: Hypothesis, logged: list[Move]) -> list[Step]:
    """Its steps, without those at the end that are only supposed, half made, or yet to stand."""
    steps = hypothesis.steps
    least, length = common_length(logged, hypothesis.moves), len(steps)
    for index in range(least, length):
        fault = steps[index].fault
        if fault and not fault.stood:
            placed = [s for s in moves_after(hypothesis, index) if isinstance(s.move, Place)]
            legal = [step for step in placed if not step.footprint.before.breaking]
            # The strip must show a placement at once, so the slip before it goes in too.
            if isinstance(steps[index].move, Adopt) or not legal:
                length = index
                break
    if least < len(logged) and least and isinstance(logged[least - 1], Roll):
        # A roll whose only placed die is taken back is provisional again.
        least -= 0 if steps[least - 1].fixed else 1
    while length > least and not is_made(hypothesis, length - 1):
        length -= 1
    return list(steps[:length])


def _holds(rival: Hypothesis, step: Step, index: int) -> bool:
    """Whether it has that move about there, or others that come to the same."""
    footprint = step.footprint
    for other in rival.steps[max(0, index - REORDERED) : index + 2 * REORDERED]:
        theirs = other.footprint
        if theirs is footprint:
            return True
        if theirs.before.round != footprint.before.round:
            continue
        if theirs.move == footprint.move:
            return True
        if (
            footprint.before.phase != "dice"
            and not isinstance(step.move, Skip)
            and replace(theirs.position, workers=()) == replace(footprint.position, workers=())
        ):
            return True
    return False


class MoveWriter:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._sensor = decoder, decoder.sensor
        self._unsure: dict[int, int] = {}  # by entry, the index of a move that was logged in doubt

    def confidence(self, index: int) -> float:
        decoder = self._decoder
        step = decoder.leader.steps[index]
        share = decoder.share([_holds(rival, step, index) for rival in decoder.hypotheses])
        in_a_gap = abs(step.time - self._sensor.regained_at) < timing.STILL
        if in_a_gap and isinstance(step.move, Roll):
            return min(share, GUESSED)
        fresh = [m for m in plain_faults(decoder.leader) if m.reading not in decoder.leader.paid]
        return min(share, UNEXPLAINED if fresh else SUREST)

    def events(self, game: Game, last_call: bool = False) -> list[Event]:
        """Those that bring the log in line with the leader, as far as that is safe."""
        leader, logged = self._decoder.leader, logged_moves(game)
        steps = loggable(leader, logged)
        moves = [step.move for step in steps]
        reread = _reread_rolls(logged, moves)
        kept = common_length([reread.get(n, move) for n, move in enumerate(logged)], moves)
        length = len(steps)
        while length > kept and not (last_call or self._is_ripe(length - 1)):
            length -= 1
        placed = any(isinstance(move, Place) for move in moves[kept:length])
        revising = kept < len(logged) or reread
        if revising and not (last_call or self._may_revise(logged, kept, length, placed)):
            return []
        events: list[Event] = [Undone(len(logged) - kept)] if kept < len(logged) else []
        events += [Corrected(index, roll) for index, roll in reread.items() if index < kept]
        for index in range(kept, length):
            confidence = round(self.confidence(index), 3)
            if confidence < SURE:
                self._unsure[len(game.entries) + len(events)] = index
            inferred = confidence < SURE or _is_inferred(leader, index, self._sensor)
            events.append(Played(moves[index], confidence, inferred))
        return events

    def confirmations(self, game: Game) -> list[Event]:
        events: list[Event] = []
        agreed = common_length(logged_moves(game), self._decoder.leader.moves)
        for entry, index in list(self._unsure.items()):
            if game.origins[index : index + 1] != (entry,):
                del self._unsure[entry]
            elif index < agreed and self.confidence(index) >= CERTAIN:
                del self._unsure[entry]
                events.append(Confirmed(entry))
        return events

    def _is_ripe(self, index: int) -> bool:
        leader, sensor = self._decoder.leader, self._sensor
        step = leader.steps[index]
        if not is_made(leader, index):
            return False
        if step.footprint.after.phase == "over" and not (leader.has_ended or leader.packed_up):
            # Nothing is followed after the end, so a die that is only tried must not bring it.
            waited = sensor.steady >= timing.PATIENCE
        elif isinstance(step.move, Place):
            reading = sensor.readings.get(step.move.space.spot)
            legible = reading and reading.die and reading.die.confidence > LEGIBLE_DIE
            waited = bool(legible) or sensor.time >= step.time + timing.SETTLED
        elif isinstance(step.move, Dismiss):  # a robot may have been lifted only to be turned
            waited = sensor.at_rest
        else:
            waited = sensor.steady >= timing.GLANCE
        if not waited:
            return False
        # A best guess is logged once the table is at rest. Later rooms may still settle a room.
        open_ended = step.footprint.before.phase == step.footprint.after.phase == "rooms"
        blind = isinstance(step.move, Spawn) and not launches_show(step.footprint.before, sensor)
        guessed = blind or (sensor.at_rest and not open_ended)
        return guessed or self.confidence(index) >= timing.LIKELY

    def _may_revise(self, logged: list[Move], kept: int, length: int, placed: bool) -> bool:
        decoder, sensor = self._decoder, self._sensor
        leader = decoder.leader
        # The past is not rewritten for a poor fit, while the player is still at work.
        if kept < len(logged) and plain_faults(leader) and not sensor.at_rest:
            return False
        if placed:
            return True
        if sensor.steady < timing.SETTLED:
            return False
        if kept == len(logged):
            return True
        for owed in leader.pending:
            if owed.undoing and owed.change.part == WORKERS:
                return False  # the die that is said to be taken back still lies there
        if length == kept and not sensor.at_rest:
            return False
        others = [not rival.begins_with(logged) for rival in decoder.hypotheses]
        return decoder.share(others) >= timing.LIKELY


def _reread_rolls(logged: list[Move], moves: list[Move]) -> dict[int, Move]:
    """Another reading of a roll is corrected in place, if the moves round it are the same."""
    found: dict[int, Move] = {}
    for index in range(common_length(logged, moves), min(len(logged), len(moves))):
        old, new = logged[index], moves[index]
        if old != new:
            if not (isinstance(old, Roll) and isinstance(new, Roll)):
                break
            found[index] = new
    return found


def _is_inferred(hypothesis: Hypothesis, index: int, sensor: Sensor) -> bool:
    step = hypothesis.steps[index]
    if isinstance(step.move, Roll):
        return len(step.throw.dice) < len(step.move.dice)
    if isinstance(step.move, Place):
        return not hypothesis.has_begun(index)
    return is_unwitnessed(step.footprint, sensor) or not hypothesis.has_begun(index)
