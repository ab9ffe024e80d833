"""The workers that lie beside the board."""

from dataclasses import dataclass

from companion.referee.layout import BESIDE
from companion.referee.sensing.readings import Reading, log_odds, worker_face
from companion.rules.moves import Die
from vision.observation import Observation, SeenDie

AT_REST = 0.08  # seconds: a tumbling die is never seen twice alike
SLOW_FRAMES = 0.3  # seconds between frames, from which there is no waiting for a second look
MID_ROUND = 3  # workers on the base
REMEMBERED = 60  # dice that have gone
LIKELY_A_DIE, SURELY_A_DIE = 0.6, 0.97


@dataclass(eq=False, slots=True)
class LooseDie:
    """It lasts for as long as the die keeps its place, its angle and its value."""

    seen: SeenDie
    reading: Reading
    put_down: bool  # it came, or lay on, while workers stood on the base, so it begins no round

    @property
    def identity(self) -> int:
        return self.seen.identity

    @property
    def face(self) -> Die:
        return worker_face(self.seen)


def _is_worker(die: SeenDie) -> bool:
    least = SURELY_A_DIE if die.as_at_setup else LIKELY_A_DIE
    return die.presence > least and die.colour in ("white", "dark")


class LooseDice:
    def __init__(self) -> None:
        self.lying: list[LooseDie] = []  # at rest, with those that a hand hides
        self.visible: list[LooseDie] = []
        self.known: dict[int, LooseDie] = {}  # by identity, with the latest that have gone
        self._muted: set[int] = set()
        self._beside: tuple[SeenDie, ...] | None = None
        self._settling = False

    def update(self, seen: Observation, elapsed: float, workers_on_base: int) -> bool:
        """True if anything has changed."""
        if workers_on_base >= MID_ROUND:
            for lying in self.lying:
                lying.put_down = True
        if seen.beside == self._beside and not self._settling:
            return False
        first_look, self._beside = self._beside is None, seen.beside
        self.lying, self._settling = [], False
        for die in filter(_is_worker, seen.beside):
            if die.identity not in self.known:
                reading = Reading(f"{BESIDE}:{die.identity}", "", seen.time)
                put_down = first_look or workers_on_base > 0 or die.as_at_setup
                self.known[die.identity] = LooseDie(die, reading, put_down)
            loose = self.known[die.identity]
            loose.seen, loose.reading.label = die, str(worker_face(die))
            loose.reading.odds = min(log_odds(die.presence), log_odds(sum(die.colours[:2])))
            if seen.time < loose.reading.since + AT_REST and elapsed < SLOW_FRAMES:
                self._settling = True
            elif die.identity not in self._muted:
                self.lying.append(loose)
        self.visible = [die for die in self.lying if not die.seen.hidden]
        for loose in self.known.values():
            loose.reading.visible = loose in self.visible
        self._forget_the_oldest()
        return True

    def _forget_the_oldest(self) -> None:
        if len(self.known) > 2 * REMEMBERED:
            kept = [*list(self.known.values())[-REMEMBERED:], *self.lying]
            self.known = {die.identity: die for die in kept}

    def mute(self, reading: Reading) -> None:
        self._muted.update(die.identity for die in self.lying if die.reading is reading)
        self._settling = True

    def unmute(self) -> None:
        self._muted.clear()
        self._settling = True
