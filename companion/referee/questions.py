"""Questions, for when a rival is too close to the story in the log."""

from typing import NamedTuple

from companion.events import Answer, Question
from companion.referee.commit import made
from companion.referee.scoring import Rival
from companion.referee.story import Step, shared
from companion.referee.view import View
from companion.rules import Move, State
from companion.rules.engine import attempt, owed
from companion.rules.moves import End, Place, Roll, Skip, Spawn
from companion.rules.wording.narration import headline

MOST_ANSWERS = 6
UNSEEN = {
    "dice": "The camera could not make out what you played next.",
    "rooms": "The camera could not see which rooms you used.",
    "mothership": "The camera could not see where the ships launched.",
}
BY_HAND = "Something else: I will enter it"


class Doubt(NamedTuple):
    """It concerns the logged moves from `first` up to `last`."""

    first: int
    last: int
    question: Question
    settling: bool  # more of the table is yet to be seen, and may settle it
    blind: bool = False  # nothing that the camera can read will settle it


def _span(steps: list[Step], first: int) -> list[Step]:
    """From that step to the end of what the player was doing."""
    for index, step in enumerate(steps[first:], first + 1):
        if isinstance(step.act.move, Place | End | Spawn):
            return steps[first:index]
    return steps[first:]


def _label(steps: list[Step]) -> str:
    told = [headline(s.act.outcome) for s in steps if not isinstance(s.act.move, Roll | Skip | End)]
    rooms = any(isinstance(step.act.move, End) for step in steps)
    return "; ".join(told) or ("No other room" if rooms else "Nothing")


def _lying(rival: Rival, view: View) -> set[str]:
    """The dice that the story has taken off the base, though they still lie there."""
    return {fault.spot for fault in rival.faults if fault.owing and fault.spot in view.dice}


def doubt(rivals: list[Rival], logged: list[Move], after: int, view: View) -> Doubt | None:
    """The earliest choice, from move `after` on, in which close rivals differ from the log."""
    lines = [(rival, made(rival, logged)) for rival in rivals]
    forks = [(shared(logged, [s.act.move for s in steps]), rival, steps) for rival, steps in lines]
    held = next((rival for at, rival, _ in forks if at == len(logged) > 0), None)
    if held is None:
        return None
    own = list(held.story.steps[: len(logged)])
    now = own[-1].act.after
    others = [
        (at, rival, steps)
        for at, rival, steps in forks
        if after <= at < len(logged) and all(step.act.after != now for step in steps[at:])
        if rival.story.refusal or not rival.story.layout.looks_like(held.story.layout)
        if _lying(rival, view) <= _lying(held, view)
        # While rooms are being resolved, the next one may still tell.
        if not own[at].act.before.phase == now.phase == "rooms"
    ]
    if not others:
        return None
    first = min(at for at, _, _ in others)
    guess, undo = _span(own, first), len(logged) - first
    answers, spots = {_label(guess): Answer(_label(guess))}, set[str]()
    for at, rival, steps in others:
        if refusal := rival.story.refusal:
            text = f"The camera could not see whether you kept this rule. {refusal.error.message}"
            kept = Answer("I kept it"), Answer("No, I will take it back", undo)
            return Doubt(first, len(logged), Question(text, refusal.spots, kept), False)
        if at < first + len(guess):
            span = _span(steps, first)
            answers.setdefault(
                _label(span), Answer(_label(span), undo, tuple(s.act.move for s in span))
            )
            unlike = rival.story.layout.looks.items() ^ held.story.layout.looks.items()
            spots.update(spot for spot, _ in unlike)
    choices = (*list(answers.values())[:MOST_ANSWERS], Answer(BY_HAND, undo))
    question = Question(UNSEEN[guess[0].act.before.phase], tuple(sorted(spots)), choices)
    hidden = any(spot in view.looks and not view.in_sight(spot) for spot in spots)
    settling = hidden or any(fault.owing for fault in held.faults)
    blind = bool(view.unread) and spots.isdisjoint(view.looks)
    found = Doubt(first, first + len(guess), question, settling, blind)
    return found if len(answers) > 1 else None


def on_draw(state: State) -> Question | None:
    """The number on a token, and whatever else a power asks for that moves no piece."""
    if (due := owed(state)) is None:
        return None
    ways = (attempt(state, move) for move in due[0].moves(state))
    answers = (Answer(headline(way), moves=(way.move,)) for way in ways if way)
    return Question(due[1].prompt, (), tuple(answers))


def confirmation(steps: list[Step]) -> Question | None:
    """Unseen rolls, and the order of unseen placements, are a guess that the player should see."""
    unseen_roll = any(step.roll is not None and not step.roll.dice for step in steps)
    if not unseen_roll and sum(isinstance(step.act.move, Place) for step in steps) < 2:
        return None
    answers = Answer("Yes"), Answer("No, I will enter them", undo=len(steps))
    return Question(f"While the view was blocked, did you play this? {_label(steps)}.", (), answers)
