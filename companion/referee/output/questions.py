"""Questions: a rival is too close to the log, a draw cannot be seen, or nothing fits the table."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.events import Answer, Event, Game, Question, Settled
from companion.referee import timing
from companion.referee.decoder import Decoder
from companion.referee.evidence.board import launches_show
from companion.referee.evidence.score import plain_faults
from companion.referee.hypothesis import Hypothesis, Step, common_length
from companion.referee.layout import BESIDE, Site, area_of, differing_sites, spot_of
from companion.referee.output.moves import loggable, logged_moves
from companion.referee.output.rulings import MISREAD, WILL_MEND, faults_of
from companion.referee.output.wording import remedy
from companion.referee.sensing.readings import Reading
from companion.referee.sensing.sensor import Sensor
from companion.referee.transitions.unknown import adoptions
from companion.rules import Move, Outcome, State
from companion.rules.engine import attempt, owed
from companion.rules.moves import Adopt, End, Place, Roll, Skip, Spawn
from companion.rules.wording.narration import headline

MOST_ANSWERS = 6
UNSEEN = {
    "dice": "The camera could not make out what you played next.",
    "rooms": "The camera could not see which rooms you used.",
    "mothership": "The camera could not see where the ships launched.",
}
BY_HAND = "Something else: I will enter it"
DECLINE = Answer("No, I will put the table right")
PHASES = {
    "dice": "Adopt it: I am rolling or placing dice",
    "rooms": "Adopt it: I am resolving rooms",
    "mothership": "Adopt it: ships are about to launch",
}
AREAS = {"sky": "the ships", "base": "the base", "mothership": "the mothership"}


class Doubt(NamedTuple):
    """It concerns the logged moves from `first` up to `last`."""

    first: int
    last: int
    question: Question
    sites: set[Site]  # that would settle it


def _span(steps: list[Step], first: int) -> list[Step]:
    """From that step to the end of what the player was doing."""
    for index, step in enumerate(steps[first:], first + 1):
        if isinstance(step.move, Place | End | Spawn):
            return steps[first:index]
    return steps[first:]


def _label(steps: list[Step]) -> str:
    told = [s.footprint.outcome for s in steps if not isinstance(s.move, Roll | Skip | End)]
    rooms = any(isinstance(step.move, End) for step in steps)
    return "; ".join(map(headline, told)) or ("No other room" if rooms else "Nothing")


def _forks(decoder: Decoder, logged: list[Move]) -> list[tuple[int, Hypothesis]]:
    """The close rivals that lead to another position than the log, each with where it parts."""
    close = [decoder.leader, *decoder.close_rivals()]
    held = next((h for h in close if h.begins_with(logged)), None)
    if held is None or not logged:
        return []
    found = []
    for rival in close:
        fork = common_length(logged, rival.moves)
        if fork == len(logged) or any(faults_of(rival)) or any(p.undoing for p in rival.pending):
            continue
        behind = fork == len(rival.steps)  # it has only yet to make the move
        if not (behind or _come_together(rival.steps[fork:], held.steps[len(logged) - 1 :])):
            found.append((fork, rival))
    return found


def _come_together(one: Sequence[Step], other: Sequence[Step]) -> bool:
    """Whether two lines of play reach the same position, or end with the table and dice alike."""
    reached = {step.footprint.position for step in one}
    if any(step.footprint.position in reached for step in other):
        return True
    mine, theirs = one[-1].footprint, other[-1].footprint
    if mine.after.phase != "dice" or mine.after.spent != theirs.after.spent:
        return False
    return (mine.layout, mine.after.unplaced) == (theirs.layout, theirs.after.unplaced)


def _play_may_tell(doubted: Outcome, now: State, sensor: Sensor) -> bool:
    """The next room may settle a room. A launch shows when the dice bring its ships down."""
    if isinstance(doubted.move, Spawn):
        next_dice = now.phase == "dice" and now.round == doubted.after.round
        return next_dice and launches_show(doubted.before, sensor)
    return doubted.before.phase == now.phase == "rooms"


def find_doubt(decoder: Decoder, game: Game, after: int, last_call: bool) -> Doubt | None:
    """The earliest choice, from move `after` on, in which close rivals differ from the log."""
    logged = logged_moves(game)
    forks = []
    for fork, rival in _forks(decoder, logged):
        can_wait = _play_may_tell(game.outcomes[fork], game.state, decoder.sensor)
        if fork >= after and (last_call or not can_wait):
            forks.append((fork, rival))
    if not forks:
        return None
    held = next(h for h in decoder.hypotheses if h.begins_with(logged))
    first = min(fork for fork, _ in forks)
    guess, undo = _span(list(held.steps[: len(logged)]), first), len(logged) - first
    answers, sites = {_label(guess): Answer(_label(guess))}, set[Site]()
    for fork, rival in forks:
        if fork < first + len(guess) and (span := _span(loggable(rival, logged), first)):
            moves = tuple(step.move for step in span)
            answers.setdefault(_label(span), Answer(_label(span), undo, moves))
            sites |= differing_sites(rival.layout, held.layout)
    if len(answers) == 1:
        return None
    choices = (*list(answers.values())[:MOST_ANSWERS], Answer(BY_HAND, undo))
    spots = tuple(sorted(spot_of(site, held.layout.get(site, "")) for site in sites))
    text = UNSEEN[guess[0].footprint.before.phase]
    return Doubt(first, first + len(guess), Question(text, spots, choices), sites)


def on_draw(state: State) -> Question | None:
    """The number on a token, and whatever else a power asks for that moves no piece."""
    if (due := owed(state)) is None:
        return None
    ways = (attempt(state, move) for move in due[0].moves(state))
    answers = (Answer(headline(way), moves=(way.move,)) for way in ways if way)
    return Question(due[1].prompt, (), tuple(answers))


def on_unseen_play(steps: list[Step], regained_at: float) -> Question | None:
    """After a blocked view, a roll or a round's end that nobody saw is a guess to confirm."""
    placed = any(isinstance(step.move, Place) for step in steps)
    rolls = [step for step in steps if isinstance(step.move, Roll)]
    unseen_roll = any(roll.time > regained_at - timing.STILL for roll in rolls)
    ended = any(isinstance(step.move, End) for step in steps)
    if not (placed and (unseen_roll or ended)):
        return None
    answers = Answer("Yes"), Answer("No, I will enter them", undo=len(steps))
    return Question(f"While the view was blocked, did you play this? {_label(steps)}.", (), answers)


