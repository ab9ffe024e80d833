"""The uses of rooms, and the ends of a round, that might explain a story's faults."""

from collections.abc import Iterator
from functools import lru_cache

from companion.referee import prices
from companion.referee.acts import Act, legal, tried
from companion.referee.scoring import BESIDE, Kind, Rival, Scorer
from companion.referee.steps import Steps
from companion.referee.story import Step, Story
from companion.referee.view import ROBOT, View, is_worker
from companion.rules import Illegal
from companion.rules.effects import Chose
from companion.rules.legal import variations
from companion.rules.moves import (
    End,
    Skip,
    Use,
)
from companion.rules.places import Space, Spot
from vision.observation import MOTHERSHIP


@lru_cache(maxsize=256)
def _variations(plain: Act) -> list[Act]:
    return list(map(Act, variations(plain.outcome))) if any(plain.outcome.of(Chose)) else []


class RoomSteps:
    def __init__(self, view: View, scorer: Scorer, steps: Steps) -> None:
        self._view, self._scorer, self._steps = view, scorer, steps

    def propose(self, rival: Rival, odd: set[Spot], strays: list[Spot]) -> Iterator[Story]:
        story, state, view = rival.story, rival.story.state, self._view
        lifted = {fault.spot for fault in rival.faults if fault.kind is Kind.LIFTED}
        faulty, board = odd | lifted, state.board
        robots = [Space(spot.place) for spot in strays if view.looks[spot][0] == ROBOT]
        ending = any(s.area in (MOTHERSHIP, "damage", BESIDE.area) for s in odd) or any(
            is_worker(view.looks[spot]) for spot in strays
        )
        rooms: dict[object, Space] = {}
        manned = [robot.space for robot in state.robots] + [space for space, _ in state.workers]
        for space in manned if faulty else ():
            room = board.room_at.get(space) if state.excavated(space) else None
            rooms.setdefault(room or space, space)
        for space in rooms.values():
            targets = robots if "robot" in board.effects_at(space) else []
            for move in (Use(space), *(Use(space, target) for target in targets)):
                if isinstance(plain := tried(state, move), Illegal):
                    if odd and space.spot in faulty and not move.robot_space:
                        yield from self._steps.refused(story, move, [space.spot], odd)
                    continue
                for act in (plain, *(_variations(plain) if odd else ())):
                    if ending or not act.spots.isdisjoint(faulty):
                        price = prices.HOLLOW_USE if act.hollow else prices.USE
                        yield self._steps.then(
                            story, act, price + prices.CHOICE * (act is not plain)
                        )
        for space, _ in state.workers:
            if space.spot in odd and view.looks[space.spot]:  # another die has taken its place
                yield from self._steps.if_legal(story, Skip(space), prices.USE)
        if ending:
            yield from self._ending(story, lifted)

    def _ending(self, story: Story, lifted: set[Spot]) -> Iterator[Story]:
        view, state, price = self._view, story.state, prices.END
        gone = (s for s, _ in state.workers if s.spot in lifted or not view.in_sight(s.spot))
        uses = [use for space in gone if (use := legal(state, Use(space)))]
        for use in {use.after: use for use in uses if not use.hollow}.values():
            # A player who leaves the tracks to the app taps a skip.
            price += prices.FORGONE * (1 + bool(view.ignored and self._scorer.unwitnessed(use)))
        for spot in sorted(lifted, key=view.since.__getitem__):
            if skip := legal(story.state, Skip(Space(spot.place))):
                late = prices.OWED - min(view.age(spot), 30) / 300
                story = story.then(
                    Step(skip, view.since[spot], view.before[spot], late - 0.2, True)
                )
        yield from self._steps.if_legal(story, End(), price)
