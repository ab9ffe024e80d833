"""Noting when a recording does not show the board."""

from vision.observation import Observation
from vision.sources.frames import clock

FEWEST_SPOTS = 20  # of over a hundred
LONG = 3.0  # seconds, in which a move can be made
MOST_NAMED = 10


class Sight:
    def __init__(self) -> None:
        self._spans: list[tuple[float, float]] = []
        self._lost: float | None = None
        self._latest, self._ever = 0.0, False

    def see(self, seen: Observation, playing: bool = True) -> None:
        """Once the game is over, it may be packed away."""
        in_sight, self._latest = len(seen.pieces) >= FEWEST_SPOTS, seen.time
        self._ever |= in_sight
        if playing and not in_sight:
            self._lost = seen.time if self._lost is None else self._lost
        elif self._lost is not None:
            if seen.time - self._lost >= LONG:
                self._spans.append((self._lost, seen.time))
            self._lost = None

    def warnings(self) -> list[tuple[float, str]]:
        """Each with its time."""
        if self._lost is not None and not self._ever:
            return [(0.0, "The board was out of sight for the whole film, so no move was seen.")]
        spans = [(first, f"to {clock(last)}") for first, last in self._spans]
        if self._lost is not None and self._latest - self._lost >= LONG:
            spans.append((self._lost, "to the end"))
        told = [
            (first, f"The board was out of sight from {clock(first)} {last}: moves may be missed.")
            for first, last in spans[:MOST_NAMED]
        ]
        if more := spans[MOST_NAMED:]:
            told.append((more[0][0], f"Later spells with the board out of sight: {len(more)}."))
        return told
