"""Learning a player's pieces in play, from the positions of moves that are final.

A move is final only some time after it was made, so the table may be ahead of the position.
"""

from collections.abc import Iterator

from vision.geometry import Floats, cell
from vision.observation import COLOURS, DICE, MOTHERSHIP, SHIPS, Observation, Position
from vision.pieces.appearance import AppearanceModel
from vision.pieces.readings import Pieces, spot_read

SURE, CLEARLY = 0.97, 0.9  # likelihoods: of a look to learn from, and of a piece to count on
LOOKS_BARE, MAY_BE_BARE = 0.35, 0.7  # the likelihoods of a piece, below which a spot is so
SETTLED = 0.6  # seconds for which the table and the game must both have stood still
UNCHALLENGED = 4.0  # seconds with no ruling, after which a miss is taken for the camera's
WORKERS = ("dark", "white")


def _places(position: Position) -> dict[str, str]:
    return {**position.pieces, f"{MOTHERSHIP}:{position.mothership}": MOTHERSHIP}


def _dice_agree(position: Position, seen: Observation) -> bool:
    """Whether the base's spaces in sight hold dice just where the position has them."""
    return all(
        (die is not None) == (position.pieces.get(f"base:{space}") in COLOURS)
        for space, die in seen.dice.items()
    )


def _in_dice_phase(position: Position, seen: Observation) -> bool:
    """Whether the position has workers on the base, and the table has lost none of its dice."""
    placed = [spot for spot, part in position.pieces.items() if part in COLOURS]
    still_there = all(seen.dice.get(spot.partition(":")[2]) for spot in placed)
    return still_there and any(part in WORKERS for part in position.pieces.values())


def _next_to_ship(spot: str, position: Position) -> bool:
    column, row = cell(spot.partition(":")[2])
    ships = (cell(own.partition(":")[2]) for own in position.pieces if own.startswith("sky"))
    return any(abs(column - x) + abs(row - y) <= 1 for x, y in ships)


def _could_stand_on(spot: str, own: str) -> bool:
    """Whether a piece that belongs on its `own` spot may be on the other, not yet moved."""
    (area, _, place), (own_area, _, own_place) = spot.partition(":"), own.partition(":")
    if area == own_area == "sky":  # an arrow takes a ship one column aside
        return abs(cell(place)[0] - cell(own_place)[0]) <= 1
    return area == own_area


