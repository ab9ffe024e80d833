"""The offer to take the table as it stands, when no story explains it."""

from companion.events import Answer, Question
from companion.referee.view import EMPTY, PIECE, ROBOT, View, is_worker
from companion.rules import State
from companion.rules.board import COLUMNS, Kind
from companion.rules.engine import attempt
from companion.rules.moves import Adopt
from companion.rules.places import Spot
from vision.observation import EXTRA, MOTHERSHIP, SHIP, TRACKS

DECLINE = Answer("No, I will put the table right")
PHASES = {
    "dice": "Adopt it: I am rolling or placing dice",
    "rooms": "Adopt it: I am resolving rooms",
    "mothership": "Adopt it: ships are about to launch",
}
AREAS = {
    "sky": "the ships",
    "base": "the base",
    "mothership": "the mothership",
    "beside": "the dice",
}


def _listed(words: list[str]) -> str:
    return ",".join(sorted(words)) or "none"


def _ships(view: View, state: State) -> dict[str, str]:
    special = {ship.space.spot for ship in state.ships if ship.kind == Kind.SPECIAL}
    seen = [spot for spot in view.taken if spot.sky and spot not in special]
    seen.sort(key=lambda spot: view.extra.get(spot, 0))
    regular = sum(view.extra.get(spot, 0) < 0.5 for spot in seen)
    regular = min(max(regular, len(seen) - state.board.extra_ships), len(COLUMNS))
    waiting = state.board.extra_ships - state.reserve - len(seen[regular:])
    if view.seen.waiting is not None and EXTRA not in view.unread:
        waiting = sum(ship.presence > 0.5 and ship.extra > 0.5 for ship in view.seen.waiting)
    return {
        "ships": _listed([spot.place for spot in seen[:regular]]),
        "extra-ships": _listed([spot.place for spot in seen[regular:]]),
        "extra-waiting": str(max(0, min(waiting, state.board.extra_ships - len(seen[regular:])))),
    }


def _position(view: View, state: State) -> dict[str, str]:
    """As `adopt` would have it. What cannot be read stays as it was."""
    taken, steps = view.taken, state.board.steps
    changes = {spot.area: spot.place for spot in taken if spot.area in (*TRACKS, MOTHERSHIP)}
    if diggers := [s for s, look in taken.items() if look == PIECE and s.space in steps]:
        changes["excavator"] = max(diggers, key=lambda spot: view.weight(spot, EMPTY)).place
    dice = [(look, spot.place) for spot, look in taken.items() if spot in view.dice]
    changes["workers"] = _listed([f"{look}@{at}" for look, at in dice if is_worker(look)])
    changes["robots"] = _listed([f"{look[1]}@{at}" for look, at in dice if look[0] == ROBOT])
    return changes | ({} if SHIP in view.unread else _ships(view, state))


def offer(view: View, state: State, faults: list[Spot]) -> Question:
    """It has an answer for each phase that the table could be in, always in the same order."""
    changes = _position(view, state)
    moved_on = int(changes.get(MOTHERSHIP, 0)) > state.mothership or state.phase == "mothership"
    workers = {(spot, look) for spot, look in view.taken.items() if is_worker(look)}
    # Only in the rooms phase do workers leave the base.
    used = not {(space.spot, str(die)) for space, die in state.workers} <= workers
    resolving = not moved_on and (state.phase == "rooms" or used)
    answers: dict[State, Answer] = {}
    for phase in ("dice", "rooms", "mothership"):
        next_round = moved_on and phase != "mothership" and state.phase != "dice"
        move = Adopt((*changes.items(), ("phase", phase), ("round", str(state.round + next_round))))
        if outcome := attempt(state, move):
            answers.setdefault(outcome.after, Answer(PHASES[outcome.after.phase], moves=(move,)))
    likeliest = "rooms" if resolving else "mothership" if moved_on and not workers else "dice"
    guess = next((n for n, after in enumerate(answers) if after.phase == likeliest), 0)
    areas = ", ".join(sorted({AREAS.get(spot.area, spot.area) for spot in faults}))
    return Question(
        f"The table differs from the game ({areas}), and no one line of play explains it. "
        "Adopt the table as it stands? The gap will be marked as not validated.",
        tuple(faults),
        (*answers.values(), DECLINE),
        guess,
    )
