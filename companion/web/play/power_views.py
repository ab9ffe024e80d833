"""Powers, and the moves that they bring, as JSON. Only a game's own powers are ever sent."""

from companion.campaign.procedure import Step
from companion.rules import Board, Outcome, State
from companion.rules.chance import draws
from companion.rules.effects import Chose
from companion.rules.engine import play
from companion.rules.power import GRADES, Feature, Power, Scenario
from companion.rules.wording.captions import captioned

Json = dict[str, object]


def graded_json(rule: Power | Step) -> Json:
    return {
        "id": rule.id,
        "name": rule.name,
        "wording": rule.wording,
        "grade": rule.grade,
        "evidence": GRADES[rule.grade],
        "readings": [
            {"grade": grade, "evidence": GRADES[grade], "wording": wording}
            for grade, wording in rule.readings
        ],
    }


def power_json(power: Power) -> Json:
    setting = power.setting if isinstance(power, Scenario) else ""
    return graded_json(power) | {"kind": power.kind, "side": power.side, "setting": setting}


def powers_on(board: Board) -> Json:
    """What the powers add to a board's JSON."""
    features = [power for power in board.powers if isinstance(power, Feature)]
    return {
        "powers": [power_json(power) for power in board.powers],
        "symbols": {symbol: name for f in features for symbol, name in f.symbols},
        "skipped_research": board.skipped,
        "lowest_row": board.lowest_row,
    }


def powers_in(state: State) -> Json:
    """What the powers add to a state's JSON."""
    notes = {power.id: power.status(state) for power in state.board.powers}
    return {
        "unrolled": [str(die) for die in state.unrolled],
        "tokens": [token._asdict() for token in state.tokens],
        "spent": state.spent,
        "power_notes": {power: note for power, note in notes.items() if note},
        "loses_at": state.damage_limit,
    }


def caption_json(outcome: Outcome) -> Json:
    text, taps, power = captioned(outcome)
    return {
        "caption": text,
        "taps": [str(tap) for tap in taps],
        "power": power.id if power else None,
        "choices": [
            {"name": c.name, "pick": c.pick, "caption": c.caption, "spots": c.spots}
            for c in outcome.of(Chose)
        ],
    }


def draws_json(state: State) -> list[Json]:
    """Lists the draws that are possible, for a player who draws real tokens."""
    return [{"move": str(move)} | caption_json(play(state, move)) for move in draws(state)]
