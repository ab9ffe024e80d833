"""Every power. A class with an `id`, in any file of the folders here, is found by itself."""

import importlib
import pkgutil
from typing import TypeVar

from companion.rules.board import Board
from companion.rules.power import Power, Waiver

P = TypeVar("P", bound=Power)


def _found() -> list[Power]:
    modules = [
        importlib.import_module(module.name)
        for module in pkgutil.walk_packages(__path__, f"{__name__}.")
    ]
    powers = [
        thing()
        for module in modules
        for thing in vars(module).values()
        if isinstance(thing, type) and issubclass(thing, Power) and "id" in vars(thing)
        if thing.__module__ == module.__name__
    ]
    return sorted(powers, key=lambda power: (power.chapter, power.rank))


_ALL = _found()
WAIVERS = {power.id: power for power in _ALL if isinstance(power, Waiver)}
POWERS = {power.id: power for power in _ALL if not isinstance(power, Waiver)}
# Of a part with two sides, these have the first.
VERBS = {power.verb: power for power in reversed(_ALL) if power.verb}
CHOICES = {power.choice: power for power in reversed(_ALL) if power.choice}


def doubted(board: Board, rule: str) -> Power | None:
    """The power in play that has this id, if our reading of it rests on fewer than two sources."""
    return next((power for power in board.powers if power.id == rule and power.grade != "2"), None)


def of_kind(kind: type[P]) -> list[P]:
    return [power for power in _ALL if isinstance(power, kind)]
