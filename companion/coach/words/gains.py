"""What one move achieves, read off its effects."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.coach.words.outlook import rise, robots_built, spaces_dug
from companion.rules import Outcome
from companion.rules.effects import GameOver, RobotsStored, RoomUsed, ShipShot, WorkerChanged
from companion.rules.moves import Use
from companion.rules.wording.words import counted, name_room, name_space


class Gain(NamedTuple):
    """Such as ("shoot", "down 2 ships"). The verb is kept apart so that it can take a tense."""

    verb: str
    rest: str

    @property
    def present(self) -> str:
        ending = "es" if self.verb.endswith("o") else "s"
        return f"{self.verb}{ending} {self.rest}"

    @property
    def infinitive(self) -> str:
        return f"{self.verb} {self.rest}"


def _what_it_opens(dig: Outcome) -> str:
    """Names the best room that the dig uncovers: a research room, or else the largest."""
    rooms = [
        room
        for room in dig.before.board.rooms
        if all(map(dig.after.excavated, room.spaces))
        and not all(map(dig.before.excavated, room.spaces))
    ]
    if not rooms:
        return ""
    room = max(rooms, key=lambda room: ("research" in room.effects, len(room.spaces)))
    size = "large " if len(room.spaces) > 1 else ""
    return f", which opens the {size}{room.name}"


def _what_it_pays_for(gained: int, later: Sequence[Outcome]) -> str:
    """Names the first later use that could not be paid for without that much energy."""
    for outcome in later:
        is_paid_for = isinstance(outcome.move, Use) and rise(outcome, "energy") < 0
        if is_paid_for and outcome.after.energy < gained:
            what = next((used.room.name for used in outcome.of(RoomUsed)), "dig")
            return f", which pays for the {what}"
    return ""


def gains(outcome: Outcome, later: Sequence[Outcome] = ()) -> Iterator[Gain]:
    """Gives what the move achieves, the weightiest first. `later` has the moves that follow it."""
    board = outcome.before.board
    if any(over.status == "won" for over in outcome.of(GameOver)):
        yield Gain("win", "the game")
    elif (spaces := rise(outcome, "research")) > 0:
        yield Gain("advance", f"research by {spaces}")
    if shot := len(list(outcome.of(ShipShot))):
        yield Gain("shoot", f"down {counted(shot, 'ship')}")
    if (spaces := spaces_dug(outcome)) > 0:
        yield Gain("dig", counted(spaces, "space") + _what_it_opens(outcome))
    if (repaired := -rise(outcome, "damage")) > 0:
        yield Gain("undo", f"{repaired} damage")
    for robot in robots_built(outcome):
        yield Gain("build", f"a robot of {robot.value} for {name_space(board, robot.space)}")
    if any(len(stored.new) > len(stored.old) for stored in outcome.of(RobotsStored)):
        yield Gain("build", "a robot")
    for change in outcome.of(WorkerChanged):
        if change.old and change.new and change.new.die != change.old.die:
            room = name_room(board, change.new.space)
            yield Gain("turn", f"the die in the {room} to {change.new.die.value}")
    if (gained := rise(outcome, "energy")) > 0:
        yield Gain("gain", f"{gained} energy{_what_it_pays_for(gained, later)}")
