"""The events for each way of agreeing. Each list begins with its Agreed, and is undone whole."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from typing import Any

from companion.events import (
    Agreed,
    Entry,
    Event,
    Game,
    Played,
    Retiled,
    Ruling,
    Undone,
    Way,
    with_own_tiles,
)
from companion.library.agreeing.cases import Case, case_of, is_breach, is_slip, unanswered
from companion.library.agreeing.dice import suspect_dice, with_die
from companion.library.agreeing.judging import adoption, judged_again, same_position
from companion.library.agreeing.printed_values import values_of
from companion.library.agreeing.rewinding import moves_kept, way_back
from companion.library.corrections import as_one, differences
from companion.library.games import OVERRULED, Conflict
from companion.library.own_tiles import tile_name
from companion.rules import Board, Move, Outcome, start
from companion.rules.engine import attempt
from companion.rules.layout import parts_of
from companion.rules.own_tiles import checked_part, own_tiles
from companion.rules.wording.narration import headline, story
from companion.rules.wording.slips import name_slip
from companion.rules.wording.words import name_die, name_space
from companion.verdict import rulings_in

# It gives the move that makes a game agree with what the camera sees, if one is needed.
AskCamera = Callable[[Game], Move | None]
Judged = list[list[Outcome]]  # what each move of a case becomes


def _agreed(way: Way, words: str, rulings: Sequence[Ruling], events: list[Event]) -> list[Event]:
    return [Agreed(way, words, tuple(dict.fromkeys(rulings)), len(events)), *events]


def _ruling_of(case: Case) -> Ruling:
    if case.ruling is None:
        raise Conflict("That is an answer to a ruling: say which one.")
    return case.ruling


def _as_played(case: Case) -> Game:
    """The game with the moves that a fresh slip keeps out of its log."""
    entries = (Entry(Played(move), "player", 0.0) for move in case.unlogged)
    return reduce(Game.after, entries, case.game)


def _seen(case: Case) -> list[bool]:
    """For each move, whether the camera saw it."""
    entries = case.game.entries
    return [entries[origin].source == "camera" for origin in case.game.origins]


def _changes_to_the_log(case: Case, judged: Judged) -> list[Event]:
    """Gives the events that turn the log into the judged moves. The rest are kept aside."""
    game, count = case.game, len(case.game.outcomes)
    logged = [outcome.move for made in judged[:count] for outcome in made]
    edits = differences(game.moves, [*logged, *game.moves[min(len(judged), count) :]])
    return [*as_one(edits), *(Played(outcome.move) for made in judged[count:] for outcome in made)]


def let_stand(case: Case) -> list[Event]:
    ruling = _ruling_of(case)
    words = f"You let it stand: {name_slip(case.game.board, ruling.rule)}."
    return _agreed("stand", words, [ruling], [Played(move) for move in case.unlogged])


def _taken_on_trust(case: Case) -> Judged:
    """The case's moves, with its slip and any other fresh one turned into adoptions.

    A slip stays if no adoption can say the same, as when two dice lie in one column.
    """
    judged = [[outcome] for outcome in case.outcomes]
    concerned = sorted({*case.span, *range(len(case.game.outcomes), len(case.outcomes))})
    first = None
    for index in concerned:
        outcome = case.outcomes[index]
        if first is None and is_slip(outcome.move):
            first = index
        if first is not None and not is_breach(outcome.move):
            before = case.outcomes[first].before
            adopted = attempt(before, adoption(before, outcome.after))
            if adopted and same_position(adopted.after, outcome.after):
                judged[first:index] = [[] for _ in range(first, index)]
                judged[index] = [adopted]
            first = None
    return judged


def table_is_right(case: Case, camera: AskCamera) -> list[Event]:
    """A ruling says how the table lay. Without one, the camera is asked how it lies now."""
    game, rulings = case.game, [case.ruling] if case.ruling else []
    if case.ruling is None or case.ruling in game.rulings:
        rulings = list(game.rulings)
        standing = [own for own in unanswered(game).values() if own.ruling in rulings]
        case = max(standing, key=lambda own: len(own.outcomes), default=case)
    if case.slip is not None:
        judged = _taken_on_trust(case)
        told = [outcome for index in case.span for outcome in judged[index]]
        events = _changes_to_the_log(case, judged)
    else:
        move = camera(game)
        told = [outcome] if move and (outcome := attempt(game.state, move)) else []
        events = [Played(outcome.move) for outcome in told]
    if not (events or rulings):
        raise Conflict("The app already agrees with all that the camera can see.")
    said = [sentence for outcome in told for sentence in story(outcome)]
    return _agreed(
        "table", " ".join(["The app took your table as it lies.", *said]), rulings, events
    )


def camera_is_wrong(case: Case) -> list[Event]:
    """The table lies as the rules want, so a slip that was logged never happened."""
    events: list[Event] = []
    if case.span and case.span.stop <= len(case.game.outcomes):
        later = case.outcomes[case.span.stop :]
        judged = [[outcome] for outcome in case.outcomes[: case.span.start]]
        judged += [[] for _ in case.span]
        judged += judged_again(case.outcomes[case.span.start].before, later, {})
        events = _changes_to_the_log(case, judged)
    return _agreed("camera", OVERRULED, [_ruling_of(case)], events)


def _rejudged(
    case: Case, board: Board, changed: Mapping[int, Move], markers: bool
) -> tuple[list[Ruling], list[Event]]:
    """Gives the rulings that the new values withdraw, and the changes to the log.

    Every standing ruling is withdrawn, as the camera will judge the table anew.
    """
    game, count = case.game, len(case.game.outcomes)
    judged = judged_again(start(board), case.outcomes, changed, _seen(case), markers)

    def is_cleared(own: Case) -> bool:
        if not own.span or own.span.stop > len(judged):
            return False
        return not any(is_slip(made.move) for index in own.span for made in judged[index])

    withdrawn = list(game.rulings)
    for ruled in rulings_in(game):
        if ruled.fate == "stood" and is_cleared(case_of(game, ruled)):
            withdrawn.append(ruled.ruling)
    if not is_cleared(case):
        # The moves that explained the table are in doubt, except those that the player names.
        named = [index for index in changed if not is_slip(case.outcomes[index].move)]
        judged = judged[: max([count, *(index + 1 for index in named)])]
        if len(judged) > count and any(is_slip(made.move) for made in judged[-1]):
            judged.pop()
    return withdrawn, _changes_to_the_log(case, judged)


def misread_die(case: Case, number: int, value: int, markers: bool) -> list[Event]:
    """Corrects the value of the die that move `number` placed. Moves count from 1."""
    if (placement := suspect_dice(case).get(number - 1)) is None:
        raise Conflict(f"Move {number} places no die of this round: correct it in the review.")
    changed = with_die(case, number - 1, value)
    if all(case.outcomes[index].move == move for index, move in changed.items()):
        raise Conflict("That is what the app read. Pick the face that your die shows.")
    board, die = case.game.board, placement.die._replace(value=value)
    words = f"The die on {name_space(board, placement.space)} is a {name_die(case.state, die)}."
    return _agreed("die", words, *_rejudged(case, board, changed, markers))


def own_tiles_with(board: Board, part: str, values: Any) -> str:
    """The board's `own_tiles`, with those values for the part. The standard ones are left out."""
    parts = json.loads(board.setup.own_tiles or "{}") | {part: values}
    standard = parts_of(replace(board.setup, own_tiles=""), board.tiles)
    if values == standard.get(part):
        del parts[part]
    return own_tiles(board.setup.edition, parts)


