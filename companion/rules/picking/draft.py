"""What all drafts have in common: the spelling of taps, and what a page shows of a draft."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.rules.engine import play
from companion.rules.errors import Illegal
from companion.rules.moves import SKY, SPACE, UNSEEN, Die, Move
from companion.rules.outcome import Outcome
from companion.rules.places import Spot
from companion.rules.state import State

DISMISS, NO_ROBOT = "dismiss", "robot:none"
# The pattern of every tap. docs/api/taps.md says what each one means.
TAP = (
    f"base:{SPACE}|sky:{SKY}|(die|unrolled):[gw][1-6?]|value:[1-6]|choice:[a-z]+=.+"
    f"|power:[a-z-]+|way:.+|move:.+|{DISMISS}|{NO_ROBOT}"
)


@dataclass(frozen=True)
class MenuItem:
    """A button, for a part of a move that has no place on the board."""

    tap: str
    label: str
    chosen: bool = False
    die: str | None = None  # a face to show in place of the label


@dataclass(frozen=True)
class Menu:
    """Options that exclude each other."""

    title: str
    options: list[MenuItem]


@dataclass(frozen=True)
class DraftView:
    """What a page shows of a draft."""

    outcome: Outcome | None = None  # the move that Confirm would make
    prompt: str | None = None  # what is still to be picked
    note: str | None = None  # why what is picked cannot do all that the player may expect
    chosen: Sequence[str] = ()  # the dice and spots that are picked
    open: Sequence[str] = ()  # the dice and spots that lead on to a legal move
    closed: Sequence[str] = ()  # sky spaces that might be tapped by mistake, and get a reason
    confirms: str | None = None  # a second tap on this spot makes the move
    menus: list[Menu] = field(default_factory=list)
    actions: list[MenuItem] = field(default_factory=list)  # other moves with the picked piece


@dataclass(frozen=True)
class Draft:
    """A move that is being put together. This base class offers nothing."""

    state: State

    @property
    def taps(self) -> tuple[str, ...]:
        """The fewest taps that lead to this draft."""
        return ()

    def tap(self, tap: str) -> "Draft":
        """The draft after one more tap. Raises Illegal if the move that it means is refused."""
        raise not_now()

    def view(self) -> DraftView:
        return DraftView()


def not_now() -> Illegal:
    """For a tap that means no move at all, such as one sent by a page that is out of date."""
    return Illegal("phase-order", "That cannot be chosen now.")


def refusal_of(state: State, move: Move) -> Illegal | None:
    try:
        play(state, move)
    except Illegal as refusal:
        return refusal
    return None


def spot_of(tap: str) -> Spot | None:
    return Spot(tap) if tap.startswith(("base:", "sky:")) else None


def hand_tap(state: State, die: Die) -> str:
    """The tap on the unplaced die that a move takes when it names this one.

    A move may name a value that no die shows: if the die is unseen or unrolled, or by a waiver.
    """
    if die in state.unplaced:
        return f"die:{die}"
    if die in state.unrolled:
        return f"unrolled:{die}"
    alike = [other for other in state.unplaced if other.colour == die.colour]
    return f"die:{min(alike, default=Die(die.colour, UNSEEN))}"


def _shared_start(labels: list[list[str]]) -> list[str]:
    shared = []
    for words in zip(*labels, strict=False):
        if len(set(words)) > 1:
            break
        shared.append(words[0])
    return shared


def menu_of(options: Sequence[MenuItem]) -> Menu:
    """Moves the words that all labels share into the title, so that the buttons stay short."""
    labels = [option.label.split() for option in options]
    spare = min(map(len, labels)) - 1  # each label keeps at least one word
    start = _shared_start(labels)[:spare]
    end = _shared_start([words[::-1] for words in labels])[: spare - len(start)][::-1]
    short = [
        MenuItem(option.tap, " ".join(words[len(start) : len(words) - len(end)]), option.chosen)
        for option, words in zip(options, labels, strict=True)
    ]
    title = " ".join([*start, "…", *end] if end else start)
    return Menu(title[:1].upper() + title[1:], short)
