"""The parts of a set-up that look the same on either side, which no picture can tell apart."""

from dataclasses import replace
from typing import NamedTuple

from companion.library.following.tiles import turned
from companion.rules import Setup
from companion.rules.board import BOXED, CARDS


class Twin(NamedTuple):
    """A part with two such sides."""

    part: str  # in PARTS, or the city
    name: str
    default: str  # the side that a set-up has unless it says otherwise

    def turned(self, setup: Setup) -> Setup:
        if self.part == "city":
            return replace(setup, damaged=not setup.damaged)
        return turned(setup, self.part)


TWINS = {
    BOXED: [Twin("city", "city", "intact")],
    CARDS: [Twin("mothership", "mothership card", "easy"), Twin("tracks", "tracks card", "easy")],
}
