"""The other moves that name a die, and so may have to change when one move is corrected."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.events import Corrected, Game
from companion.rules import Move, parse_move
from companion.rules.moves import UNSEEN, Die, End, Place, Roll, Skip, Use


def roll_to_match(game: Game, edit: Corrected, misread: bool) -> Corrected | None:
    """The change to the roll, if the edit says that a placed die showed another value.

    It says so if the player does, or if it names a die that was not in hand.
    """
    old, new = game.moves[edit.index], edit.move
    if not (isinstance(old, Place) and isinstance(new, Place)) or old.die == new.die:
        return None
    if not misread and _was_in_hand(game, edit.index, new.die):
        return None
    for index in reversed(range(edit.index)):
        if isinstance(roll := game.moves[index], Roll):
            dice = list(roll.dice)
            if old.die not in dice or old.die.colour != new.die.colour:
                return None
            dice[dice.index(old.die)] = new.die
            return Corrected(index, Roll(tuple(dice)))
    return None


def later_moves_to_match(
    game: Game, edit: Corrected, roll_is_changed: bool
) -> Iterator[list[Corrected]]:
    """For each later move that may have to change with the edit, what it could become."""
    match game.moves[edit.index], edit.move:
        case Roll() as old, Roll() as new:
            lost = Counter(old.dice) - Counter(new.dice)
            gained = Counter(new.dice) - Counter(old.dice)
            swaps = [(was, now) for was in lost for now in gained if was.colour == now.colour]
            yield from _with_dice_swapped(game, edit.index, swaps)
        case Place() as old, Place() as new:
            if old.die != new.die and not roll_is_changed:
                # The new die is no longer there for its later placement, and the old one is.
                yield from _with_dice_swapped(game, edit.index, [(new.die, old.die)])
            if old.space != new.space:
                yield from _with_space_changed(game, edit.index, old, new)


def _was_in_hand(game: Game, index: int, die: Die) -> bool:
    state = game.outcomes[index].before if index < len(game.outcomes) else game.state
    return die in state.unplaced or Die(die.colour, UNSEEN) in state.unplaced + state.unrolled


def _moves_after(game: Game, index: int, until: type) -> Iterator[tuple[int, Move]]:
    for later, move in enumerate(game.moves[index + 1 :], index + 1):
        if isinstance(move, until):
            return
        yield later, move


def _with_dice_swapped(
    game: Game, index: int, swaps: Sequence[tuple[Die, Die]]
) -> Iterator[list[Corrected]]:
    """Placements name a die, and so do some moves of the powers."""
    for later, move in _moves_after(game, index, until=Roll):
        words, options = str(move).split(), []
        for old, new in swaps:
            if str(old) in words and new.value:
                line = " ".join(str(new) if word == str(old) else word for word in words)
                options.append(Corrected(later, parse_move(line)))
        if options:
            yield options


def _with_space_changed(
    game: Game, index: int, old: Place, new: Place
) -> Iterator[list[Corrected]]:
    """The move that took the worker off its old space must now take it off the new one."""
    for later, move in _moves_after(game, index, until=End):
        if isinstance(move, Use | Skip) and _takes_off(game, later, move, old):
            ways = [replace(move, space=new.space), Use(new.space), Skip(new.space)]
            yield [Corrected(later, way) for way in dict.fromkeys(ways)]


def _takes_off(game: Game, index: int, move: Use | Skip, placed: Place) -> bool:
    """Whether the move takes that worker off. A room may be named by any of its spaces."""
    if index >= len(game.outcomes):  # it is kept aside, so what it does is not known
        return move.space == placed.space
    outcome = game.outcomes[index]
    was_there = outcome.before.worker_on(placed.space) is not None
    return was_there and outcome.after.worker_on(placed.space) is None
