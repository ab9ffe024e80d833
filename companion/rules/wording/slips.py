"""What is called each rule that a slip can break."""

from companion.rules.board import Board
from companion.rules.moves import Slip

SLIP_NAMES = {
    "add-ships": "ships not brought from the reserve",
    "arrow": "an arrow not followed",
    "city-hit": "a hit on the city not counted",
    "descend": "a wrong descent",
    "die-not-rolled": "a value that was not rolled",
    "dig": "the excavator moved wrongly",
    "dig-distance": "digging too far",
    "energy-room": "energy counted wrongly",
    "fighter-room": "the wrong ships shot down",
    "fill-every-space": "a room used with a space empty",
    "mothership-damage": "the mothership's damage not counted",
    "mothership-descends": "the mothership moved wrongly",
    "mothership-symbol": "a mothership symbol missed",
    "no-free-reroll": "a roll that was not due",
    "one-digger": "a second digging die",
    "one-worker-per-column": "two dice in one column",
    "out-of-place": "a piece out of place",
    "pay-energy": "a cost not paid",
    "place-all-first": "a room used too early",
    "research-room": "research counted wrongly",
    "robot-buried": "a buried robot left on the base",
    "robot-displaced": "a displaced robot left on the base",
    "robot-exhausted": "an exhausted robot used",
    "robot-install": "a robot built wrongly",
    "robot-wear": "a robot not turned down",
    "rooms-only": "a die outside the rooms",
    "setback": "a setback missed",
    "spawn-all": "a ship not launched",
    "spawn-empty-column": "a launch that passed over an empty column",
    "spawn-farthest": "a launch too close to another ship",
    "white-rerolls": "a forgotten reroll",
}


def name_slip(board: Board, rule: str) -> str:
    for power in board.powers:
        if power.id == rule and rule not in SLIP_NAMES:
            return f"{power.name} played wrongly"
    return SLIP_NAMES.get(rule, "a broken rule")


def slip_headline(board: Board, move: Slip) -> str:
    return f"{'Put right' if move.mended else 'Slip'}: {name_slip(board, move.rule)}"
