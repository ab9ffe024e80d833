"""When to make a ruling, clear it or ask, so that nothing is said too soon or twice."""

from collections.abc import Iterator

from companion.events import Answer, Cleared, Event, Game, Question, Ruling, Settled
from companion.referee import adoption, prices, questions
from companion.referee.commit import SURE
from companion.referee.rulings import Slip, slips
from companion.referee.scoring import Rival
from companion.referee.search import Search
from companion.referee.view import NEVER, View
from companion.rules import Move
from companion.rules.engine import owed

RESPITE = 60.0  # seconds before an offer to adopt the table is made again
WILL_MEND, LEAVE_IT = Answer("I will put it right"), Answer("Leave it as it is")


def _same(one: Ruling, other: Ruling) -> bool:
    return not set(one.spots).isdisjoint(other.spots)


def _accuses(rival: Rival, ruling: Ruling | None) -> bool:
    faults = (fault for fault in rival.plain if not ruling or fault.spot in ruling.spots)
    return bool(rival.story.refusal) or any(faults)


class Speaker:
    def __init__(self, view: View, search: Search) -> None:
        self._view, self._search = view, search
        self.asked_until = 0  # the moves before this have been asked about
        self.spoken: list[Ruling] = []  # slips that were overruled or asked about, while they last
        self._doubted = -1, NEVER  # the first move of the latest doubt, and since when
        self._standing: tuple[Question, Ruling | None] | None = None
        self._offered: tuple[float, Question | None] = NEVER, None

    def on_slips(self, game: Game, searched: bool) -> Iterator[Event]:
        """Nobody is accused until the wide search has looked for a legal story."""
        view, search = self._view, self._search
        playing = game.state.phase != "over" and not owed(game.state)
        found = list(slips(search.leader, view)) if playing else []

        def lasts(ruling: Ruling) -> bool:
            settled = view.steady >= prices.PLAIN_SLIP
            return not settled or any(_same(ruling, slip.ruling) for slip in found)

        self.spoken = list(filter(lasts, self.spoken))
        yield from (Cleared(ruling) for ruling in game.rulings if not lasts(ruling))
        if self._standing and self._standing[1] and not lasts(self._standing[1]):
            yield from self.withdraw(game)
        for slip in found if searched else ():
            said = any(_same(slip.ruling, other) for other in (*game.rulings, *self.spoken))
            in_sight = any(view.in_sight(s) or s not in view.looks for s in slip.ruling.spots)
            if slip.ripe and in_sight and not said:
                yield from self._accuse(slip)

    def _accuse(self, slip: Slip) -> Iterator[Event]:
        ruling, _, doubt = slip
        # Rivals may differ on what is wrong. The leader's remedy will do if all find some fault.
        at_rest = self._view.quiet >= prices.LEFT_ALONE
        if self._search.share(lambda rival: _accuses(rival, None if at_rest else ruling)) < SURE:
            if not at_rest:
                return
            doubt = doubt or "The camera is not sure of this: please check."
        if doubt:
            question = Question(f"{ruling.message} {doubt}", ruling.spots, (WILL_MEND, LEAVE_IT))
            self.spoken.append(ruling)
            self._standing = question, ruling
        yield question if doubt else ruling

    def on_doubts(self, game: Game, logged: list[Move], last_call: bool = False) -> Iterator[Event]:
        view, search = self._view, self._search
        if draw := questions.on_draw(game.state):
            yield from [draw] * (not game.question and view.steady >= prices.PLAIN_SLIP)
            return
        close = [search.leader, *search.close_rivals()]
        if game.question and self._standing and not self._standing[1] and len(close) == 1:
            yield from self.withdraw(game)
        amiss = game.rulings or search.leader.plain or search.leader.story.refusal
        free = len(close) > 1 and (last_call or not (game.question or amiss))
        if not (doubt := free and questions.doubt(close, logged, self.asked_until, view)):
            self._doubted = -1, NEVER
            return
        if doubt.first != self._doubted[0]:
            self._doubted = doubt.first, view.time
        due = doubt.blind or view.time >= self._doubted[1] + prices.HIDDEN
        due |= view.quiet >= prices.LEFT_ALONE and not doubt.settling
        if due or last_call or game.state.phase == "over":
            self.asked_until, self._standing = doubt.last, (doubt.question, None)
            yield doubt.question

    def on_lost_track(self, game: Game) -> Iterator[Event]:
        """An offer to adopt the table. It is made again only if the table has changed."""
        view, (offered_at, last) = self._view, self._offered
        if view.quiet < prices.LEFT_ALONE or (
            not game.question and view.time < offered_at + RESPITE
        ):
            return
        faults = sorted({fault.spot for fault in self._search.leader.plain})
        offer = adoption.offer(view, game.state, faults)
        # A table caught halfway through a move may be no position at all.
        if (len(offer.answers) > 1 or not game.question) and (offer != last or not game.question):
            self._offered, self._standing = (view.time, offer), (offer, None)
            yield offer

    def withdraw(self, game: Game) -> Iterator[Event]:
        """The table has answered the question that stands."""
        if self._standing and game.question is self._standing[0] and game.question_id is not None:
            yield Settled(game.question_id, "The table showed it")
        self._standing = None

    def back_on_track(self, game: Game) -> Iterator[Event]:
        if self._standing and self._standing[0] is self._offered[1]:
            yield from self.withdraw(game)
        self._offered = NEVER, None
