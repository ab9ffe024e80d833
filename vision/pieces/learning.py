"""Learning a player's pieces: from the profile's photo, then from what the rules make certain."""

import numpy as np

from vision import nets
from vision.dice.detection import read_at, read_dice
from vision.dice.palette import IN_THE_SET, Palette, look_of, sort_out
from vision.geometry import Floats, Grid, Image
from vision.observation import (
    COLOURS,
    DICE,
    MOTHERSHIP,
    SHIPS,
    TRACKS,
    Observation,
    Position,
    SeenDie,
)
from vision.pieces import patches
from vision.pieces.appearance import Learnt
from vision.pieces.readings import Pieces, spot_read

SURE, CLEARLY = 0.97, 0.9  # likelihoods: of a look to learn from, and of a piece to count on
USUALLY_VISIBLE = 2.5  # log odds, before looking, that a piece which is known to be there shows
PLASTIC = (*SHIPS, *TRACKS)
SETTLED = 0.6  # seconds for which the table and the game must both have stood still
UNCHALLENGED = 4.0  # seconds with no ruling, after which a miss is taken for the camera's


def _first_dice(
    photo: Image, grid: Grid, position: Position, die_px: float, learnt: Learnt
) -> None:
    beside = read_dice(grid.without_board(photo), die_px)
    dice, known = list[SeenDie](), {}
    for spot, colour in position.pieces.items():
        top = grid.spots[spot] + grid.lift(grid.spots[spot], die_px * 0.8)
        for die in read_at(photo, top[None], die_px) if colour in COLOURS else ():
            known[len(dice)] = colour
            dice.append(die)
    dice += sorted((die for die in beside if die.presence > 0.8), key=lambda die: -die.presence)
    if not (dice := dice[: sum(IN_THE_SET.values())]):
        return
    looks = np.array([look_of(photo, die, np.ones(3)) for die in dice])
    colours = sort_out(looks, known)
    for look, colour in zip(looks, colours, strict=True):
        if colour in IN_THE_SET:
            learnt.add_look(colour, look.tolist())
    told = Palette(learnt).colours(looks, np.zeros(len(dice), bool))
    sureness = [
        d.confidence * p[COLOURS.index(c)] for d, p, c in zip(dice, told, colours, strict=True)
    ]
    learnt.add_check(DICE, float(np.mean(sureness)))


def first_lesson(photo: Image, grid: Grid, position: Position, die_px: float) -> Learnt:
    """Each part's first check is whether it stands out from the print in the photo."""
    learnt = Learnt()
    _first_dice(photo, grid, position, die_px, learnt)
    pieces = Pieces(photo, grid, position, learnt)
    spots = list(pieces.spaces.in_photo)
    seen = patches.judge(list(pieces.spaces.in_photo.values()))
    placed = [
        (spots.index(spot_read(spot, position.mothership)), part)
        for spot, part in position.pieces.items()
        if part not in COLOURS
    ]
    # Ships and markers are of one plastic: if together they do not show, none is assumed to.
    together = sum(seen.taken[index] for index, part in placed if part in PLASTIC)
    plastic_shows = np.clip(USUALLY_VISIBLE + together, -USUALLY_VISIBLE, USUALLY_VISIBLE)
    likelihoods: dict[str, list[float]] = {}
    for index, part in placed:
        prior = plastic_shows if part in PLASTIC else USUALLY_VISIBLE
        likelihood = float(nets.sigmoid(seen.taken[index] + prior))
        likelihoods.setdefault(part, []).append(likelihood)
        if part in SHIPS and likelihood > 0.5:
            learnt.add_look(part, seen.tint[index].tolist())
    for part, own in likelihoods.items():
        learnt.add_check(part, float(np.mean(own)))
    learnt.add_check(MOTHERSHIP, pieces.mothership.rehearse())
    return learnt


def _places(position: Position) -> dict[str, str]:
    return {**position.pieces, f"{MOTHERSHIP}:{position.mothership}": MOTHERSHIP}


class Learner:
    """A piece's move is certain once the piece is clearly seen where the rules have put it."""

    def __init__(self, learnt: Learnt, pieces: Pieces) -> None:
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
            self._note(*self._missed.pop(0)[1:])
        if seen.time >= self._since + SETTLED and self._studied != (position, seen.pieces):
            self._studied = position, seen.pieces
            self._check(position, seen, looks)
            self._learn_bare(position, seen)

    def doubt(self) -> None:
        """The table is wrong, so a piece that was not seen may not have been there."""
        self._position, self._awaited, self._missed = None, {}, []

    def _move_on(self, position: Position, time: float) -> None:
        before, after = _places(self._position or position), _places(position)
        arrived = {spot: part for spot, part in after.items() if before.get(spot) != part}
        for spot, (part, best) in list(self._awaited.items()):
            # The player was done with it once the next die was placed.
            if after.get(spot) != part or set(arrived.values()) & set(COLOURS):
                del self._awaited[spot]
                if best is not None and after.get(spot) == part:
                    self._missed.append((time, part, best))
        self._awaited |= {spot: (part, None) for spot, part in arrived.items()}

    def _note(self, part: str, likelihood: float) -> None:
        part = DICE if part in COLOURS else part
        self._learnt.add_check(part, likelihood)
        self._learnt.proven |= {part} if likelihood > SURE else set()

    def _check(self, position: Position, seen: Observation, looks: dict[int, Floats]) -> None:
        for spot, (part, best) in list(self._awaited.items()):
            read = spot_read(spot, position.mothership)
            if spot not in seen.pieces or self._pieces.spaces.lacks_bare(read):
                continue
            if part in COLOURS:
                die = seen.dice[spot.partition(":")[2]]
                likelihood = die.confidence * die.colours[COLOURS.index(part)] if die else 0.0
                look = looks[die.identity] if die else None
            else:
                likelihood, reading = seen.pieces[spot], self._pieces.readings.get(read)
                # Which of two launched ships is which, the rules may only have guessed.
                look = reading.tint if reading and part in SHIPS and read == spot else None
            self._awaited[spot] = part, max(likelihood, best or 0.0)
            if likelihood > SURE:
                del self._awaited[spot]
                self._note(part, likelihood)
                if look is not None:
                    self._learnt.add_look(part, look.tolist())

    def _learn_bare(self, position: Position, seen: Observation) -> None:
        """When all the pieces of an area are in clear sight, its other spots are bare."""
        pieces, dice = self._pieces, {f"base:{space}" for space, die in seen.dice.items() if die}
        taken = {spot_read(spot, position.mothership) for spot in position.pieces}
        # Ships are launched before the rules know of it, but never while workers are placed.
        launching = not {"dark", "white"} & set(position.pieces.values())
        for area in ("sky", "base", *TRACKS):
            own = [spot for spot in position.pieces if spot.startswith(area)]
            if not all(seen.pieces.get(s, 0) > CLEARLY or s in dice for s in own):
                continue
            if area == "sky" and not position.waiting and seen.waiting is not None:
                pieces.body.learn_bare()
            most = 1 - CLEARLY if area != "sky" or launching else CLEARLY
            for spot, likelihood in seen.pieces.items():
                read = spot_read(spot, position.mothership)
                if spot.startswith(area) and read not in taken and pieces.spaces.lacks_bare(read):
                    reading = pieces.readings[read]
                    if reading and likelihood < most and spot not in dice:
                        self._learnt.add_bare(read, reading.patch)
                        pieces.learn_bare(read, reading)
