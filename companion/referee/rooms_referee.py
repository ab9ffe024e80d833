"""When to commit to an account of the rooms phase, and when the table fits none."""

from collections.abc import Sequence
from dataclasses import replace

from companion.events import Answer, Question, Ruling
from companion.referee import rooms
from companion.referee.debts import Debts, reason, remedy, rule_for
from companion.referee.patience import DECISIVE, REVISE, SETTLE, TAKE_BACK
from companion.referee.story import Story
from companion.referee.view import EMPTY, PIECE, View, changed
from companion.rules import Illegal, Outcome, play
from companion.rules.moves import Adopt, End, Place, Use
from companion.rules.places import Spot

UNWORKABLE = ("pay-energy", "fill-every-space", "robot-exhausted")


def _label(story: Story, first: int) -> str:
    used = [o.move.space for o in story.outcomes[first:] if isinstance(o.move, Use)]
    return f"I used {', '.join(used)}" if used else "I used no room"


def _reorders(story: Story, seen: Sequence[Outcome], first: int) -> bool:
    """Whether it only changes the order of rooms that were seen being resolved."""
    told, uses = (
        [o.move for o in part if isinstance(o.move, Use)] for part in (story.outcomes[first:], seen)
    )
    return set(uses) <= set(told) and told[: len(uses)] != uses


