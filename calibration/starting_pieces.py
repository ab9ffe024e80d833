"""Whether the pieces in one photo stand where the game has them."""

from collections import Counter
from collections.abc import Mapping

import cv2
import numpy as np

from calibration.advice import DIE_WIDTH
from calibration.finding.camera import View
from calibration.finding.rectified import LAB_WEIGHTS, sample, shifts
from vision.dice.detection import UNMISTAKABLE, read_at, read_dice
from vision.dice.lettering import is_lettering
from vision.dice.palette import IN_THE_SET
from vision.geometry import COLUMNS, EDGE_MARGIN, TILE_BORDER, Floats
from vision.observation import COLOURS, SHIP, SHIPS, TRACKS, Position, SeenDie

PLAINLY = 2.5  # the log odds of a piece, or against one, that leave no doubt
LEANING = 1.0  # log odds, from which the piece network leans one way, and colour may settle it
ODD = 2.0  # times as far from the usual colour as any other place
GRAIN = 2.5  # levels by which colours differ through noise and light alone
FEWEST_ALIKE = 4  # places among which one can be the odd one
DIE_HEIGHT = 1.9  # times that of the usual piece, by which a die leans further
NO_PRINT = 0.995  # a die's confidence that a room's picture seldom reaches
ON_SPACE = 0.5  # spaces between a die and the middle of its space, at most
# In log light, by which a piece changes its spot: a faint one, and one that no noise could be.
FAINT_CHANGE, PLAIN_CHANGE = 0.1, 0.3
BEYOND_NOISE = 8  # times the usual spot's change; one on a sharp edge was seen to have six
DARK_LEVEL = 20  # added before a log, so that noise in the blacks counts for little
_MIDDLE = shifts(0.18, 0.06)  # of a space
_AROUND = shifts(1.0, 0.125)  # enough of the table to show the light


def _named(spot: str, position: Position) -> str:
    area, _, place = spot.partition(":")
    if area in TRACKS:
        return f"the {area} marker on {place}"
    if area == "base":
        return f"the excavator on {place}"
    at_top = int(place[1:]) == position.mothership
    return f"a ship on drop point {place[0]}" if at_top else f"a ship on {place}"


def _odd_one(view: View, spots: Mapping[str, Floats]) -> str | None:
    """Of places that are printed alike, the one whose colour is far from all the others'."""
    if len(spots) < FEWEST_ALIKE:
        return None
    tops = view.top_of(np.array(list(spots.values())))
    seen = sample(view.photo, view.to_photo(tops[:, None] + _MIDDLE))
    colours = (cv2.cvtColor(seen, cv2.COLOR_BGR2LAB) * LAB_WEIGHTS).mean(1)
    apart = np.linalg.norm(colours - np.median(colours, 0), axis=1)
    usual = max(np.sort(apart)[-2], GRAIN)
    return list(spots)[int(apart.argmax())] if apart.max() > ODD * usual else None


def shades_at(view: View, spots: Mapping[str, Floats]) -> dict[str, Floats]:
    """The colour where a piece would show on each spot, in proportion to the light around it."""
    shades = {}
    for spot, foot in spots.items():
        middle, around = (
            np.log(sample(view.photo, view.to_photo(view.top_of(foot) + area)).mean(0) + DARK_LEVEL)
            for area in (_MIDDLE, _AROUND)
        )
        shades[spot] = middle - around
    return shades


def changed_spots(one: Mapping[str, Floats], other: Mapping[str, Floats]) -> list[str]:
    """Of the spots that both have, those on which a piece has come or gone."""
    changes = {spot: np.abs(one[spot] - other[spot]).max() for spot in one if spot in other}
    if not changes:
        return []
    least = np.clip(BEYOND_NOISE * np.median(list(changes.values())), FAINT_CHANGE, PLAIN_CHANGE)
    return [spot for spot, change in changes.items() if change > least]


