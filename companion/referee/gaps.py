"""Finding the way back after the view was blocked: by one story, or by adopting the table."""

from companion.events import Answer, Question
from companion.referee.patience import BLOCKED, LOST
from companion.referee.story import Story
from companion.referee.view import EMPTY, PIECE, View, face
from companion.rules import State
from companion.rules.board import COLUMNS
from companion.rules.engine import attempt
from companion.rules.moves import Adopt, Place, Roll
from companion.rules.places import Spot
from vision.observation import TRACKS

FEWEST_SPOTS = 50  # of about 150: with fewer in sight, the view is blocked
MANY_FAULTS = 6
PATIENCE = 3.0  # seconds for a move that was under way to be finished
RESPITE = 60.0  # seconds before an offer that was declined is made again
DECLINE = Answer("No, I will put the table right")
PHASES = {
    "dice": "Adopt it: I am rolling or placing dice",
    "rooms": "Adopt it: I am resolving rooms",
    "mothership": "Adopt it: ships are about to launch",
}


class Gaps:
    def __init__(self, view: View) -> None:
        self._view = view
        self.since: float | None = None  # when the view came back, if that is not yet explained
        self.standing: set[Spot] = set()  # faults from before the gap, which it need not explain
        self._asked_at = self._declined_at = float("-inf")
        self._in_sight_at = self._fitted_at = float("-inf")

    def watch(self, state: State) -> None:
        view = self._view
        if len(view.seen.pieces) < FEWEST_SPOTS:
            return
        blocked = view.time - self._in_sight_at > BLOCKED
        self._in_sight_at = view.time
        faults = view.plain_faults(state)
        if blocked or self.since is not None or len(faults) < MANY_FAULTS:
            self._fitted_at = view.time
        lost = view.time - self._fitted_at > LOST
        if blocked or lost:
            self.since, self._asked_at = view.time, float("-inf")
        if self.since is None or lost:
            self.standing = set() if lost else faults | (self.standing - view.shows.keys())

    def ask(self, state: State) -> Question | None:
        """An offer to adopt the table, unless one for this very table has been made."""
        view = self._view
        if self.since is None or view.time < max(
            self.since + PATIENCE, self._declined_at + RESPITE
        ):
            return None
        if self._asked_at >= view.changed_at and self._asked_at > self._declined_at:
            return None
        question = offer(view, state)
        # A table caught halfway through a move may be no position at all.
        if len(question.answers) == 1 and (view.quiet < PATIENCE or self._asked_at >= self.since):
            return None
        self._asked_at = view.time
        return question

    def decline(self) -> None:
        if self.since is not None:
            self._declined_at = self._view.time

    def close(self) -> None:
        self.since = None


def confirmation(before: Story, after: Story) -> Question | None:
    """Unseen rolls, and the order of unseen placements, are a guess that the player should see."""
    new = after.told[len(before) :]
    unseen_roll = any(isinstance(played.move, Roll) and played.inferred for played in new)
    if not unseen_roll and sum(isinstance(played.move, Place) for played in new) < 2:
        return None
    moves = ", ".join(str(played.move) for played in new)
    answers = Answer("Yes"), Answer("No, I will enter them", undo=len(new))
    return Question(f"While the view was blocked, did you play: {moves}?", (), answers)


def _adoption(view: View, state: State) -> dict[str, str]:
    """The table as `adopt` would have it. What is out of sight stays as it was."""
    changes = {}
    shown = [spot for spot, what in view.shows.items() if what == PIECE]
    for spot in shown:
        if spot.area in (*TRACKS, "mothership"):
            changes[spot.area] = spot.place
    if diggers := [s.space for s in shown if s.space and s.space in state.board.steps]:
        changes["excavator"] = max(
            diggers, key=lambda space: (space == state.excavator, view.seen.pieces[space.spot])
        )
    ships = sorted((s.place for s in shown if s.sky), key=view.seen.extra_ships.__getitem__)
    regular = sum(view.seen.extra_ships[space] < 0.5 for space in ships)
    regular = min(max(regular, len(ships) - state.board.extra_ships), len(COLUMNS))
    robots = [f"{value}@{space}" for space, value in view.robots().items()]
    lists = {
        "ships": ships[:regular],
        "extra-ships": ships[regular:],
        "workers": [f"{face(die)}@{space}" for space, die in view.workers().items()],
        "robots": robots,
    }
    # Ships on the mothership's body are not read: suppose that none has gone to the reserve.
    extras = state.board.extra_ships - state.reserve
    changes["extra-waiting"] = str(max(0, extras - len(lists["extra-ships"])))
    return changes | {name: ",".join(sorted(words)) or "none" for name, words in lists.items()}


def _likeliest_phases(view: View, state: State, moved_on: bool) -> list[str]:
    workers = {(space, face(die)) for space, die in view.workers().items()}
    if not workers:
        return ["mothership", "dice", "rooms"] if moved_on else ["rooms", "dice"]
    # Only in the rooms phase do workers leave, or does the energy change.
    used = (
        view.shows.get(Spot.on("energy", state.energy)) == EMPTY
        or not set(state.workers) <= workers
    )
    resolving = not moved_on and (state.phase == "rooms" or used)
    return ["rooms", "dice"] if resolving else ["dice", "rooms"]


def offer(view: View, state: State) -> Question:
    """Shows what differs, with an answer for each phase that the table could be in."""
    changes, faults = _adoption(view, state), tuple(sorted(view.plain_faults(state)))
    moved_on = int(changes.get("mothership", 0)) > state.mothership or state.phase == "mothership"
    answers: dict[State, Answer] = {}
    for phase in _likeliest_phases(view, state, moved_on):
        next_round = moved_on and phase != "mothership" and state.phase != "dice"
        move = Adopt((*changes.items(), ("phase", phase), ("round", str(state.round + next_round))))
        if outcome := attempt(state, move):
            answers.setdefault(outcome.after, Answer(PHASES[outcome.after.phase], moves=(move,)))
    names = {"sky": "the ships", "base": "the base", "mothership": "the mothership"}
    areas = ", ".join(sorted({names.get(spot.area, spot.area) for spot in faults}))
    return Question(
        f"The table differs from the game ({areas}), and no one line of play explains it. "
        "Adopt the table as it stands? The gap will be marked as not validated.",
        faults,
        (*answers.values(), DECLINE),
    )
