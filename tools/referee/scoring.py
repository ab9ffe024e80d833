"""Comparing a refereed game with the one that was played."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import inf

from companion.events import Entry, Game, Played, Question, Ruling, answering
from companion.rules import Illegal, Move, Outcome, State
from companion.rules.chance import draws
from companion.rules.moves import Adopt, Dismiss, Place, Roll, Skip, Slip, Spawn, Use
from companion.rules.steps.adopt import changes_between
from companion.simulator.slips import without_slip
from tools.referee.rough_games import Recording

SURE = 0.99


def _position(state: State) -> object:
    return state.to_json() | {"validated": None}, state.workers, state.tokens


def _dice_play(outcomes: Sequence[Outcome], number: int) -> list[object]:
    """That round's rolls and draws, and between them its placements, whose order may not show."""
    lines: list[object] = []
    for before, move, _, _ in outcomes:
        if before.round != number:
            continue
        if isinstance(move, Roll) or draws(before):
            lines.append(move)
        elif isinstance(move, Place):
            if not (lines and isinstance(lines[-1], set)):
                lines.append(set())
            lines[-1].add(move)
    return lines


def _fits(true: object, given: object, in_view: bool = False) -> bool:
    """A roll that was not thrown in view may leave dice unseen."""
    if isinstance(true, Roll) and isinstance(given, Roll) and not in_view:
        known = Counter(die for die in given.dice if die.value)
        return len(true.dice) == len(given.dice) and not known - Counter(true.dice)
    return true == given


def first_wrong_round(
    true: Sequence[Outcome], given: Sequence[Outcome], unseen: Sequence[Move] | None = None
) -> int | None:
    """`unseen` has the rolls that were out of view. Without it, `given` may stop anywhere."""
    whole = unseen is not None
    slipped = {o.before.round + later for o in true if isinstance(o.move, Slip) for later in (0, 1)}
    reached = [_position(outcome.after) for outcome in given]
    last = true[-1].before.round if whole else max((o.before.round for o in given), default=0)
    for number in range(1, last + 1):
        own, theirs = _dice_play(true, number), _dice_play(given, number)
        if (
            not whole
            and number == last
            and theirs
            and isinstance(theirs[-1], set)
            and len(own) >= len(theirs)
            and isinstance(own[len(theirs) - 1], set)
        ):
            theirs[-1] = own[len(theirs) - 1] if theirs[-1] <= own[len(theirs) - 1] else None
        if (whole or number < last) and len(own) != len(theirs):
            return number
        for mine, other in zip(own, theirs, strict=False):
            if not _fits(mine, other, in_view=whole and mine not in unseen):
                return number
        # A slip may be written a move or two after it was made.
        ends = [o.after for o in true if o.before.round == number < o.after.round]
        if (
            ends
            and number not in slipped
            and (whole or given[-1].after.round > number)
            and _position(ends[0]) not in reached
        ):
            return number
    # The next round's token may have been asked for already.
    if whole and _position(true[-1].after) not in reached[-3:]:
        return last
    return None


def answer_truly(game: Game, recording: Recording, time: float) -> Game:
    """The player touches the answer that is right, if there is one, and never types a move."""
    question, true = game.question, recording.outcomes
    done = true[: bisect_right(recording.truth.begun, time) + 1]
    if question is None or question.answers[0].label == "I will put it right":
        return game  # the table shows what is done about it
    for answer in question.answers:
        if answer.undo and not answer.moves:
            continue
        answered = game
        try:
            for event in answering(answer):
                answered = answered.after(Entry(event, "player", time))
        except Illegal:
            continue
        if any(isinstance(move, Adopt) for move in answer.moves):
            if any(answered.state.phase == outcome.after.phase for outcome in done[-2:]):
                return answered
        elif draws(game.state):
            own = (o.move for o in true if o.before.round == game.state.round)
            if answer.moves[0] in own:
                return answered
        elif first_wrong_round(true, answered.outcomes) is None and not _offers_adoption(question):
            return answered
    return game


def _offers_adoption(question: Question) -> bool:
    return any(isinstance(move, Adopt) for move in question.answers[0].moves)


def was_played(outcome: Outcome, recording: Recording, by: Game) -> bool:
    """Whether the move is one of that round's, or one of several that end the round alike."""
    move, state = outcome.move, outcome.before
    own = [other for other in recording.outcomes if other.before.round == state.round]
    if isinstance(move, Spawn):
        spawns = (other.move for other in own if isinstance(other.move, Spawn))
        return any(sorted(spawn.columns) == sorted(move.columns) for spawn in spawns)
    if any(_fits(other.move, move) for other in own) or str(move) in recording.tried:
        return True
    if isinstance(move, Place | Roll):
        return False
    room = state.board.room_at.get(move.space) if isinstance(move, Use) else None
    for other in own:
        if (
            room
            and isinstance(other.move, Use)
            and other.move.space in room.spaces
            and replace(other.move, space=move.space) == move
        ):
            return True
    ends = [
        [_position(o.after) for o in game if o.before.round == state.round][-1:]
        for game in (recording.outcomes, by.outcomes)
    ]
    return ends[0] == ends[1] and any(move == other.move for other in by.outcomes)