class RoomsReferee:
    def __init__(self, view: View, debts: Debts) -> None:
        self._view, self._debts = view, debts
        self._version = -1
        self._accounts: dict[tuple[object, ...], list[rooms.Account]] = {}
        self._halfway: dict[object, bool] = {}

    def weigh(self, story: Story, ending: bool) -> list[rooms.Account]:
        if self._version != self._view.version:
            self._version, self._accounts, self._halfway = self._view.version, {}, {}
        key = story.state, len(story), story.vouched, ending
        if key not in self._accounts:
            self._accounts[key] = rooms.accounts(self._view, story, ending)
        return self._accounts[key]

    def _is_halfway(self, story: Story, owed: frozenset[Spot]) -> bool:
        if story.state not in self._halfway:
            self._halfway[story.state] = rooms.is_halfway(self._view, story, owed)
        return self._halfway[story.state]

    def think(self, story: Story) -> Story | Ruling | None:
        view = self._view
        if view.steady < SETTLE:
            return None
        ending = rooms.is_ending(view, story.state)
        found = self.weigh(story, ending)
        owed = self._debts.owed(story, view.plain_faults(story.state))
        first = max(story.last(Place, Adopt) + 1, story.vouched)
        waited = max(view.steady, view.age(Spot.on("mothership", story.state.mothership + 1)) / 2)
        if ending and found[0].faults and view.quiet < SETTLE and waited < TAKE_BACK:
            return None
        if found[0].faults and (ending or view.steady >= REVISE):
            under_way = not ending and self._is_halfway(story, owed)
            if under_way and found[0].faults - owed:
                return None
            # A use that was recorded while its effects were hidden may not have been one.
            if first < len(story) and (not under_way or view.steady >= TAKE_BACK):
                other = self.weigh(story.until(first), ending)
                seen = story.outcomes[first : self._debts.paid]
                if self._mends(other[0], found[0]) and not _reorders(other[0].story, seen, first):
                    found = other
        best = found[0]
        rivals = [
            a
            for a in found[1:]
            if a.score < best.score + DECISIVE
            and a.faults <= best.faults
            and rooms.differ(a.story, best.story)
        ]
        if view.ignored_areas:  # nothing can settle it, and a die is taken as used when it can be
            rivals = []
        if ending:
            if not rivals:
                return best.story
            return self.doubting(best, rivals, first) if waited >= TAKE_BACK else None
        if best.faults - owed:
            return self._ruling(story, best, best.faults - owed) if view.steady >= REVISE else None
        longer = rooms.without_loose_end(best.story, first, patient=view.steady < TAKE_BACK)
        # A die under a hand may still be there, and the effects belong to another room.
        lifted = set(story.state.workers) - set(longer.state.workers)
        unseen = any(worker.space.spot not in view.shows for worker in lifted)
        known = longer.outcomes == story.outcomes[: len(longer)]
        return None if rivals or unseen or known else longer

    def retold(self, story: Story) -> Story | None:
        """Another account of the round just ended, if the table has been put to fit that one."""
        view, ended, first = self._view, story.last(End), story.last(Place, Adopt) + 1
        if not story.vouched <= first <= ended or view.quiet < REVISE:
            return None
        faults = {spot for spot in view.plain_faults(story.state) if spot.area != "sky"}
        # A piece that is only missing may be on its way, in the player's hand.
        if all(view.shows[spot] == EMPTY for spot in faults - self._debts.owed(story, faults)):
            return None
        other = self.weigh(story.until(first), ending=True)[0].story
        try:
            for played in story.told[ended + 1 :]:
                other = other.then(played.move)
        except Illegal:
            return None
        fits = all(spot.area == "sky" for spot in view.plain_faults(other.state))
        return other if fits and other.state.ships == story.state.ships else None

    def _mends(self, other: rooms.Account, recorded: rooms.Account) -> bool:
        """Another account must put the faults right, and disturb nothing that was seen to fit."""
        lasts = (account.story.outcomes[-1] for account in (other, recorded))
        states = (
            replace(o.before if isinstance(o.move, End) else o.after, workers=()) for o in lasts
        )
        differing = changed(*states)
        return (
            other.score + DECISIVE < recorded.score
            and other.faults < recorded.faults
            and {s.area for s in differing} <= {s.area for s in recorded.faults}
            and all(spot in self._view.shows or spot.area == "sky" for spot in differing)
        )

    @staticmethod
    def doubting(best: rooms.Account, rivals: list[rooms.Account], first: int) -> Story:
        # Of accounts that use the same rooms, the likeliest stands for all.
        distinct = {_label(rival.story, first): rival for rival in reversed([best, *rivals])}
        rivals = sorted((r for r in distinct.values() if r is not best), key=lambda r: r.score)
        if not rivals:
            return best.story
        answers = [Answer(_label(best.story, first))] + [
            Answer(
                _label(s, first), len(best.story) - first, tuple(o.move for o in s.outcomes[first:])
            )
            for s in (rival.story for rival in rivals[:3])
        ]
        text = "The camera could not see which rooms you used this round."
        return best.story.asking(Question(text, (), tuple(answers)))

    def _ruling(self, story: Story, best: rooms.Account, faults: frozenset[Spot]) -> Ruling | None:
        """The table is neither the result of legal moves nor on its way to one."""
        view, spots = self._view, sorted(faults)
        # Effects with no legal cause: perhaps the die lifted last was in a room that cannot work.
        lifted = [
            w.space for w in story.state.workers if view.shows.get(w.space.spot) in (EMPTY, PIECE)
        ]
        for space in sorted(lifted, key=lambda space: view.age(space.spot))[:1]:
            try:
                play(story.state, Use(space))
            except Illegal as error:
                used = {
                    o.move.space
                    for o in best.story.outcomes[len(story) :]
                    if isinstance(o.move, Use)
                }
                if error.rule in UNWORKABLE and space not in used:
                    wrong = [spot for spot in spots if spot.area == spots[-1].area]
                    message = f"{error.message} {remedy(best.story.state, wrong)}"
                    return Ruling(error.rule, message, tuple(spots))
        for kind in sorted({spot.area for spot in spots}):
            wrong = [spot for spot in spots if spot.area == kind]
            for outcome in reversed(best.story.outcomes[story.last(Place) + 1 :]):
                if isinstance(outcome.move, Use) and any(s.area == kind for s in outcome.causes):
                    message = f"{reason(outcome)} {remedy(best.story.state, wrong)}"
                    return Ruling(rule_for(outcome, wrong[0], view), message, tuple(wrong))
        return None


def used_too_early(view: View, story: Story, debts: Debts) -> Ruling | None:
    """In the dice phase: a worker has left the base, and a marker has moved for no other reason."""
    state = story.state
    faults = view.plain_faults(state)
    lifted = [w.space for w in state.workers if view.shows.get(w.space.spot) in (EMPTY, PIECE)]
    moved = sorted(
        s for s in faults - debts.owed(story, faults) if s.area in ("energy", "research")
    )
    if not (lifted and moved):
        return None
    try:
        play(state, Use(lifted[0]))
    except Illegal as error:
        back = f"Put the die back on {lifted[0]}. {remedy(state, moved[:1])}"
        return Ruling(error.rule, f"{error.message} {back}", (lifted[0].spot, *moved))
    return None