def tile_differs(case: Case, part: str, values: Any, markers: bool) -> list[Event]:
    board = case.game.board
    values = checked_part(board.setup.edition, part, values)
    if values == values_of(board).get(part):
        raise Conflict("That is what the app has. Pick the value that your tile shows.")
    text = own_tiles_with(board, part, values)
    rulings, changes = _rejudged(case, with_own_tiles(board, text), {}, markers)
    name = tile_name(board.setup, part)
    words = f"Your tile is corrected ({name}), and the game was judged again."
    return _agreed("tile", words, rulings, [Retiled(text), *changes])


def rewind(case: Case, camera: AskCamera) -> list[Event]:
    game, kept = case.game, moves_kept(case)
    rulings = [_ruling_of(case), *game.rulings]
    cases = unanswered(game).values()
    rulings += [own.ruling for own in cases if own.ruling and own.span and own.span.start >= kept]
    move = camera(_as_played(case))
    lying = attempt(case.state, move) if move else None

    events: list[Event] = [
        Played(move) for move in case.unlogged[: max(0, kept - len(game.outcomes))]
    ]
    if kept < len(game.outcomes):
        events.append(Undone(len(game.outcomes) - kept))
    events.append(way_back(lying.after if lying else case.state, case.before(kept)))
    words = "You rewound to before the mistake."
    if case.blamed is not None:
        words = f"You rewound to before this move: {headline(case.outcomes[case.blamed])}."
    return _agreed("rewind", words, rulings, events)
