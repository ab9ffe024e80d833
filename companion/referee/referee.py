"""Which short sequence of legal moves best explains the table, and when to say so."""

from collections.abc import Iterator
from dataclasses import replace

from companion.events import (
    Answer,
    Answered,
    Cleared,
    Corrected,
    Event,
    Game,
    Question,
    Removed,
    Reverted,
    Ruling,
    Undone,
)
from companion.referee import gaps, launches, revisions
from companion.referee.debts import Debts
from companion.referee.patience import (
    DOUBTFUL_DIE,
    LEFT_ALONE,
    REVISE,
    SETTLE,
    TAKE_BACK,
    WRONG_DIE,
)
from companion.referee.placements import Placements, Source
from companion.referee.rooms_referee import RoomsReferee, used_too_early
from companion.referee.story import Story
from companion.referee.throws import Throws, colours
from companion.referee.view import BESIDE, EMPTY, PIECE, SURE, View, face, likelihood_of
from companion.rules import Move
from companion.rules.effects import RobotChanged
from companion.rules.errors import Illegal
from companion.rules.legal import power_outcomes
from companion.rules.moves import Adopt, Die, Dismiss, Invoke, Place, Roll
from companion.rules.places import Space
from companion.rules.state import WORKERS
from vision.observation import TRACKS, Observation, SeenDie

RETHINK = 0.2  # seconds between thoughts about a table that has not changed