def _offer_to_adopt(decoder: Decoder, logged: list[Move]) -> Question | None:
    """It has an answer for each phase that the table could be in, the leader's first."""
    answers: dict[str, Answer] = {}
    sites: set[Site] = set()
    for hypothesis in decoder.hypotheses:
        kept = common_length(logged, hypothesis.moves)
        for index, step in enumerate(hypothesis.steps[kept:], kept):
            if isinstance(step.move, Adopt):
                label, moves = (
                    PHASES[step.footprint.after.phase],
                    hypothesis.moves[kept : index + 1],
                )
                answers.setdefault(label, Answer(label, len(logged) - kept, tuple(moves)))
                sites = sites or step.footprint.changed
                break
        if not answers:
            return None
    areas = ", ".join(sorted({AREAS.get(area_of(site), area_of(site)) for site in sites}))
    return Question(
        f"The table differs from the game ({areas}), and no one line of play explains it. "
        "Adopt the table as it stands? The gap will be marked as not validated.",
        tuple(sorted(spot_of(site, decoder.leader.layout.get(site, "")) for site in sites)),
        (*answers.values(), DECLINE),
    )


class Asker:
    def __init__(self, decoder: Decoder) -> None:
        self._decoder, self._sensor = decoder, decoder.sensor
        self.asked_until = 0  # the moves before this have been asked about
        self._doubted = -1, timing.NEVER  # the first move of the latest doubt, and since when
        self._open: dict[int, Doubt] = {}  # by entry
        self._offer: tuple[int, Question] | None = None  # to adopt the table, with its entry
        self._puzzling: dict[Reading, int] = {}  # readings that nothing explains, by their question

    @property
    def is_busy(self) -> bool:
        return bool(self._open or self._offer)

    def settle(self, game: Game) -> list[Event]:
        """The questions that the table has since answered."""
        logged, settled = logged_moves(game), list[int]()
        forks = [fork for fork, _ in _forks(self._decoder, logged)] if self._open else []
        agrees = self._decoder.leader.begins_with(logged)
        for entry, doubt in list(self._open.items()):
            if agrees and not any(doubt.first <= fork < doubt.last for fork in forks):
                settled.append(entry)
                del self._open[entry]
        if self._offer and not _offer_to_adopt(self._decoder, logged):
            if self._offer[1] is game.question:
                settled.append(self._offer[0])
            self._offer = None
        faulty = {mismatch.reading for mismatch in self._decoder.leader.mismatches}
        for reading in self._puzzling.keys() - faulty:
            entry = self._puzzling.pop(reading)
            if entry not in self._puzzling.values():
                settled.append(entry)
        return [Settled(entry, "The table showed it") for entry in settled]

    def answered(self, entry: int, label: str) -> None:
        self._open.pop(entry, None)
        if label == MISREAD:
            for reading in [r for r, asked in self._puzzling.items() if asked == entry]:
                del self._puzzling[reading]
                self._sensor.mute(reading)

    def ask(self, game: Game, last_call: bool = False) -> list[Event]:
        sensor, logged = self._sensor, logged_moves(game)
        if draw := on_draw(game.state):
            return [draw] if not game.question and sensor.steady >= timing.SETTLED else []
        if offer := _offer_to_adopt(self._decoder, logged):
            return self._offering(offer, game, last_call)
        if game.rulings or (game.question and not last_call):
            return []
        return self._on_doubt(game, last_call) or self._on_puzzle(game, last_call)

    def _offering(self, offer: Question, game: Game, last_call: bool) -> list[Event]:
        """It is made again only if the table has changed."""
        if not (self._sensor.at_rest or last_call):
            return []
        if self._offer and self._offer[1].answers[0] == offer.answers[0]:
            return []
        replaced = self._offer and self._offer[1] is game.question
        events: list[Event] = []
        if self._offer and replaced:
            events.append(Settled(self._offer[0], "The table changed"))
        self._offer = len(game.entries) + len(events), offer
        return [*events, offer]

    def _on_doubt(self, game: Game, last_call: bool) -> list[Event]:
        sensor = self._sensor
        doubt = None
        if self._decoder.close_rivals():
            doubt = find_doubt(self._decoder, game, self.asked_until, last_call)
        if doubt is None:
            self._doubted = -1, timing.NEVER
            return []
        if doubt.first != self._doubted[0]:
            self._doubted = doubt.first, sensor.time
        readable = [site for site in doubt.sites if sensor.can_read(site)]
        settling = not all(map(sensor.is_visible, readable)) or self._decoder.leader.pending
        due = sensor.time >= self._doubted[1] + timing.PATIENCE or (sensor.at_rest and not settling)
        if due or last_call or (doubt.sites and not readable):
            self.asked_until, self._open[len(game.entries)] = doubt.last, doubt
            return [doubt.question]
        return []

    def _on_puzzle(self, game: Game, last_call: bool) -> list[Event]:
        """A piece has long been plain to see where no move and no slip would have put it."""
        sensor, leader = self._sensor, self._decoder.leader
        if not (sensor.at_rest and game.outcomes) or not leader.begins_with(logged_moves(game)):
            return []
        readings = [
            mismatch.reading
            for mismatch in plain_faults(leader)
            if area_of(mismatch.reading.site) != BESIDE and mismatch.reading not in self._puzzling
            if mismatch.is_sure and sensor.time - mismatch.reading.since >= timing.PATIENCE
        ]
        if not readings or game.state.phase == "over":
            return []
        self._puzzling |= dict.fromkeys(readings, len(game.entries))
        advice, _ = remedy(leader.state, sensor.labels, {reading.site for reading in readings})
        answers = [Answer(MISREAD), Answer(WILL_MEND)]
        for footprint in adoptions(game.state, sensor)[:1]:
            answers.append(Answer("My table is right", moves=(footprint.move,)))
        text = (
            f"The table does not look as the game has it. {' '.join(advice)} Is the camera right?"
        )
        spots = tuple(spot_of(reading.site, reading.label) for reading in readings)
        return [Question(text, spots, tuple(answers))]
