"""How to lay out a game, as JSON."""

import json

from companion.rules import Board, Setup, lay_out, start
from companion.rules.board import CARDS, PARTS
from companion.rules.difficulty import difficulty_steps
from companion.rules.layout import HALVES, all_cities, parts_of, sky_parts
from companion.rules.power import Character, HouseRule, Option, Waiver
from companion.rules.powers import WAIVERS
from companion.rules.wording.words import name_part
from companion.web.play.power_views import powers_in
from companion.web.play.views import Json, board_json


def _parts(setup: Setup) -> list[Json]:
    """The tiles or cards from the top, each with the side that faces up."""
    values, own = parts_of(setup), json.loads(setup.own_tiles or "{}")
    sides, sky = dict(zip(PARTS[setup.edition], setup.sides, strict=True)), sky_parts(setup)
    parts: dict[str, Json] = {part: {"side": side} for part, side in sides.items()}
    if setup.edition != CARDS:
        city, side = all_cities()[setup.city], "damaged" if setup.damaged else "intact"
        for place in setup.advanced:
            parts[PARTS[setup.edition][place - 1]]["advanced"] = True
        parts = {part: parts.get(part, {}) for part in ("mothership", *sky)}
        parts["city"] = {"name": values["city"]["name"], "side": side}
        for half in HALVES:
            parts[f"{half}-base"] = {"name": None if f"{half}-base" in own else city[half]}
    for part in sky:
        parts[part]["rows"] = len(values[part])
    return [{"id": id_, "label": name_part(id_).capitalize()} | p for id_, p in parts.items()]


def option_json(option: Option) -> Json:
    return {
        "name": option.name,
        "label": option.label,
        "values": list(option.values.items()),
        "value": option.likeliest,
    }


def _options(board: Board) -> list[Json]:
    """The options of the powers in play, each with the value that is chosen."""
    chosen = dict(board.setup.options)
    return [
        option_json(power.option) | {"power": power.id, "value": chosen[power.option.name]}
        for power in board.powers
        if power.option
    ]


def layout_json(setup: Setup) -> Json:
    first = start(board := lay_out(setup))
    powers = sorted([*board.powers, *(power for power, _ in board.unwaived)], key=lambda p: p.id)
    team = [power for power in board.powers if isinstance(power, Character)]
    return {
        "parts": _parts(setup),
        "board": board_json(board),
        "start": first.to_json() | powers_in(first),
        "waiting": board.extra_waiting,  # without those that a scenario's own step names
        "reserve": first.reserve,
        "team": [{"name": character.name, "side": character.side} for character in team],
        "options": _options(board),
        "difficulty": difficulty_steps(board),
        "waivable": [
            (power.id, power.name)
            for power in powers
            if not (isinstance(power, Waiver | HouseRule) or power.id in WAIVERS)
        ],
    }