class Learner:
    """Checks each piece where the rules have put it, and learns how its old spot looks."""

    def __init__(self, learnt: AppearanceModel, pieces: Pieces) -> None:
        self._learnt, self._pieces = learnt, pieces
        self._position: Position | None = None
        self._since = 0.0
        self._studied: tuple[Position, object] | None = None
        # Spots that the rules have moved a piece to, with the best sight of it there so far.
        self._awaited: dict[str, tuple[str, float | None]] = {}
        self._missed: list[tuple[float, str, float]] = []  # when, the part, and that best sight

    def learn(self, position: Position, seen: Observation, looks: dict[int, Floats]) -> None:
        """`looks` are those of the dice, by identity."""
        if position != self._position:
            self._move_on(position, seen.time)
        if seen.moving or position != self._position:
            self._position, self._since = position, seen.time
        while self._missed and seen.time > self._missed[0][0] + UNCHALLENGED:
            _, part, best = self._missed.pop(0)
            self._add_check(part, best)
        if seen.time < self._since + SETTLED or self._studied == (position, seen.pieces):
            return
        self._studied = position, seen.pieces
        self._check_arrivals(position, seen, looks)
        self._learn_bare(position, seen)
        self._learn_bare_tile(position, seen)

    def doubt(self) -> None:
        """The table is wrong, so a piece that was not seen may not have been there."""
        self._position, self._awaited, self._missed = None, {}, []

    def _move_on(self, position: Position, time: float) -> None:
        before, after = _places(self._position or position), _places(position)
        arrived = {spot: part for spot, part in after.items() if before.get(spot) != part}
        die_placed = any(part in COLOURS for part in arrived.values())
        for spot, (part, best) in list(self._awaited.items()):
            # The player was done with it once the next die was placed.
            if after.get(spot) != part or die_placed:
                del self._awaited[spot]
                if best is not None and after.get(spot) == part:
                    self._missed.append((time, part, best))
        self._awaited |= {spot: (part, None) for spot, part in arrived.items()}

    def _add_check(self, part: str, likelihood: float) -> None:
        part = DICE if part in COLOURS else part
        self._learnt.add_check(part, likelihood)
        if likelihood > SURE:
            self._learnt.proven.add(part)

    def _check_arrivals(
        self, position: Position, seen: Observation, looks: dict[int, Floats]
    ) -> None:
        in_step = _dice_agree(position, seen)
        for spot, (part, best) in list(self._awaited.items()):
            read = spot_read(spot, position.mothership)
            if spot not in seen.pieces or self._pieces.spaces.lacks_bare(read):
                continue
            look = None
            if part not in COLOURS:
                likelihood, reading = seen.pieces[spot], self._pieces.readings.get(read)
                # Which of two launched ships is which, the rules may only have guessed.
                if reading and part in SHIPS and read == spot:
                    look = self._pieces.tint_of(part, reading)
            elif die := seen.dice[spot.partition(":")[2]]:
                likelihood = die.confidence * die.colours[COLOURS.index(part)]
                look = looks[die.identity]
            else:
                likelihood = 0.0
            if likelihood > SURE:
                del self._awaited[spot]
                self._add_check(part, likelihood)
                if look is not None:
                    self._learnt.add_look(part, look.tolist())
            elif in_step or part in COLOURS:  # otherwise a later move may have taken it away
                self._awaited[spot] = part, max(likelihood, best or 0.0)

    def _in_sight(self, spot: str, position: Position, seen: Observation) -> bool:
        """Whether the position's piece on that spot is seen there."""
        area, _, place = spot.partition(":")
        if area == "base" and seen.dice.get(place):
            return True
        unmoved = self._pieces.spaces.lacks_bare(spot_read(spot, position.mothership))
        return seen.pieces.get(spot, 0) >= (0.5 if unmoved else CLEARLY)

    def _free_spots(self, position: Position, seen: Observation) -> Iterator[str]:
        """The spots that must be bare, since each piece that could be on them is seen elsewhere."""
        missing = [spot for spot in position.pieces if not self._in_sight(spot, position, seen)]
        for spot in seen.pieces:
            area, _, place = spot.partition(":")
            if area == MOTHERSHIP or spot in position.pieces:
                continue
            if area == "base" and seen.dice.get(place):
                continue
            if area == "sky" and self._pieces.row != position.mothership:
                continue
            if not any(_could_stand_on(spot, own) for own in missing):
                yield spot

    def _learn_bare(self, position: Position, seen: Observation) -> None:
        """Keeps the first bare picture of each spot that was taken in the photo."""
        # Ships are launched before the rules know of it, but never while workers are on the base.
        working = _in_dice_phase(position, seen)
        for spot in self._free_spots(position, seen):
            read, likelihood = spot_read(spot, position.mothership), seen.pieces[spot]
            if (reading := self._pieces.readings.get(read)) is None:
                continue
            quiet_sky = working and spot.startswith("sky")
            # A ship that should wait on the tile may have been left on a drop point.
            surely_free = quiet_sky and not position.waiting
            doubtful = 1 - SURE < likelihood < CLEARLY
            if self._pieces.spaces.lacks_bare(read):
                if surely_free or likelihood < (MAY_BE_BARE if quiet_sky else LOOKS_BARE):
                    self._learnt.add_bare(read, reading.patch)
                    self._pieces.learn_bare(read, reading)
            elif surely_free and doubtful and not _next_to_ship(spot, position):
                # The light has changed. The next game has its own, so the profile does not keep it.
                self._pieces.learn_bare(read, reading)

    def _learn_bare_tile(self, position: Position, seen: Observation) -> None:
        """The mothership's body is bare when every ship is seen in the sky."""
        if position.waiting or seen.waiting is None or self._pieces.row != position.mothership:
            return
        ships = (spot for spot in position.pieces if spot.startswith("sky"))
        if all(self._in_sight(spot, position, seen) for spot in ships):
            self._pieces.body.learn_bare()
