"""Following a film as each game that it could be, where its picture cannot tell them apart."""

from collections.abc import Callable, Sequence
from itertools import product

from companion.events import Entry, Game
from companion.library.following.follower import Follower
from companion.library.importing.tiles import Twin
from companion.referee.referee import Referee
from companion.rules import Setup
from vision.observation import Observation

DECISIVE = 5.0  # the lead in cost that shows which side is up
HOPELESS = 15.0  # a candidate that trails by this much, about three slips, is followed no further
NO_MARKERS = "The markers were never seen to move, so each room is taken as used where it can be."


class Candidates:
    """They take a Follower's place, and `game` is that of the one that fits best."""

    def __init__(self, setup: Setup, twins: Sequence[Twin], begin: Callable[[Setup], Game]) -> None:
        self._twins = twins
        self._turned: dict[Follower, set[Twin]] = {}  # the usual sides come first
        for sides, markers in product(product((False, True), repeat=len(twins)), (True, False)):
            turned = {twin for twin, is_turned in zip(twins, sides, strict=True) if is_turned}
            own = setup
            for twin in turned:
                own = twin.turned(own)
            self._turned[Follower(begin(own), markers)] = turned
        self._leader = next(iter(self._turned))
        self._first_round = self.game.state.round

    @property
    def game(self) -> Game:
        return self._leader.game

    @property
    def referee(self) -> Referee:
        return self._leader.referee

    @property
    def markers(self) -> bool:
        return self._leader.markers

    @property
    def entries(self) -> int:
        """In all the candidates' logs. It goes up whenever any of them may need a photo."""
        return sum(len(follower.game.entries) for follower in self._turned)

    def take(self, moment: Observation | Entry) -> None:
        for follower in self._turned:
            follower.take(moment)
        self._choose()

    def finish(self) -> None:
        for follower in self._turned:
            follower.finish()
        self._choose()

    def _choose(self) -> None:
        followers = list(self._turned)
        if any(follower.referee.saw_a_marker_move for follower in followers):
            followers = [follower for follower in followers if follower.markers]
        # Costs compare only between referees that read the same parts.
        blind = [follower for follower in followers if not follower.markers]
        if not any(follower.game.state.round > self._first_round for follower in blind):
            compared = [follower for follower in followers if follower.markers]
        else:
            compared = blind
        least = min(follower.referee.cost for follower in compared)
        self._leader = next(f for f in compared if f.referee.cost < least + DECISIVE)
        self._turned = {
            follower: self._turned[follower]
            for follower in followers
            if follower not in compared or follower.referee.cost < least + HOPELESS
        }

    def assumptions(self) -> list[str]:
        leader = self._leader
        assumed = [] if leader.markers else [NO_MARKERS]
        close = [
            turned
            for follower, turned in self._turned.items()
            if follower.markers == leader.markers
            and follower.referee.cost < leader.referee.cost + DECISIVE
        ]
        for twin in self._twins:
            if len({twin in turned for turned in close}) > 1:
                assumed.append(
                    f"Was the {twin.default} side of the {twin.name} up? Neither the picture nor "
                    "the play shows it. If it was not, import the film again with its set-up."
                )
        return assumed