class Referee:
    def __init__(self, markers: bool = True) -> None:
        """Without `markers`, the player leaves the three tracks to the app."""
        self._view = view = View()
        view.ignored_areas = () if markers else TRACKS
        self._throws, self._debts, self._gaps = Throws(), Debts(view), gaps.Gaps(view)
        self._placements = Placements(view, self._throws)
        self._rooms = RoomsReferee(view, self._debts)
        self._lying: dict[Space, Die] = {}  # recorded workers that have not been seen to leave
        self._entries: int | None = None  # of the game, when it was last seen
        self._thought = (-1, 0.0)  # the view's version and the time, when it was last weighed
        self._breaches: list[tuple[Ruling, bool]] = []  # each with whether it is ripe to be made
        self._overruled: list[Ruling] = []

    def provisional_roll(self, game: Game) -> Move | None:
        """The roll that lies on the table. It is recorded once one of its dice is placed."""
        due = game.state.phase == "dice" and game.state.roll_due
        telling = self._placements.provisional(Story.of(game)) if due else None
        return telling.story.outcomes[-1].move if telling else None

    def observe(self, seen: Observation, game: Game) -> list[Event]:
        """The events that this observation calls for. The caller adds them all to the game."""
        view = self._view
        view.update(seen)
        self._throws.see(seen, game.state)
        heeded = self._heed_player(game)
        if not (
            heeded or view.version != self._thought[0] or seen.time >= self._thought[1] + RETHINK
        ):
            return []
        self._thought = view.version, seen.time
        self._lying = {
            space: die
            for space, die in self._lying.items()
            if space not in seen.dice
            or ((now := seen.dice[space]) and likelihood_of(now, die) > 0.01)
        }
        self._gaps.watch(game.state)
        story, self._breaches = Story.of(game), []
        story = self._follow(story) if self._gaps.since is None else self._bridge(story)
        self._lying |= {space: die for space, die in story.state.workers if seen.dice.get(space)}
        self._debts.note(story)
        events = [*story.events_since(game)]
        if self._gaps.since is None:
            events += self._judge(game, story)
        self._entries = len(game.entries) + len(events)
        return events

    def _heed_player(self, game: Game) -> bool:
        """Takes in what the player has tapped since the last observation."""
        if self._entries == len(game.entries):
            return False
        entries = () if self._entries is None else game.entries[self._entries :]
        self._entries, story, view = len(game.entries), Story.of(game), self._view
        for entry in entries:
            match entry.event:
                case Cleared(ruling):
                    self._overruled.append(ruling)
                    view.excuse(ruling.spots)
                case (
                    Undone() | Corrected() | Removed() | Reverted()
                ):  # or the camera would record it again
                    view.excuse(view.faults(game.state))
                case Answered(gaps.DECLINE.label):
                    self._gaps.decline()
        index, sources = story.last(Roll, Adopt), self._placements.sources
        if index >= 0 and index not in sources:
            throws = self._throws.all
            # Dice that lie ready for a roll that is due are not the last roll's.
            ready = story.state.roll_due and (not story.state.workers or not entries)
            self._placements.sources = {
                **sources,
                index: Source(None if ready or not throws else throws[-1]),
            }
        if story.last(Adopt) == len(story) - 1 >= 0:
            self._throws.restart()
            self._debts.write_off(story)
        return True

    def _follow(self, story: Story) -> Story:
        for _ in range(4):  # one reach can hold the moves of several phases
            self._breaches = []
            if story.state.phase == "over" or (longer := self._think(story)) is None:
                break
            story = longer
        return story

    def _bridge(self, story: Story) -> Story:
        """After a gap nothing is recorded, and nobody accused, until the table is explained."""
        view, sources = self._view, self._placements.sources
        if story.state.phase == "over" or not view.plain_faults(story.state):
            self._gaps.close()
            return story
        if view.quiet < SETTLE:
            return story
        longer = self._follow(story)
        last = longer.outcomes[-1].before if longer.outcomes else longer.state
        left = view.plain_faults(longer.state, last) - self._gaps.standing
        if longer.state.phase == "rooms":  # lifted dice are recorded as skips only later
            left = set(self._rooms.weigh(longer, ending=False)[0].faults) & left
        if not left and not self._breaches and len(longer) >= len(story):
            self._gaps.close()
            question = gaps.confirmation(story, longer)
            return replace(longer, questions=(question,)) if question else longer
        self._placements.sources = sources
        offer = self._gaps.ask(story.state) if view.quiet >= REVISE else None
        return story.asking(offer) if offer else story

    def _think(self, story: Story) -> Story | None:
        view, found = self._view, None
        if placed := self._new_workers(story):
            return self._placed(story, placed)
        if retold := self._rooms.retold(story):
            return retold
        if story.state.phase == "rooms":
            found = self._rooms.think(story)
        elif story.state.phase == "mothership":
            found = launches.explain(view, story) if view.steady >= SETTLE else None
        else:
            found = (
                self._dismissal(story, TAKE_BACK)
                or self._installation(story)
                or revisions.relaunched(view, story)
                or used_too_early(view, story, self._debts)
                or self._free_reroll(story)
            )
        if isinstance(found, Story):
            return found
        revised = revisions.reordered(view, story) or revisions.taken_back(view, story)
        if found and not revised:
            self._breaches.append((found, view.quiet >= LEFT_ALONE))
        return revised

    def _free_reroll(self, story: Story) -> Story | Ruling | None:
        try:
            telling = self._placements.free_reroll(story)
        except Illegal as error:
            return Ruling(error.rule, error.message, (BESIDE,))
        if telling:
            self._placements.sources = telling.sources
        return telling.story if telling else None

    def _new_workers(self, story: Story) -> dict[Space, SeenDie]:
        recorded, last, new = dict(story.state.workers), story.revisable, {}
        for space, die in self._view.workers().items():
            known = space in recorded or space in self._lying
            if isinstance(last, Place) and last.space == space:
                known = likelihood_of(die, last.die) > 0.001  # or it has been turned
            waited = self._view.age(space.spot) > DOUBTFUL_DIE and space != story.state.excavator
            if not (known or self._one_too_many(story, die)) and (
                die.confidence > SURE or (waited and die.presence > 0.7)
            ):
                new[space] = die
        return new or self._unread_worker(story)

    def _one_too_many(self, story: Story, die: SeenDie) -> bool:
        """A doubtful die is none if every worker of its colour is in sight elsewhere."""
        placed, colour = dict(story.state.workers), face(die).colour
        others = [
            d for space, d in self._view.workers().items() if space in placed and d is not die
        ]
        in_sight = colours([*others, *self._throws.in_view])[colour]
        return die.presence < 0.97 and in_sight >= sum(w.colour == colour for w in WORKERS)

    def _unread_worker(self, story: Story) -> dict[Space, SeenDie]:
        view, state = self._view, story.state
        if view.shows.get(state.excavator.spot) != PIECE:
            return {}
        unread = [
            spot.space
            for spot in view.plain_faults(state)
            if spot.space and view.shows[spot] == PIECE and view.age(spot) > DOUBTFUL_DIE
        ]
        die = self._placements.missing_die(story) if len(unread) == 1 else None
        return {unread[0]: die} if die else {}

    def _placed(self, story: Story, placed: dict[Space, SeenDie]) -> Story | None:
        view, start, index = self._view, story, story.last(Place)
        later = (outcome.move for outcome in story.outcomes[index + 1 :])
        if index >= story.vouched and all(isinstance(move, Dismiss) for move in later):
            last = story.outcomes[index].move
            assert isinstance(last, Place)
            if last.space in placed or view.shows.get(last.space.spot) == EMPTY:
                # The die was shifted, and a roll that was only supposed from it goes with it.
                roll = story.told[index - 1]
                supposed = index > story.vouched and roll.inferred and isinstance(roll.move, Roll)
                start = story.until(index - supposed)
        if story.state.phase == "rooms" and self._next_round_begun(story):
            best, *rivals = self._rooms.weigh(story, ending=True)
            rivals = [rival for rival in rivals if rival.score < best.score + 1]
            start = self._rooms.doubting(best, rivals, len(story)) if rivals else best.story
        elif start.state.phase == "rooms":
            return revisions.taken_back(view, story)
        if start.state.phase == "mothership":
            starts = launches.options(start)
        else:
            start = self._dismissal(start, 0.0) or start
            installed = self._installation(start)
            starts = [installed if isinstance(installed, Story) else start]
        tries = [(s, *self._placements.explain(replace(s, cost=0.0), placed)) for s in starts]
        start, telling, ruling = min(
            tries,
            key=lambda tried: (
                view.misfit(tried[1].story.state, tried[0].state)
                + launches.colour_misfit(view, tried[1].story.state)
            ),
        )
        if telling.story.last(Place) >= len(start):
            self._placements.sources = telling.sources
            return telling.story
        if ruling is None:
            return None
        space = next(space for space in placed if space.spot in ruling.spots)
        die, spot = placed[space], space.spot
        ripe = view.age(spot) >= WRONG_DIE
        if ripe and die.confidence < SURE:  # too unsure to accuse
            view.excuse([spot])
            question = f"The die on {space} is hard to read. If it is {face(die)}: {ruling.message}"
            return story.asking(Question(question, (spot,), (Answer("I will check it"),)))
        self._breaches.append((ruling, ripe))
        return start if ripe and len(start) < len(story) else None

    def _next_round_begun(self, story: Story) -> bool:
        view = self._view
        throws = [t for t in self._throws.all if t.round > story.state.round and t.thrown]
        cleared = not any(
            view.workers().get(space) and space in self._lying for space, _ in story.state.workers
        )
        return cleared and any(len(throw.fell) >= 4 for throw in throws) and view.steady >= REVISE

    def _dismissal(self, story: Story, patience: float) -> Story | None:
        for robot in story.state.robots:
            spot = robot.space.spot
            gone = self._view.shows.get(spot) == EMPTY and self._view.age(spot) >= patience
            if gone and not self._debts.owed(story, {spot}):
                return story.then(Dismiss(robot.space))
        return None

    def _installation(self, story: Story) -> Story | Ruling | None:
        """A robot that is put down in the dice phase, where a power offers that."""
        view = self._view
        for space in view.robots():
            if story.state.robot_on(space) or view.age(space.spot) < SETTLE:
                continue
            cleared = self._dismissal(story, 0.0) or story
            offers = power_outcomes(replace(cleared.state, robots=()))
            for move in (o.move for o in offers if any(o.of(RobotChanged))):
                assert isinstance(move, Invoke)
                try:
                    return cleared.then(replace(move, words=(space,)))
                except Illegal as error:
                    return Ruling(error.rule, error.message, (space.spot,))
        return None

    def _judge(self, game: Game, story: Story) -> Iterator[Event]:
        """New rulings that are ripe, and the clearing of those whose spots are seen to be right."""

        def among(ruling: Ruling, others: list[Ruling]) -> bool:
            return any(ruling.rule == o.rule and set(ruling.spots) & set(o.spots) for o in others)

        view = self._view
        breaches = self._breaches + (
            list(self._debts.rulings(story)) if story.state.phase != "over" else []
        )
        found = [breach for breach, _ in breaches]
        self._overruled = [ruling for ruling in self._overruled if among(ruling, found)]
        for ruling in game.rulings:
            in_sight = all(spot in view.shows or spot == BESIDE for spot in ruling.spots)
            if not among(ruling, found) and view.quiet >= (REVISE if in_sight else TAKE_BACK):
                yield Cleared(ruling)
        for breach, ripe in breaches:
            if ripe and not among(breach, [*game.rulings, *self._overruled]):
                yield breach
