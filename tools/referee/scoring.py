"""Comparing a refereed game with the one that was played."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from companion.events import Entry, Event, Game, Played, Question, Undone, answering
from companion.rules import Outcome, State
from companion.rules.chance import draws
from companion.rules.engine import attempt
from companion.rules.moves import Adopt, End, Place, Roll, Spawn, Use


def _position(state: State) -> object:
    return state.to_json(), state.workers, state.tokens


def told(outcomes: Sequence[Outcome]) -> list[object]:
    """A game with the order taken out of whatever cannot be seen to have one."""
    lines: list[object] = []
    placed: set[Place] = set()
    for before, move, after, _ in outcomes:
        if isinstance(move, Place):
            placed.add(move)
        elif isinstance(move, Roll) or draws(before):
            lines += [placed, move] if placed else [move]
            placed = set()
        if isinstance(move, Spawn | End) or after.phase != before.phase:
            lines += [placed, _position(after)]
            placed = set()
    return lines


def _fits(true: object, given: object) -> bool:
    """A roll may leave dice unseen."""
    if isinstance(true, Roll) and isinstance(given, Roll) and len(true.dice) == len(given.dice):
        return not Counter(die for die in given.dice if die.value) - Counter(true.dice)
    return true == given


def first_difference(true: Sequence[Outcome], given: Sequence[Outcome]) -> tuple | None:
    """As far as the shorter one goes."""
    pairs = zip(told(true), told(given), strict=False)
    return next((pair for pair in pairs if not _fits(*pair)), None)


def was_played(outcome: Outcome, true: Sequence[Outcome], by: Game) -> bool:
    """Whether the move is one of that round's, or one of several that end the round alike."""
    move, state = outcome.move, outcome.before
    own = [other for other in true if other.before.round == state.round]
    if isinstance(move, Spawn):
        return any(_position(other.after) == _position(outcome.after) for other in own)
    if isinstance(move, Place | Roll):
        return any(_fits(other.move, move) for other in own)
    if any(other.move == move for other in own):
        return True
    room = state.board.room_at.get(move.space) if isinstance(move, Use) else None
    if room and any(
        isinstance(o.move, Use)
        and replace(o.move, space=move.space) == move
        and o.move.space in room.spaces
        for o in own
    ):
        return True
    ends = [
        [_position(o.after) for o in game if o.before.round == state.round][-1:]
        for game in (true, by.outcomes)
    ]
    return ends[0] == ends[1] and any(move == other.move for other in by.outcomes)


def _after(game: Game, events: list[Event], time: float) -> Game:
    for event in events:
        game = game.after(Entry(event, "player", time))
    return game


def answer_truly(
    game: Game, question: Question, true: Sequence[Outcome], done: int, time: float
) -> Game:
    """As a player would: by the answer that is right, or else by entering the moves `done`."""
    for answer in question.answers:
        answered = _after(game, answering(answer), time)
        if answer.moves and isinstance(answer.moves[0], Adopt):
            if done and answered.state.phase == true[done - 1].after.phase:
                return answered
        elif (answer.moves or not answer.undo) and not first_difference(true, answered.outcomes):
            return answered
    if any(isinstance(move, Adopt) for answer in question.answers for move in answer.moves):
        return game  # the offer is made anew when the table changes
    game = _after(game, answering(question.answers[-1]), time)
    while game.outcomes and (
        first_difference(true, game.outcomes) or not game.state.roll_due or game.state.workers
    ):
        game = _after(game, [Undone()], time)
    for outcome in (o for o in true[:done] if o.before.round >= game.state.round):
        if attempt(game.state, outcome.move):
            game = _after(game, [Played(outcome.move)], time)
    return game
