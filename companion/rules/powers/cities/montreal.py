from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from companion.rules.board import Board, Room
from companion.rules.effects import Effects, Giving, Said
from companion.rules.moves import Use
from companion.rules.power import City, Work
from companion.rules.state import State
from companion.rules.steps.actions import Caption, choose, listed
from companion.rules.steps.rooms_phase import open_room, resolve, with_bonuses
from companion.rules.wording.words import name_square


class Merger(NamedTuple):
    kind: str = ""
    rooms: tuple[Room, ...] = ()  # besides the one that the move names


def _manned(state: State, room: Room) -> bool:
    dice = [worker.space for worker in state.workers if state.excavated(worker.space)]
    dice += [robot.space for robot in state.robots if not robot.exhausted]
    return all(space in dice for space in room.spaces)


def _mergers(state: State, room: Room) -> dict[str, Merger]:
    """The ways to add other rooms to this one, by their spelling in a move.

    A spelling has one space of each room. It names the effect too if the rooms share two.
    """
    found = {listed(()): Merger()}
    if room.effects == ("aa",):
        return found
    manned = [other for other in state.board.rooms if other != room and _manned(state, other)]
    for kind in room.effects:
        alike = [other for other in manned if kind in other.effects]
        for count in range(1, len(alike) + 1):
            for rooms in combinations(alike, count):
                words: list[str] = [other.spaces[0] for other in rooms]
                if listed(words) in found:
                    words.append(kind)
                found[listed(words)] = Merger(kind, rooms)
    return found


def _caption(merger: Merger) -> Caption:
    spaces = [room.spaces[0] for room in merger.rooms]
    others = " and in ".join(map(name_square, spaces))
    return f"add the {merger.kind} effect in {others}" if spaces else "add no other room", spaces


def _by_first_spaces(board: Board, move: Use) -> Use:
    """The move with each added room named by its first space. The player may name any."""
    first = {str(space): room.spaces[0] for space, room in board.room_at.items()}
    choices = dict(move.choices)
    if "with" in choices:
        choices["with"] = listed(first.get(word, word) for word in choices["with"].split(","))
    return replace(move, choices=tuple(choices.items()))


class Montreal(City):
    id, name, chapter = "montreal-merge", "Montreal", 1
    wording = "Two or more effects of one type may be resolved as one, with their values added."
    readings = (
        ("1e", "All costs are paid first, and a value below 0 counts as 0."),
        ("1e", "A room's second effect follows, at its own value."),
        ("1e", "A character's bonus counts for each of the effects that are added."),
    )
    choice = "with"
    revised = 3
    bonus = 0

    def use(self, state: State, move: Use) -> Effects | None:
        room = state.board.room_at.get(move.space)
        return self._use(state, _by_first_spaces(state.board, move), room) if room else None

    def _use(self, state: State, move: Use, room: Room) -> Effects:
        kind, others = yield from choose(move, "with", self.id, _mergers(state, room), _caption)
        works = yield from open_room(state, move, move.space)
        for other in others:
            works += yield from open_room(state, move, other.spaces[0])
        if state.board.revision >= 3:
            works = yield from self._merged(kind, with_bonuses(state, works))
        else:  # the sum got a bonus only once
            works = with_bonuses(state, (yield from self._merged(kind, works)))
        yield from resolve(state, move, works)

    def _merged(self, kind: str, works: list[Work]) -> Giving[list[Work]]:
        """The effects of that kind as one, and then the others."""
        parts = [work for work in works if work.kind == kind]
        if not parts:
            return works
        value = sum(max(work.value, 0) for work in parts) + self.bonus
        spaces = tuple(space for work in parts for space in work.spaces)
        workers = tuple(worker for work in parts for worker in work.workers)
        yield Said(self.id, f"the {kind} effects count as one of {value}")
        others = [work for work in works if work.kind != kind]
        return [Work(kind, value, parts[0].move, spaces, workers), *others]


class DamagedMontreal(Montreal):
    id, bonus = "montreal-merge-damaged", 1
    wording = f"{Montreal.wording} The sum has +1."
