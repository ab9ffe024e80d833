"""What the profile's photo teaches of a player's pieces, as its position is known."""

import numpy as np

from vision import nets
from vision.dice.detection import read_at, read_dice
from vision.dice.palette import IN_THE_SET, Palette, look_of, sort_out
from vision.geometry import Grid, Image
from vision.observation import COLOURS, DICE, MOTHERSHIP, SHIPS, TRACKS, Position, SeenDie
from vision.pieces import patches
from vision.pieces.appearance import AppearanceModel
from vision.pieces.readings import Pieces, spot_read

USUALLY_VISIBLE = 2.5  # log odds, before looking, that a piece which is known to be there shows
PLASTIC = (*SHIPS, *TRACKS)
LIKELY_DIE = 0.8  # the presence from which on a thing beside the board is learnt from as a die
DIE_HEIGHT = 0.8  # of its top face, in widths, as it seems from above


def _learn_dice(
    photo: Image, grid: Grid, position: Position, die_px: float, learnt: AppearanceModel
) -> None:
    dice, known = list[SeenDie](), {}
    for spot, part in position.pieces.items():
        if part in COLOURS:
            top = grid.spots[spot] + grid.lift(grid.spots[spot], die_px * DIE_HEIGHT)
            for die in read_at(photo, top[None], die_px):
                known[len(dice)] = part
                dice.append(die)
    beside = read_dice(grid.without_board(photo), die_px)
    dice += sorted((d for d in beside if d.presence > LIKELY_DIE), key=lambda die: -die.presence)
    if not (dice := dice[: sum(IN_THE_SET.values())]):
        return
    looks = np.array([look_of(photo, die, np.ones(3)) for die in dice])
    colours = sort_out(looks, known)
    for look, colour in zip(looks, colours, strict=True):
        if colour in IN_THE_SET:
            learnt.add_look(colour, look.tolist())
    told = Palette(learnt).colours(looks, np.zeros(len(dice), bool))
    sureness = [
        die.confidence * likelihoods[COLOURS.index(colour)]
        for die, likelihoods, colour in zip(dice, told, colours, strict=True)
    ]
    learnt.add_check(DICE, float(np.mean(sureness)))


def _learn_pieces(parts: list[str], pictures: list[Image], learnt: AppearanceModel) -> None:
    """Each of those parts is checked by whether it stands out from the print in its picture."""
    seen = patches.judge(pictures)
    # Ships and markers are of one plastic: if together they do not show, none is assumed to.
    together = seen.taken[np.isin(parts, PLASTIC)].sum()
    plastic_shows = np.clip(USUALLY_VISIBLE + together, -USUALLY_VISIBLE, USUALLY_VISIBLE)
    likelihoods: dict[str, list[float]] = {}
    for part, odds, tints in zip(parts, seen.taken, seen.tints, strict=True):
        prior = plastic_shows if part in PLASTIC else USUALLY_VISIBLE
        likelihood = float(nets.sigmoid(odds + prior))
        likelihoods.setdefault(part, []).append(likelihood)
        if part in SHIPS and likelihood > 0.5 and odds > patches.POSSIBLE:
            learnt.add_look(part, tints[0].tolist())
    for part, own in likelihoods.items():
        learnt.add_check(part, float(np.mean(own)))


def first_lesson(photo: Image, grid: Grid, position: Position, die_px: float) -> AppearanceModel:
    """The looks and the first check of each part that is in the photo."""
    learnt = AppearanceModel()
    _learn_dice(photo, grid, position, die_px, learnt)
    pieces = Pieces(photo, grid, position, learnt)
    placed = {
        spot_read(spot, position.mothership): part
        for spot, part in position.pieces.items()
        if part not in COLOURS and spot not in grid.out_of_view
    }
    if placed:
        pictures = [pieces.spaces.in_photo[spot] for spot in placed]
        _learn_pieces(list(placed.values()), pictures, learnt)
    if f"sky:c{position.mothership}" not in grid.out_of_view:
        learnt.add_check(MOTHERSHIP, pieces.mothership.rehearse())
    return learnt
