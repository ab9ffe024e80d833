"""Noting when a recording does not show the board."""

from vision.observation import Observation
from vision.sources.frames import clock

LONG = 3.0  # seconds, in which a move can be made
MOST_NAMED = 10


class VisibilityGaps:
    """Finds the spells in which the board was out of sight. `speed` is that of the film."""

    def __init__(self, speed: float = 1.0) -> None:
        self._speed = speed
        self._gaps: list[tuple[float, float]] = []
        self._lost_at: float | None = None
        self._latest, self._ever_seen = 0.0, False

    def see(self, seen: Observation, playing: bool = True) -> None:
        """A gap counts only while `playing`, as a game that is over may be packed away."""
        in_sight, self._latest = seen.shows_board, seen.time
        self._ever_seen |= in_sight
        if playing and not in_sight:
            if self._lost_at is None:
                self._lost_at = seen.time
        elif self._lost_at is not None:
            if seen.time - self._lost_at >= LONG:
                self._gaps.append((self._lost_at, seen.time))
            self._lost_at = None

    def _clock(self, time: float) -> str:
        """The time as a video player shows it."""
        return clock(time / self._speed)

    def warnings(self) -> list[tuple[float, str]]:
        """A time and a sentence for each gap."""
        if self._lost_at is not None and not self._ever_seen:
            return [(0.0, "The board was out of sight for the whole film, so no move was seen.")]
        spells = [(at, f"from {self._clock(at)} to {self._clock(end)}") for at, end in self._gaps]
        if self._lost_at is not None and self._latest - self._lost_at >= LONG:
            spells.append((self._lost_at, f"from {self._clock(self._lost_at)} to the end"))
        told = [
            (time, f"The board was out of sight {spell}: moves may be missed.")
            for time, spell in spells[:MOST_NAMED]
        ]
        if more := spells[MOST_NAMED:]:
            told.append((more[0][0], f"Later spells with the board out of sight: {len(more)}."))
        return told
