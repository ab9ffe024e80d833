"""The one way to make a move, and the one place where effects are applied."""

from collections.abc import Callable
from dataclasses import replace

from companion.rules import waiving
from companion.rules.board import COLUMNS, Board
from companion.rules.effects import (
    Chose,
    Effect,
    Effects,
    GameOver,
    NotesDropped,
    TrackMoved,
    Waived,
)
from companion.rules.errors import Illegal
from companion.rules.moves import (
    Adopt,
    Dismiss,
    End,
    Invoke,
    Move,
    Place,
    Resign,
    Roll,
    Skip,
    Slip,
    Spawn,
    Use,
)
from companion.rules.outcome import Outcome
from companion.rules.power import Owed, Power, Scenario
from companion.rules.powers import CHOICES, VERBS
from companion.rules.state import Ship, State, WorkingState
from companion.rules.steps import dice_phase, mothership_phase, robots, rooms_phase, slips
from companion.rules.steps.adopt import ADOPT, adopt

Rule = Callable[[State], Effects]
PLACE_ALL_FIRST = "place-all-first"


def _apply(now: WorkingState, effects: Effects, done: list[Effect]) -> None:
    """Each effect, then the powers' answers to it, then the end of the game if that has come."""
    for effect in effects:
        for name, value in effect.changes(now).items():
            setattr(now, name, value)
        done.append(effect)
        if effect.cause == ADOPT:  # it says how the table lies, and sets nothing off
            continue
        for power in now.board.powers:
            if now.phase != "over" and (answer := power.answer(now, effect)):
                _apply(now, answer, done)
        if isinstance(effect, TrackMoved) and now.phase != "over":
            _apply(now, _ending(now), done)
        if now.phase == "over":
            return


def _ending(state: State) -> Effects:
    if state.damage >= state.damage_limit:
        return [GameOver("lose", "lost")]
    return [GameOver("win", "won")] if state.research >= len(state.board.research) else ()


def resolve(state: State, rule: Rule) -> tuple[State, tuple[Effect, ...]]:
    """The position after the rule's effects, and all of those."""
    now, done = WorkingState(**vars(state)), list[Effect]()
    _apply(now, rule(now), done)
    return State(**vars(now)), tuple(done)


def _set_up(state: State) -> Effects:
    yield dice_phase.gather(state)
    for power in state.board.powers:
        yield from power.set_up(state)
    for power, board in state.board.unwaived:
        unwaived = start(board)
        if replace(unwaived, board=state.board) != state:
            yield Waived(power.id)
        if isinstance(power, Scenario):
            yield waiving.remember(power, unwaived)


def start(board: Board) -> State:
    """The set-up position."""
    ships = tuple(Ship(column, 0) for column in COLUMNS)
    bare = State(
        board,
        board.energy_start,
        board.excavator_start,
        ships,
        board.extra_waiting,
        damage=board.damage_start,
    )
    return resolve(bare, _set_up)[0]


def owed(state: State) -> tuple[Power, Owed] | None:
    """The power whose move must come next, if any."""
    if state.phase == "over":
        return None
    for power in state.board.powers:
        if debt := power.owed(state):
            return power, debt
    return None


def invoked(state: State, move: Invoke) -> Power:
    """The power whose verb the move has. It need not be in this game."""
    return next((p for p in state.board.powers if p.verb == move.verb), VERBS[move.verb])


def _check_turn(state: State, move: Move) -> None:
    """Raises Illegal if this is not the time for a move of that kind."""
    if state.phase == "over":
        raise Illegal("game-over", f"The game is {state.status}: start a new one, or undo a move.")
    if isinstance(move, Dismiss | Resign | Adopt | Slip):
        return
    power = invoked(state, move) if isinstance(move, Invoke) else None
    if (due := owed(state)) and due[0] is not power:
        raise Illegal((power or due[0]).id, f"Not yet. {due[1].prompt}")
    if power and not power.keeps_phase_order:
        return
    if state.phase == "mothership":
        if not isinstance(move, Spawn):
            raise Illegal("spawn-all", "Ships are waiting on the mothership: launch them first.")
    elif isinstance(move, Spawn):
        raise Illegal("phase-order", "No launch is due: ships launch after the mothership moves.")
    elif state.phase == "dice" and isinstance(move, Use | Skip | End):
        if isinstance(move, End) or PLACE_ALL_FIRST not in state.breaking:
            raise Illegal(PLACE_ALL_FIRST, "Place all five workers before you resolve any room.")
    elif state.phase == "rooms" and isinstance(move, Roll | Place | Invoke):
        raise Illegal("phase-order", "All workers are placed: resolve the rooms and end the round.")


def _invoke(now: State, before: State, move: Invoke) -> Effects:
    power = invoked(before, move)
    if power not in before.board.powers:
        raise power.refusal(before)
    yield from power.invoke(now, power.accept(before, move.words))
    if now.phase == "mothership" and not mothership_phase.launch_count(now):
        yield from mothership_phase.next_round(now)


def _effects(now: State, before: State, move: Move) -> Effects:
    match move:
        case Place():
            return dice_phase.place(now, move)
        case Roll():
            return dice_phase.roll(now, move)
        case Use():
            return rooms_phase.use(now, move)
        case Skip():
            return rooms_phase.skip(now, move)
        case Dismiss():
            return robots.dismiss(now, move)
        case End():
            return mothership_phase.end(now)
        case Spawn():
            return mothership_phase.spawn(now, move)
        case Invoke():
            return _invoke(now, before, move)
        case Resign():
            return [GameOver("resign", "lost")]
        case Adopt():
            return adopt(now, before, move)
        case Slip():
            return slips.slip(now, before, move)


def _with_notes_and_slips(now: State, before: State, move: Move) -> Effects:
    """The move's effects, after it has dropped expired notes and marked a room used too early."""
    keeps_notes = isinstance(move, Invoke | Dismiss | Slip)
    if not keeps_notes and any(note.span == "move" for note in before.notes):
        yield NotesDropped("phase-order", "move")
    too_early = before.phase == "dice" and isinstance(move, Use | Skip)
    if too_early and PLACE_ALL_FIRST in before.breaking:
        yield Waived(PLACE_ALL_FIRST)
    yield from _effects(now, before, move)


def _check_choices(outcome: Outcome, move: Use) -> None:
    """Raises Illegal if the move names a choice that its room did not ask for."""
    offered = {chose.name for chose in outcome.of(Chose)}
    for name in (name for name, _ in move.choices if name not in offered):
        in_play = (power.id for power in outcome.before.board.powers if power.choice == name)
        rule = next(in_play, rooms_phase.CHOICES.get(name) or CHOICES[name].id)
        raise Illegal(rule, f"There is no '{name}' to choose here: leave it out.")


def play(state: State, move: Move) -> Outcome:
    """What the move does. Raises Illegal, with the first rule that it breaks."""
    _check_turn(state, move)
    rule = _with_notes_and_slips if state.notes or state.breaking else _effects
    outcome = Outcome(state, move, *resolve(state, lambda now: rule(now, state, move)))
    if isinstance(move, Use) and move.choices:
        _check_choices(outcome, move)
    if state.breaking and not isinstance(move, Slip):
        slips.check_breaches(outcome)
        outcome = outcome._replace(after=replace(outcome.after, breaking=()))
    if state.board.unwaived and not isinstance(move, Adopt | Slip):
        return waiving.marked(outcome, attempt)
    return outcome


def attempt(state: State, move: Move) -> Outcome | None:
    """What the move does, or None if it is illegal."""
    try:
        return play(state, move)
    except Illegal:
        return None