class _Pieces:
    """A piece that is merely not seen may be hard to see, so a doubt takes more than that."""

    def __init__(self, view: View, position: Position, spots: Mapping[str, Floats]) -> None:
        self._view, self._position = view, position
        wanted = [s for s in spots if s in position.pieces or not s.startswith("sky")]
        seen = view.sees(np.array([spots[spot] for spot in wanted]), EDGE_MARGIN)
        self.spots = {spot: spots[spot] for spot, own in zip(wanted, seen, strict=True) if own}
        odds = view.piece_odds(np.array(list(self.spots.values())))
        self._odds = dict(zip(self.spots, odds, strict=True))

    def ship_missing(self, spot: str) -> bool:
        """Whether its place looks bare, when the other ships are plain to see."""
        pieces, odds = self._position.pieces, self._odds
        usual = np.median([odds[own] for own in odds if pieces.get(own) in SHIPS])
        drop_points = {f"sky:{column}{self._position.mothership}" for column in COLUMNS}
        alike = {s: at for s, at in self.spots.items() if s in drop_points and pieces[s] == SHIP}
        # Colour alone will not do, as the mothership's art shows through a clear ship.
        looks_bare = odds[spot] < min(-LEANING, usual - PLAINLY)
        by_colour = looks_bare and _odd_one(self._view, alike) == spot
        return bool(by_colour or odds[spot] < -PLAINLY < PLAINLY < usual)

    def stands_elsewhere(self, spot: str) -> bool:
        """Whether a marker or the excavator is plainly on another place than this."""
        area, odds = spot.partition(":")[0], self._odds
        places = {other: at for other, at in self.spots.items() if other.startswith(area)}
        free = sorted(odds[other] for other in places if other not in self._position.pieces)
        # Where several places look taken, it is their print that does.
        one_is_taken = len(free) > 1 and free[-1] > PLAINLY and free[-1] > free[-2] + PLAINLY
        if odds[spot] < -PLAINLY and one_is_taken:
            return True
        odd = _odd_one(self._view, places) if area in TRACKS else None
        track = list(places)
        if odd is None or odd not in track[1:-1]:  # its ends may be printed unlike the rest
            return False
        if abs(track.index(odd) - track.index(spot)) <= 1:  # a tall marker leans over the next mark
            return bool(odds[odd] > max(PLAINLY, odds[spot] + PLAINLY))
        return bool(odds[odd] > odds[spot] - LEANING)


def _is_on_board(point: Floats) -> bool:
    return bool(-TILE_BORDER < point[0] < len(COLUMNS) - 1 + TILE_BORDER)


def stray_dice(view: View, position: Position, spots: Mapping[str, Floats]) -> dict[str, SeenDie]:
    """The dice that plainly lie on spaces of the base which should be bare, by space."""
    bare = [spot for spot in spots if spot.startswith("base") and spot not in position.pieces]
    feet, dice = np.array([spots[spot] for spot in bare]), {}
    tops = feet + (view.top_of(feet) - feet) * DIE_HEIGHT
    die_px = float(np.median(view.pitch(tops))) * DIE_WIDTH
    for die in read_at(view.photo, view.to_photo(tops), die_px):
        apart = np.linalg.norm(view.to_table((die.x, die.y)) - tops, axis=1)
        is_a_die = die.confidence > NO_PRINT and not is_lettering(view.photo, die)
        if is_a_die and apart.min() < ON_SPACE:
            dice[bare[apart.argmin()].partition(":")[2]] = die
    if not dice:
        return {}
    # Print can pass for a die, which shows when the set would then have too many.
    count = Counter([*position.pieces.values(), *(die.colour for die in dice.values())])
    count.update(
        die.colour
        for die in read_dice(view.photo, die_px)
        if die.confidence > UNMISTAKABLE and not _is_on_board(view.to_table((die.x, die.y)))
    )
    possible = {colour for colour, most in IN_THE_SET.items() if count[colour] <= most}
    return {space: die for space, die in dice.items() if die.colour in possible}


def misplaced_pieces(view: View, position: Position, spots: Mapping[str, Floats]) -> list[str]:
    """What the player should put right. `spots` are sky columns and rows."""
    pieces = _Pieces(view, position, spots)
    doubts = [f"Take the die off {space}." for space in stray_dice(view, position, spots)]
    for spot, part in position.pieces.items():
        if spot in pieces.spots and part not in COLOURS:
            is_wrong = pieces.ship_missing if part in SHIPS else pieces.stands_elsewhere
            if is_wrong(spot):
                doubts.append(f"Put {_named(spot, position)}.")
    return doubts
