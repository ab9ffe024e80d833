"""Where a campaign stands. It follows from the missions and results, and is never stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from companion.campaign.campaign import Campaign, Mission, Result
from companion.campaign.legality import fault
from companion.campaign.turns import Fought, Turn, fates, next_turn

VOID = ("abandoned", "deleted")  # such a mission counts as never played


@dataclass(frozen=True)
class Standing:
    """A campaign's score, cities and next turn. A mission is named by its index."""

    campaign: Campaign
    game_results: tuple[Result, ...]  # for each mission; "deleted" if it has no game
    counted: dict[int, Fought]  # in the campaign's order
    status: Literal["playing", "won", "lost"]
    turn: Turn | None = None  # none once the campaign is over
    unfinished: int | None = None  # the mission that has begun in that turn

    @cached_property
    def results(self) -> list[Result]:
        return _results(self.campaign, self.game_results)

    @cached_property
    def fought(self) -> list[Fought]:
        return list(self.counted.values())

    @property
    def score(self) -> int:
        return sum(fought.points for fought in self.fought)

    @cached_property
    def cities(self) -> dict[str, str]:
        return fates(self.campaign, self.fought)

    @cached_property
    def characters(self) -> list[str]:
        """The characters met in the battles that are behind the player."""
        past = [m for m, _ in self.fought if not self.turn or m.stage < self.turn.stage]
        return list(dict.fromkeys(m.taken.character for m in past if m.taken))

    @cached_property
    def set_aside(self) -> list[int]:
        """The missions that no longer fit the campaign, because an earlier one was changed."""
        placed = {*self.counted, self.unfinished}
        return [
            i for i, result in enumerate(self.results) if i not in placed and result not in VOID
        ]

    def before(self, mission: Mission) -> "Standing | None":
        """How the campaign stood when that mission's turn came, if it gets there."""
        earlier = {i: one for i, one in self.counted.items() if one.mission.place < mission.place}
        turn = next_turn(self.campaign, list(earlier.values()))
        if not isinstance(turn, Turn) or turn.place != mission.place:
            return None
        return Standing(self.campaign, self.game_results, earlier, "playing", turn)

    def fault_of(self, mission: Mission) -> str | None:
        """The rule that the mission breaks in its turn, if the campaign gets there."""
        then = self.before(mission)
        if then is None or then.turn is None:
            return None
        return fault(self.campaign, then.fought, then.turn, mission)

    def with_campaign(self, campaign: Campaign) -> "Standing":
        """The standing once missions have been changed, or entered without a game."""
        added: list[Result] = ["deleted"] * (len(campaign.missions) - len(self.game_results))
        return stand(campaign, [*self.game_results, *added])

    def with_game_result(self, index: int, result: Result) -> "Standing":
        """The standing if that mission's game had that result."""
        results = list(self.game_results)
        results[index] = result
        return stand(self.campaign, results)


def _results(campaign: Campaign, game_results: Sequence[Result]) -> list[Result]:
    return [m.told or result for m, result in zip(campaign.missions, game_results, strict=True)]


def stand(campaign: Campaign, game_results: Sequence[Result]) -> Standing:
    """Walks the campaign from its start, filling each turn with the newest mission that is legal.

    A finished mission is preferred to an unfinished one. `game_results` has one for each mission.
    """
    game_results, results = tuple(game_results), _results(campaign, game_results)
    candidates = [i for i in reversed(range(len(results))) if results[i] not in VOID]
    candidates.sort(key=lambda i: results[i] == "playing")
    counted: dict[int, Fought] = {}
    while True:
        fought = list(counted.values())
        turn = next_turn(campaign, fought)
        if not isinstance(turn, Turn):
            return Standing(campaign, game_results, counted, status=turn)
        in_place = [i for i in candidates if campaign.missions[i].place == turn.place]
        legal = [i for i in in_place if not fault(campaign, fought, turn, campaign.missions[i])]
        index = legal[0] if legal else None
        if index is None or results[index] == "playing":
            return Standing(campaign, game_results, counted, "playing", turn, unfinished=index)
        counted[index] = Fought(campaign.missions[index], results[index] == "won")
