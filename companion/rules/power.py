"""What a power is, and the hooks that it may override. See docs/powers.md.

A hook that yields effects is a generator. The engine applies each effect as it is yielded, so the
`state` in the hook's hands is always the position so far, and must not be kept.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from companion.rules.board import BOXED, Board, Kind, shipped_tiles
from companion.rules.effects import Effect, Effects, Giving, Noted, Spent
from companion.rules.errors import Illegal
from companion.rules.moves import Die, Invoke, Use
from companion.rules.outcome import Outcome
from companion.rules.places import SkySpace, Space, Spot, Square
from companion.rules.state import Phase, Robot, Ship, Span, State, Worker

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


class Work(NamedTuple):
    """One effect of a room that is being used. Its dice have left or worn by now."""

    kind: str
    value: int
    move: Use
    spaces: tuple[Space, ...]
    workers: tuple[Worker, ...]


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
    any_order: ClassVar[bool] = False  # of its words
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
        return Noted(self.id, span, value)

    def recall(self, state: State, span: Span, otherwise: T) -> T:
        notes: Iterable[Any] = (n.value for n in state.notes if n[:2] == (self.id, span))
        return next(iter(notes), otherwise)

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
        """Asked only while it is ready."""
        return ()

    def act(self, state: State, *words: Any, **_: Any) -> Effects:
        """Gets one of its choices."""
        return ()

    def caption(self, state: State, *words: Any, **_: Any) -> str:
        """One of its choices, as a button would say it."""
        return self.wording

    def taps(self, words: Words) -> Iterable[Square | Die]:
        """What the player points at to make that choice."""
        return (word for word in words if isinstance(word, Square | Die))

    def moves(self, state: State) -> list[Invoke]:
        return [Invoke(self.verb, _spelt(words)) for words in _offers(self, state).values()]

    def offers(self, state: State) -> list[Offer]:
        """The same moves as `moves`, each with the spaces and dice that it concerns."""
        found = []
        for words in _offers(self, state).values():
            taps = list(self.taps(words))
            spots = frozenset(tap.spot for tap in taps if isinstance(tap, Square))
            dice = frozenset(tap for tap in taps if isinstance(tap, Die))
            found.append(Offer(Invoke(self.verb, _spelt(words)), spots, dice))
        return found

    def accept(self, state: State, words: tuple[str, ...]) -> Words:
        """The choice that the move names. Raises Illegal."""
        if (found := _offers(self, state).get(_key(self, words))) is None:
            raise self.refusal(state)
        return found

    def invoke(self, state: State, words: Words) -> Effects:
        return self.act(state, *words)

    def refusal(self, state: State) -> Illegal:
        if all(power is not self for power in state.board.powers):
            return Illegal(self.id, "That power is not in this game, or has been waived.")
        if self.id in state.spent:
            return Illegal(self.id, f"{self.name} works once a game, and has been used.")
        why = "does not allow that" if _offers(self, state) else "cannot be used now"
        return Illegal(self.id, f"{self.name} {why}. {self.wording}")

    def prompt(self, state: State) -> str | None:
        """What to do next in the dice phase, if that is not the usual."""
        return None

    def status(self, state: State) -> str | None:
        """What it remembers that no piece shows."""
        return None

    # Changing a value. Each gets it as the rules and the powers before have left it.

    def unrolled(self, state: State, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """Workers that are placed this round, but never rolled."""
        return dice

    def dice(self, state: State, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """The workers of this round."""
        return dice

    def fixed_dice(self, state: State, dice: tuple[Die, ...]) -> tuple[Die, ...]:
        """Those of the roll that is due that are set, not thrown."""
        return dice

    def symbol(self, state: State, space: SkySpace, symbol: str) -> str:
        return symbol

    def worker_value(self, state: State, worker: Worker, value: int) -> int:
        """What it adds to its room."""
        return value

    def work_value(self, state: State, kind: str, value: int) -> int:
        return value

    def wear(self, state: State, robot: Robot, wear: int) -> int:
        return wear

    def new_robot(self, state: State, robot: Robot) -> Robot:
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
        return allowed

    def damage_limit(self, state: State, limit: int) -> int:
        return limit

    # Allowing and refusing.

    def excuses(self, rule: str) -> bool:
        return False

    def frees_column(self, state: State, space: Space) -> bool:
        """Whether a worker there leaves its column open to another."""
        return False

    def pins(self, state: State, space: Space) -> bool:
        """Whether the worker there may be neither raised nor transferred."""
        return False

    def bars_worker(self, state: State, space: Space) -> str | None:
        """Why the worker there can do nothing."""
        return None

    def lets_aim(self, state: State, reached: tuple[Ship, ...]) -> bool:
        """Whether any of these ships, which a fighter reaches, are taken on trust as its volley."""
        return False

    def bars_robot(self, state: State, space: Space) -> str | None:
        """Why no robot may stand there."""
        return None

    # Taking a step over from the rules. The first power that gives anything has it.

    def stand_in(self, state: State, die: Die) -> Effects | None:
        """Adds a die to the unplaced ones, which lack it."""
        return None

    def landing(self, state: State, ship: Ship, symbol: str) -> Effects | None:
        return None

    def use(self, state: State, move: Use) -> Effects | None:
        return None

    def order(self, works: list[Work]) -> Giving[list[Work]] | None:
        return None

    def work(self, state: State, work: Work) -> Effects | None:
        return None

    def action(self, state: State, action: str, amount: int) -> Effects | None:
        return None

    def ousts(self, state: State, kind: Kind) -> list[Ship]:
        """The ships, one of whose spaces this one takes in place of a drop point."""
        return []


def _spelt(words: Words) -> tuple[str, ...]:
    return tuple(word if isinstance(word, str) else str(word) for word in words)


def _key(power: Power, words: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(words)) if power.any_order else words


@lru_cache(maxsize=32)
def _offers(power: Power, state: State) -> Mapping[tuple[str, ...], Words]:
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
    """A rule that comes into play with the tiles that need it."""

    kind = "rule"
    symbols: ClassVar[
        tuple[tuple[str, str], ...]
    ] = ()  # that it gives a meaning to, with their names
    row_action: ClassVar[str | None] = None
    room_effect: ClassVar[str | None] = None

    def appears_on(self, board: Board) -> bool:
        return any(
            row.action == self.row_action
            or not dict(self.symbols).keys().isdisjoint(row.symbols.values())
            for row in board.sky
        ) or any(self.room_effect in room.effects for room in board.rooms)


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
