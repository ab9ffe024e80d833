"""What a power is, and the hooks that it may override. See docs/powers.md.

A hook that yields effects is a generator. The engine applies each effect as it is yielded, so the
`state` that the hook was given changes as it goes, and must not be kept.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar, cast

from companion.rules.board import BOXED, Board, Kind, shipped_tiles
from companion.rules.effects import Effect, Effects, Giving, Noted, Spent
from companion.rules.errors import Illegal
from companion.rules.moves import Die, Invoke, Use
from companion.rules.outcome import Outcome
from companion.rules.places import SkySpace, Space, Spot, Square
from companion.rules.state import WORKERS, Phase, Robot, Ship, Span, State, Worker

T = TypeVar("T")
Grade = Literal["2", "1", "1e", "G"]
GRADES: dict[Grade, str] = {
    "2": "Two sources agree.",
    "1": "Known from one source only.",
    "1e": "Known only from a fan-made program.",
    "G": "Our guess.",
}
Reading = tuple[Grade, str]  # a detail of a power that has a lower grade than the rest
Words = tuple[Any, ...]  # what follows a power's verb: places, dice, numbers and plain words
# What a power may forbid on a space of the base: that the worker there works, that it is raised or
# transferred, or that a robot stands there.
Deed = Literal["work", "alter", "robot"]


class Work(NamedTuple):
    """One effect of a room that is being used. Its dice have left or worn by now."""

    kind: str
    value: int
    move: Use
    spaces: tuple[Space, ...]
    workers: tuple[Worker, ...]


class Hand(NamedTuple):
    """The workers that the player has in a round."""

    dice: tuple[Die, ...] = WORKERS  # all that are placed, with no values
    unrolled: tuple[Die, ...] = ()  # those of them that are left out of every roll
    fixed: tuple[Die, ...] = ()  # those of the roll that is due that are set to a value, not thrown


class Owed(NamedTuple):
    """One of the power's own moves must come before the game goes on."""

    prompt: str
    chance: bool = True  # or else it is the player's choice


class Option(NamedTuple):
    """A way in which copies of the game may differ in how a power is set up."""

    name: str  # of its line in a record's header
    label: str
    values: dict[str, str]  # each in a player's words, the likeliest first
    unnamed: str  # the value in a record that has no such line

    @property
    def likeliest(self) -> str:
        return next(iter(self.values))


class Offer(NamedTuple):
    """One of a power's own moves, with what the player handles to make it."""

    move: Invoke
    spots: frozenset[Spot]  # the spaces of the base and the sky that it names
    dice: frozenset[Die]  # the unplaced dice that it names


