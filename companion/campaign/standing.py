"""Where a campaign stands. It follows from the story and the results, and is never stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from companion.campaign.story import Result, Story
from companion.campaign.turns import Fought, Turn, fates, next_turn

VOID = ("abandoned", "deleted")  # such a mission counts as never played


@dataclass(frozen=True)
class Standing:
    """Missions are given by their index in the story."""

    story: Story
    results: tuple[Result, ...]
    counted: dict[int, Fought]  # in the campaign's order
    status: Literal["playing", "won", "lost"]
    turn: Turn | None = None  # none once the campaign is over
    unfinished: int | None = None  # the mission that has begun in that turn

    @cached_property
    def fought(self) -> list[Fought]:
        return list(self.counted.values())

    @property
    def score(self) -> int:
        return sum(fought.points for fought in self.fought)

    @cached_property
    def cities(self) -> dict[str, str]:
        return fates(self.story, self.fought)

    @cached_property
    def characters(self) -> list[str]:
        """Those met in the battles that are behind the player."""
        past = [m for m, _ in self.fought if not self.turn or m.stage < self.turn.stage]
        return list(dict.fromkeys(m.taken.character for m in past if m.taken))

    @cached_property
    def set_aside(self) -> list[int]:
        """Missions for which the campaign has no place, since an earlier result changed."""
        placed = {*self.counted, self.unfinished}
        return [
            i for i, result in enumerate(self.results) if i not in placed and result not in VOID
        ]

    def supposing(self, index: int, result: Result) -> "Standing":
        return stand(self.story, [*self.results[:index], result, *self.results[index + 1 :]])


def stand(story: Story, results: Sequence[Result]) -> Standing:
    """Walks the campaign from its start, filling each turn with the newest mission that fits it.

    One that is finished goes before any that is not. `results` has an entry for each mission.
    """
    results = tuple(results)
    newest_first = [i for i in reversed(range(len(results))) if results[i] not in VOID]
    newest_first.sort(key=lambda i: results[i] == "playing")
    counted: dict[int, Fought] = {}
    while isinstance(turn := next_turn(story, list(counted.values())), Turn):
        index = next((i for i in newest_first if turn.fits(story.missions[i])), None)
        if index is None or results[index] == "playing":
            return Standing(story, results, counted, "playing", turn, index)
        counted[index] = Fought(story.missions[index], results[index] == "won")
    return Standing(story, results, counted, turn)
