"""The workers beside the board, told apart into throws.

Dice lie there with stale values too, so a throw is only a candidate for a roll until one of
its dice is placed. A throw lasts for as long as any of its dice stays where it fell.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count

from companion.referee.view import face, is_robot
from companion.rules import State
from companion.rules.state import WORKERS
from vision.observation import Observation, SeenDie

AT_REST = 0.15  # seconds for which the dice must lie to count
GLIMPSE = 0.08  # the same, if none is missing: a tumbling die is never seen twice alike
KEPT = 12  # throws remembered


def colours(dice: Iterable[SeenDie]) -> Counter[str]:
    return Counter(face(die).colour for die in dice)


@dataclass(eq=False)
class Throw:
    serial: int
    round: int  # the round whose dice these would be
    # Stale dice that were put down one by one, or lay there from the start, were not thrown.
    thrown: bool
    in_turn: bool  # it fell in the dice phase
    seen_at: float
    fell: frozenset[int]  # the identities of its dice
    dice: dict[int, SeenDie] = field(default_factory=dict)  # all that have lain with it
    layouts: list[frozenset[int]] = field(default_factory=list)  # which of them, over time

    def showings(self, wanted: Counter[str]) -> list[list[SeenDie]]:
        """Each way that the dice have lain with just these colours."""
        layouts = ([self.dice[identity] for identity in sorted(ids)] for ids in self.layouts)
        return [dice for dice in layouts if colours(dice) == wanted]

    @property
    def size(self) -> int:
        """As first seen. Dice that are put down beside it later were not thrown with it."""
        return sum(self.dice[identity].presence > 0.95 for identity in self.layouts[0])

    @property
    def latest(self) -> list[SeenDie]:
        return [self.dice[identity] for identity in sorted(self.layouts[-1])]


def _recoloured(dice: list[SeenDie], room: Counter[str]) -> list[SeenDie]:
    """With one too many of a colour and too few of the other, the doubtful one is misread."""
    shown = [die for die in dice if not die.hidden and die.presence > 0.97]
    extra = colours(shown) - room
    if extra.total() != 1 or not room - colours(shown):
        return dice
    odd = max((d for d in shown if face(d).colour in extra), key=lambda d: min(d.colours[:2]))
    white, dark, *others = odd.colours
    if min(white, dark) < 0.01:
        return dice
    return [replace(die, colours=(dark, white, *others)) if die is odd else die for die in dice]


def _workers(seen: Observation, state: State) -> list[SeenDie]:
    """The dice beside the board, less whatever only resembles a worker."""
    dice = [die for die in seen.beside if die.colour in ("white", "dark") and die.presence > 0.7]
    first_roll = state.round == 1 and state.phase == "dice"
    dice = [die for die in dice if not die.as_at_setup or (first_roll and die.presence > 0.97)]
    room = Counter(die.colour for die in WORKERS)
    room -= colours(
        die for die in seen.dice.values() if die and not is_robot(die) and die.presence > 0.97
    )
    kept, dice = [], _recoloured(dice, room)
    for die in sorted(dice, key=lambda die: (die.hidden, die.as_at_setup, -die.presence)):
        room[face(die).colour] -= 1
        if die.hidden or room[face(die).colour] >= 0:
            kept.append(die)
    return kept


class Throws:
    def __init__(self) -> None:
        self.all: list[Throw] = []
        self.in_view: list[SeenDie] = []
        self.settled = False  # the throws are up to date with all that lies beside the board
        self.last_in_view = 0.0  # when a worker was last seen there
        self._lying: frozenset[int] = frozenset()
        self._since = 0.0
        self._serials = count()

    def restart(self) -> None:
        """After an adoption, whatever lies beside the board is taken on trust."""
        self.all = []

    def see(self, seen: Observation, state: State) -> None:
        workers = _workers(seen, state)
        self.in_view = [die for die in workers if not die.hidden]
        lying = frozenset(die.identity for die in self.in_view)
        if lying != self._lying:
            self._lying, self._since = lying, seen.time
        if lying:
            self.last_in_view = seen.time
        # Dice remembered under a hand may have left, if enough have turned up elsewhere.
        enough = len(lying) >= (len(state.unplaced) or 5)
        rested = seen.time >= self._since + (GLIMPSE if enough else AT_REST)
        self.settled = rested and (enough or len(lying) == len(workers))
        if self.settled and lying:
            self._take(lying, state)

    def _take(self, lying: frozenset[int], state: State) -> None:
        throw = self.all[-1] if self.all else None
        kept = lying & throw.fell if throw else frozenset()
        fresh = lying - throw.dice.keys() if throw else lying
        # A die that is set, not rolled, may stay where it is while the rest are thrown.
        if throw is None or (not kept and fresh) or (len(kept) == 1 and len(fresh) >= 3):
            in_turn = throw is not None and state.phase == "dice"
            throw = Throw(
                serial=next(self._serials),
                round=state.round + (state.phase != "dice"),
                thrown=throw is None or in_turn or len(lying) >= 4 or not throw.thrown,
                in_turn=in_turn,
                seen_at=self._since,
                fell=lying,
            )
            self.all = [*self.all[-KEPT:], throw]
        elif throw.fell <= lying:
            throw.fell = lying
        throw.dice |= {die.identity: die for die in self.in_view}
        if not throw.layouts or throw.layouts[-1] != lying:
            throw.layouts = [*throw.layouts[:50], lying]