class Power:
    """A rule that is in some games only. Every hook leaves the standard rules as they are."""

    kind: ClassVar[str]
    id: ClassVar[str]
    name: ClassVar[str]
    wording: ClassVar[str]
    grade: ClassVar[Grade] = "1"
    readings: ClassVar[Sequence[Reading]] = ()
    chapter: ClassVar[int] = 0  # of the campaign, if it is sealed in one
    rank: ClassVar[int] = 0  # its place in lists, within its chapter
    difficulty: ClassVar[float] = 0
    top_tile: ClassVar[str | None] = None  # the part that it lays above the sky
    choice: ClassVar[str | None] = None  # the name of a choice that it adds to `use`
    option: ClassVar[Option | None] = None
    revised: ClassVar[int] = 0  # the last revision of the rules that changed how it plays
    # Its own move:
    example: ClassVar[str] = ""  # the first word is its verb
    form: ClassVar[str] = ""  # a pattern for what follows the verb
    any_order: ClassVar[bool] = False  # whether its words may come in any order
    phases: ClassVar[tuple[Phase, ...]] = ("dice", "rooms")
    keeps_phase_order: ClassVar[bool] = False  # out of its phase, it is refused as `place` is

    @property
    def verb(self) -> str:
        return self.example.partition(" ")[0]

    @property
    def front(self) -> str:
        """The id of the part's first side."""
        return self.id.removesuffix("-damaged").removesuffix("-upgraded")

    @property
    def side(self) -> str | None:
        """The name of this side, if the part has two."""
        return None

    def note(self, span: Span, value: Hashable = True) -> Noted:
        """The effect that makes the power remember the value for that span. None forgets it."""
        return Noted(self.id, span, value)

    def recall(self, state: State, span: Span, otherwise: T) -> T:
        """The value that the power has noted for that span, if it has."""
        for note in state.notes:
            if note.power == self.id and note.span == span:
                return cast(T, note.value)
        return otherwise

    # Changing the set-up.

    def lay_out(self, board: Board) -> Board:
        return board

    def set_up(self, state: State) -> Effects:
        return ()

    def fault(self, board: Board) -> str | None:
        """Why it cannot be played on a player's own tiles."""
        return None

    def would_change(self, outcome: Outcome) -> bool | None:
        """While the power is waived: whether the move could have gone otherwise with it.

        None leaves that to a second try at the move. A power must answer here if it rests on
        draws, ships or damage that the game without it lacks.
        """
        return None

    # Answering an effect, which has just been applied, with more effects.

    def answer(self, state: State, effect: Effect) -> Effects:
        return ()

    # Offering moves of its own.

    def owed(self, state: State) -> Owed | None:
        return None

    def ready(self, state: State) -> bool:
        return state.phase in self.phases

    def choices(self, state: State) -> Iterable[Words]:
        """The words of each move that it offers. It is asked only while it is ready."""
        return ()

    def act(self, state: State, *words: Any, **_: Any) -> Effects:
        """Makes its move, with the words of one of its choices."""
        return ()

    def caption(self, state: State, *words: Any, **_: Any) -> str:
        """One of its choices, as a button would say it."""
        return self.wording

    def taps(self, words: Words) -> Iterable[Square | Die]:
        """What the player points at to make that choice."""
        return (word for word in words if isinstance(word, Square | Die))

    def moves(self, state: State) -> list[Invoke]:
        return [Invoke(self.verb, _spelt(words)) for words in _choices(self, state).values()]

    def offers(self, state: State) -> list[Offer]:
        """The same moves as `moves`, each with the spaces and dice that it concerns."""
        found = []
        for words in _choices(self, state).values():
            taps = list(self.taps(words))
            spots = frozenset(tap.spot for tap in taps if isinstance(tap, Square))
            dice = frozenset(tap for tap in taps if isinstance(tap, Die))
            found.append(Offer(Invoke(self.verb, _spelt(words)), spots, dice))
        return found

    def accept(self, state: State, words: tuple[str, ...]) -> Words:
        """The choice that the move names. Raises Illegal."""
        if (found := _choices(self, state).get(_key(self, words))) is None:
            raise self.refusal(state)
        return found

    def invoke(self, state: State, words: Words) -> Effects:
        """Calls `act`. A kind of power overrides this to keep count of its uses."""
        return self.act(state, *words)

    def refusal(self, state: State) -> Illegal:
        """Why a move with its verb is none of its choices."""
        if all(power is not self for power in state.board.powers):
            return Illegal(self.id, "That power is not in this game, or has been waived.")
        if self.id in state.spent:
            return Illegal(self.id, f"{self.name} works once a game, and has been used.")
        why = "does not allow that" if _choices(self, state) else "cannot be used now"
        return Illegal(self.id, f"{self.name} {why}. {self.wording}")

    def prompt(self, state: State) -> str | None:
        """What to do next in the dice phase, if that is not the usual."""
        return None

    def status(self, state: State) -> str | None:
        """A sentence on what it remembers, if no piece on the table shows that."""
        return None

    # Changing a value. Each gets it as the rules and the powers before have left it.

    def hand(self, state: State, hand: Hand) -> Hand:
        return hand

    def symbol(self, state: State, space: SkySpace, symbol: str) -> str:
        return symbol

    def worker_value(self, state: State, worker: Worker, value: int) -> int:
        """What the worker adds to its room's value."""
        return value

    def work_value(self, state: State, kind: str, value: int) -> int:
        """The value of a room's effect of that kind."""
        return value

    def wear(self, state: State, robot: Robot, wear: int) -> int:
        """How much the robot loses when it is used."""
        return wear

    def new_robot(self, state: State, robot: Robot) -> Robot:
        """The robot as it comes onto the base."""
        return robot

    def dig_steps(self, state: State, digger: Worker, steps: int) -> int:
        return steps

    def volleys(
        self, state: State, value: int, volleys: list[tuple[Ship, ...]]
    ) -> list[tuple[Ship, ...]]:
        """Each set of ships that a fighter effect may shoot down. A plain `use` takes the first."""
        return volleys

    def launch_queue(self, state: State, queue: list[Kind]) -> list[Kind]:
        return queue

    def launch_columns(self, state: State, free: list[str], allowed: list[str]) -> list[str]:
        """Which of the columns with a `free` drop point the next ship may take."""
        return allowed

    def damage_limit(self, state: State, limit: int) -> int:
        """The damage at which the game is lost."""
        return limit

    # Allowing and refusing.

    def excuses(self, rule: str) -> bool:
        """Whether a move may break the standard rule of that id."""
        return False

    def frees_column(self, state: State, space: Space) -> bool:
        """Whether a worker there leaves its column open to another."""
        return False

    def forbids(self, state: State, deed: Deed, space: Space) -> str | None:
        """Why that may not be done on that space."""
        return None

    def allows_any_volley(self, state: State, reached: tuple[Ship, ...]) -> bool:
        """Whether the player may shoot down any share of the ships that a fighter has reached."""
        return False

    # Taking a step over from the rules. The first power that gives anything takes the step.

    def supply_die(self, state: State, die: Die) -> Effects | None:
        """Supplies a die that the player wants to place, but that is not among the rolled ones."""
        return None

    def use(self, state: State, move: Use) -> Effects | None:
        """Carries out a whole `use` that is no dig."""
        return None

    def order_works(self, works: list[Work]) -> Giving[list[Work]] | None:
        """Settles the order of a room's several effects."""
        return None

    def work(self, state: State, work: Work) -> Effects | None:
        """Carries out one effect of a room."""
        return None

    def displaceable_ships(self, state: State, kind: Kind) -> list[Ship]:
        """If a ship of that kind launches onto another's space, the ships that it may displace."""
        return []