@dataclass
class Judgement:
    tally: Counter[str] = field(default_factory=Counter)
    failures: list[str] = field(default_factory=list)
    delays: list[float] = field(default_factory=list)  # from uncovering a die to recording it
    wrong_round: int | None = None


def _history(game: Game) -> Iterator[tuple[Entry, Game, Game]]:
    after = Game(game.board)
    for entry in game.entries:
        before, after = after, after.after(entry)
        yield entry, before, after


def _slips(recording: Recording) -> Iterator[tuple[str, float, float, bool]]:
    """Each one's rule, the times between which it is to be named, and whether it left a trace."""
    for index, outcome in enumerate(recording.outcomes):
        if isinstance(outcome.move, Slip) and not outcome.move.mended:
            traced = not outcome.move.changes or _leaves_a_trace(recording.outcomes, index)
            since = recording.truth.begun[index]
            yield outcome.move.rule, since, _deadline(recording, outcome.before.round), traced


def _deadline(recording: Recording, round_: int) -> float:
    """When the second placement of the next round begins, with those of one reach as one."""
    times = {
        begun
        for begun, outcome in zip(recording.truth.begun, recording.outcomes, strict=True)
        if isinstance(outcome.move, Place) and outcome.before.round > round_
    }
    return sorted(times)[1] if len(times) > 1 else inf


def _leaves_a_trace(outcomes: Sequence[Outcome], slip: int) -> bool:
    """Whether it still shows when a later move begins. Until then its move is only half made."""
    for later in range(slip + 1, len(outcomes)):
        if _shows_up(outcomes, slip, later):
            right = without_slip(outcomes[: later + 1], slip)
            return right is None or bool(changes_between(right, outcomes[later].after))
    return False


def _shows_up(outcomes: Sequence[Outcome], slip: int, later: int) -> bool:
    move, in_rooms = outcomes[later].move, outcomes[slip - 1].before.phase == "rooms"
    if outcomes[later].after.phase == "over":
        return False
    return isinstance(move, Place) or (
        outcomes[later].before.phase == "rooms"
        and (outcomes[later].after.phase != "rooms" or (isinstance(move, Use) and not in_rooms))
    )


def _judge_rulings(recording: Recording, game: Game, found: Judgement) -> list[float]:
    """Gives the times of the questions that were not called for by a mistake or a draw."""
    tally = found.tally
    rulings = [(e.time, e.event) for e in game.entries if isinstance(e.event, Ruling)]
    questions = [
        (entry.time, entry.event)
        for entry, before, _ in _history(game)
        if isinstance(entry.event, Question) and not draws(before.state)
    ]
    errors = [("mistakes", rule, a, b, True) for _, rule, a, b in recording.truth.mistakes]
    errors += [("slips", *slip) for slip in _slips(recording)]
    for kind, rule, since, until, traced in errors:
        during = [ruling for ruling in rulings if since <= ruling[0] <= until]
        named = [ruling for ruling in during if ruling[1].rule == rule]
        asked = [
            (at, question)
            for at, question in questions
            if since <= at <= until and question.answers[0].label == "I will put it right"
        ]
        if named or (during and not asked):
            rulings.remove((named or during)[0])
            fate = "named" if named else "ruled on under another rule"
        elif asked:
            questions.remove(asked[0])
            fate = "asked about"
        else:
            fate = "missed"
        if traced:
            tally.update([kind, f"{kind} {fate}"])
            if fate != "named":
                found.failures.append(f"{kind}: {rule} {fate}, {since} to {until} s")
    for at, ruling in rulings:
        tally["false rulings"] += 1
        found.failures.append(f"false ruling at {at} s: {ruling.rule}: {ruling.message}")
    for at, question in questions:
        tally["questions"] += 1
        found.failures.append(f"question at {at} s: {question.text}")
    return [at for at, _ in questions]


def judge(recording: Recording, game: Game) -> Judgement:
    found, truth, true = Judgement(), recording.truth, recording.outcomes
    tally, asked = found.tally, _judge_rulings(recording, game, found)
    tally.update({"games": 1, "moves": len(true), "calibrated unaided": recording.found_unaided})
    found.wrong_round = wrong = first_wrong_round(true, game.outcomes, truth.unseen_rolls)
    if wrong is None:
        tally["games wholly right"] += 1
    else:
        began = [at for at, o in zip(truth.begun, true, strict=True) if o.before.round >= wrong]
        ended = [at for at, o in zip(truth.begun, true, strict=True) if o.before.round > wrong + 1]
        silent = not any(began[0] <= at <= (ended[0] if ended else inf) for at in asked)
        how = "in silence" if silent else "after a question"
        tally[f"games wrong {how}"] += 1
        found.failures.append(f"wrong {how} in round {wrong}, from {began[0]} s")
    played = []
    for entry, _, after in _history(game):
        event = entry.event
        if not isinstance(event, Played) or entry.source != "camera":
            continue
        played.append((entry.time, event.move))
        if event.confidence >= SURE and not isinstance(event.move, Skip | Dismiss | Slip):
            tally["moves logged at 0.99 or more"] += 1
            if not was_played(after.outcomes[-1], recording, game):
                tally["of those, never played"] += 1
                found.failures.append(f"'{event.move}' was logged as sure at {entry.time} s")
    for since, place in truth.uncovered:
        found.delays += [
            at - since for at, move in played if move == place and -0.3 <= at - since < 8
        ][:1]
    return found
