"""Observations to events: one search, and what is logged and said of it. See docs/referee.md."""

from companion.events import Answered, Cleared, Entry, Event, Game, MoveChange, Played
from companion.referee import prices, questions
from companion.referee.acts import Act, layout_of, legal
from companion.referee.commit import commit
from companion.referee.proposals import Proposer
from companion.referee.scoring import BESIDE, Rival, Scorer
from companion.referee.search import AFTER_A_GAP, NARROW, WIDE, Search
from companion.referee.speaking import LEAVE_IT, Speaker
from companion.referee.steps import Steps
from companion.referee.story import Step, Story, shared
from companion.referee.throws import Throws
from companion.referee.view import NEVER, View, is_worker
from companion.rules import Move, start
from companion.rules.engine import owed
from companion.rules.moves import Adopt, Place
from vision.observation import DICE, TRACKS, Observation

RETHINK = 0.29  # seconds between thoughts about a table that has not changed
FEW_FAULTS, MANY_FAULTS = 2, 6  # spots: one knocked piece, and a table that is far from the game


def _moves(game: Game) -> list[Move]:
    return [outcome.move for outcome in game.outcomes]


class Referee:
    def __init__(self, markers: bool = True) -> None:
        """Without `markers`, the player leaves the three tracks to the app."""
        self._view = view = View(() if markers else TRACKS)
        self._throws = Throws(view)
        self._scorer = Scorer(view, self._throws)
        self._steps = Steps(view, self._scorer)
        self.search = Search(self._scorer, Proposer(view, self._throws, self._scorer, self._steps))
        self._speaker = Speaker(view, self.search)
        self._entries: int | None = None  # of the game, when it was last seen
        self._searched: object = None  # the evidence of the last search
        self._widened: object = None
        self._thought_at = self._bridged = NEVER
        self._calm = False  # there is nothing to wait for until the table changes

    def provisional_roll(self, game: Game) -> Move | None:
        """The roll that lies on the table. It is recorded once one of its dice is placed."""
        state = game.state
        if not (self.search.rivals and state.phase == "dice" and state.roll_due):
            return None
        story = self.search.logged
        throws = self._throws.for_roll(story)[:-1] if story.state == state else []
        thrown = [t.roll for t in throws if t.price != prices.TOUCHED and t.seen.whole]
        return next((roll for roll in thrown[-1:] if legal(state, roll)), None)

    def observe(self, seen: Observation, game: Game) -> list[Event]:
        """The events that this observation calls for. The caller adds them all to the game."""
        view = self._view
        view.update(seen)
        self._throws.update()
        if self._entries != len(game.entries):
            self._heed(game)
        evidence = view.version, self._throws.version, view.regained_at
        if DICE in view.unread or (game.state.phase == "over" and self._calm):
            return []
        if evidence != self._searched and game.state.phase != "over":
            self.search.run(NARROW)
        elif self._calm or view.time < self._thought_at + RETHINK:
            return []
        else:
            self.search.rescore()
        self._searched, self._thought_at = evidence, view.time
        return self._decide(game)

    def conclude(self, game: Game) -> list[Event]:
        """What is left to say when no more of the table will be seen."""
        if not self.search.rivals:
            return []
        events = list(self._speaker.on_doubts(game, _moves(game), last_call=True))
        self._entries = len(game.entries) + len(events)
        return events

    @property
    def _adrift(self) -> bool:
        """After a gap nothing is logged, and nobody accused, until the table is explained."""
        return self._bridged < self._view.regained_at

    def _decide(self, game: Game) -> list[Event]:
        view, search = self._view, self.search
        scene = view.changed_at, self._throws.version
        odd = search.leader.plain or search.leader.story.refusal
        if odd and self._widened != scene and view.steady >= prices.PLAIN_SLIP:
            search.run(AFTER_A_GAP if self._adrift else WIDE)
            self._widened = scene
        searched, was_adrift, self._calm = self._widened == scene, self._adrift, False
        if self._keeps_track(search.leader, searched):
            events = self._log_and_speak(game, searched, was_adrift)
        else:
            events = list(self._speaker.on_lost_track(game)) if searched else []
        self._entries = len(game.entries) + len(events)
        return events

    def _log_and_speak(self, game: Game, searched: bool, was_adrift: bool) -> list[Event]:
        view, search, speaker, before = self._view, self.search, self._speaker, _moves(game)
        events = [*speaker.back_on_track(game), *commit(search, before, view)]
        for event in events:
            game = game.after(Entry(event, "camera", view.time))
        if any(isinstance(event, MoveChange) for event in events):
            self._logged(game)
        if view.steady >= prices.GLANCE:
            search.forget_refuted()
        said, leader, logged = [*speaker.on_slips(game, searched)], search.leader, _moves(game)
        bridge = list(leader.story.steps[len(before) : len(logged)]) if was_adrift else []
        said += filter(None, [questions.confirmation(bridge)])
        amiss = leader.plain or leader.unexplained or leader.story.refusal or game.rulings
        open_ = speaker.spoken or owed(game.state) or search.close_rivals()
        self._calm = game.state.phase == "over" or not (
            amiss or open_ or leader.story.moves != logged
        )
        return events + (said or [*speaker.on_doubts(game, logged)])

    def _keeps_track(self, leader: Rival, searched: bool) -> bool:
        view = self._view
        odd = [fault.spot for fault in leader.plain if not fault.owing and fault.spot != BESIDE]
        if (
            len(odd) >= MANY_FAULTS
            and not owed(leader.story.state)
            and searched
            and view.quiet >= prices.LEFT_ALONE
        ):
            self._bridged = NEVER
        if self._adrift:
            dice = leader.story.refusal or any(is_worker(view.looks[spot]) for spot in odd)
            unchanged = view.changed_at < view.regained_at
            if unchanged or (
                len(odd) <= FEW_FAULTS and not dice and (searched or not leader.plain)
            ):
                self._bridged = view.time
        return not self._adrift

    def _logged(self, game: Game) -> None:
        """Of two stories that fit alike, the logged one stands. Old rivals that trail go."""
        logged, search = _moves(game), self.search
        self._view.tokens.update(token.spot for token in game.state.tokens)
        search.logged = search.leader.story.until(len(logged))
        placed = [n for n, move in enumerate(logged) if isinstance(move, Place)]
        horizon, stories = placed[-1] if placed else 0, []
        for rival in search.rivals:
            fork, story = shared(logged, rival.story.moves), rival.story
            lead = rival.score - search.leader.score
            if fork == len(logged):
                stories.append(story)
            elif fork >= horizon - 1 or (
                lead < prices.DECISIVE and fork >= self._speaker.asked_until
            ):
                stories.append(story._replace(cost=story.cost + prices.USE / 4))
        search.restart(stories or [search.leader.story])

    def _heed(self, game: Game) -> None:
        """Takes in what the player has tapped since the last observation."""
        view, search, logged = self._view, self.search, _moves(game)
        news = [entry.event for entry in game.entries[self._entries or 0 :]]
        news = news if self._entries is not None else []
        adopted = max(
            (n + 1 for n, move in enumerate(logged) if isinstance(move, Adopt)), default=0
        )
        self._steps.floor = max(game.confirmed, adopted)
        self._entries, self._calm = len(game.entries), False
        self._searched = self._widened = None
        for state in (start(game.board), *(outcome.after for outcome in game.outcomes)):
            view.tokens.update(token.spot for token in state.tokens)
        answers = [event.label for event in news if isinstance(event, Answered)]
        # What an answer leaves open, the rivals that agree with it go on to say.
        settled = min(self._speaker.asked_until, len(logged)) if answers else 0
        settled = max(settled, self._steps.floor)
        changed = any(isinstance(event, MoveChange) for event in news)
        stories = [r.story for r in search.rivals if r.story.moves[:settled] == logged[:settled]]
        if not stories or (changed and not (answers and isinstance(news[-1], Played))):
            stories = [self._story_of(game)]
        search.logged = self._story_of(game)
        search.restart(stories)
        if changed:
            self._speaker.asked_until = self._steps.floor
        if adopted == len(logged) > 0:
            self._bridged = view.time
        for event in news:
            if isinstance(event, Cleared):
                self._speaker.spoken.append(event.ruling)
                view.excuse(event.ruling.spots)
        if LEAVE_IT.label in answers and self._speaker.spoken:
            view.excuse(self._speaker.spoken[-1].spots)
        if changed and not isinstance(news[-1], Played):  # or the camera would log it again
            view.excuse([fault.spot for fault in search.leader.faults])

    def _story_of(self, game: Game) -> Story:
        """The log, with what was seen of as many of its moves as some rival has."""
        logged, view = _moves(game), self._view
        story = Story(layout_of(start(game.board)))
        known = [rival.story for rival in self.search.rivals]
        known += [self.search.logged] if known else []
        if known:
            closest = max(known, key=lambda story: shared(logged, story.moves))
            story = closest.until(shared(logged, closest.moves))
        for outcome in game.outcomes[len(story.steps) :]:
            if not known or isinstance(outcome.move, Adopt):  # only the last move can be owed
                story = story._replace(unmoved=())
            time = view.time if known else NEVER
            story = story.then(Step(Act(outcome), time, time))
        return story
