from collections.abc import Iterable
from itertools import combinations

from companion.rules.effects import Effects, ShipMoved
from companion.rules.moves import SKY
from companion.rules.places import SkySpace, beside
from companion.rules.power import Character, Upgraded, Words
from companion.rules.state import State
from companion.rules.wording.words import name_sky

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def _next_to(state: State, space: SkySpace, way: str) -> SkySpace | None:
    across, down = WAYS[way]
    column, row = beside(space.column, across), space.row + down
    in_sky = state.mothership <= row <= state.board.lowest_row
    return SkySpace.at(column, row) if column and in_sky else None


class Jang(Character):
    id, name, chapter = "jang-nudge", "Jang Chanwook", 3
    wording = "Move one ship one space up or down, to a free space. Nothing triggers."
    readings = (("1e", "A free drop point will do, but no ship leaves the sky."),)
    example, form, any_order = "jang up a7", f" ({'|'.join(WAYS)})( {SKY}){{1,2}}", True
    ways: tuple[str, ...] = ("up", "down")
    most = 1

    def choices(self, state: State) -> Iterable[Words]:
        spaces = [ship.space for ship in state.ships]
        for count in range(1, self.most + 1):
            for group in combinations(spaces, count):
                staying = set(spaces) - set(group)
                for way in self.ways:
                    targets = [_next_to(state, space, way) for space in group]
                    if all(target and target not in staying for target in targets):
                        yield way, *group

    def caption(self, state: State, way: str, *spaces: SkySpace) -> str:
        return f"Move {way} from {' and from '.join(map(name_sky, spaces))}"

    def act(self, state: State, way: str, *spaces: SkySpace) -> Effects:
        ships = [ship for ship in state.ships if ship.space in spaces]
        for ship in sorted(ships, reverse=way in ("down", "right")):  # the one in front goes first
            if target := _next_to(state, ship.space, way):
                yield ShipMoved(self.id, ship, target)


class UpgradedJang(Upgraded, Jang):
    id, ways, most = "jang-nudge-upgraded", tuple(WAYS), 2
    wording = (
        "Move up to two ships one space in the same direction, up, down, left or right, to free "
        "spaces. Nothing triggers."
    )