def _spelt(words: Words) -> tuple[str, ...]:
    return tuple(word if isinstance(word, str) else str(word) for word in words)


def _key(power: Power, words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(words)) if power.any_order else words


@lru_cache(maxsize=32)
def _choices(power: Power, state: State) -> Mapping[tuple[str, ...], Words]:
    """The power's choices, by their spelling in a move."""
    choices = power.choices(state) if power.ready(state) else ()
    return {_key(power, _spelt(words)): words for words in choices}


class City(Power):
    kind = "city"

    @property
    def side(self) -> str:
        cities = shipped_tiles(BOXED)["cities"] | shipped_tiles("campaign")["cities"]
        damaged = any(city["damaged"]["ability"] == self.id for city in cities.values())
        return "damaged" if damaged else "intact"


class Character(Power):
    """It works once a game."""

    kind = "character"
    difficulty = -0.5
    steps: ClassVar[int] = 1  # how many of its moves in a row make up that one use

    @property
    def side(self) -> str:
        return "basic" if self.id == self.front else "upgraded"

    def ready(self, state: State) -> bool:
        under_way = self.steps > 1 and 0 < self.recall(state, "move", 0) < self.steps
        return super().ready(state) and (under_way or self.id not in state.spent)

    def invoke(self, state: State, words: Words) -> Effects:
        if self.id not in state.spent:
            yield Spent(self.id)
        if self.steps > 1:
            yield self.note("move", self.recall(state, "move", 0) + 1)
        yield from self.act(state, *words)


class Upgraded(Character):
    difficulty = -1


class Scenario(Power):
    kind = "scenario"
    difficulty = 1
    setting: ClassVar[str] = ""  # what to lay out for it


class Feature(Power):
    """A rule that comes into play with the tiles that show its symbol, action or room."""

    kind = "rule"
    symbols: ClassVar[tuple[tuple[str, str], ...]] = ()  # its symbols in the sky, with their names
    row_action: ClassVar[str | None] = None
    room_effect: ClassVar[str | None] = None

    def appears_on(self, board: Board) -> bool:
        for row in board.sky:
            if row.action == self.row_action:
                return True
            if any(symbol in row.symbols.values() for symbol, _ in self.symbols):
                return True
        return any(self.room_effect in room.effects for room in board.rooms)

    def landing(self, state: State, ship: Ship) -> Effects:
        """What happens to a ship that has stopped on one of its `symbols`."""
        return ()

    def action(self, state: State, amount: int) -> Effects:
        """Carries out its `row_action` for the mothership."""
        return ()


class HouseRule(Power):
    """For the print-and-play, as some players learnt it from a published summary."""

    kind = "house rule"
    name = "House rule"


class Waiver(Power):
    """It has the id of the rule that it lets pass, and says what holds instead."""

    kind = "waiver"
    name = "Waiver"
    grade = "2"

    def excuses(self, rule: str) -> bool:
        return rule == self.id
