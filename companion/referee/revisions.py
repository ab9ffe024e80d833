"""Second thoughts about moves that are already recorded."""

from companion.referee import launches
from companion.referee.patience import REVISE, SETTLE, TAKE_BACK
from companion.referee.story import Story
from companion.referee.view import View, changed
from companion.rules import Illegal
from companion.rules.moves import Place, Spawn

FARTHEST_BACK = 4  # moves


def relaunched(view: View, story: Story) -> Story | None:
    """A launched ship may be moved to another drop point until the next roll is recorded."""
    if not isinstance(story.revisable, Spawn) or view.steady < REVISE:
        return None
    found = launches.explain(view, story.until(len(story) - 1))
    return found if isinstance(found, Story) and changed(found.state, story.state) else None


def reordered(view: View, story: Story) -> Story | None:
    """Of two dice placed in one reach, only the ships can tell which came first."""
    index = story.last(Place) - 1
    if index < story.vouched or view.steady < SETTLE or not view.misfit(story.state, only="sky"):
        return None
    first, second, *rest = story.told[index:]
    if not isinstance(first.move, Place):
        return None
    other = story.until(index)
    try:
        for played in (second, first, *rest):
            other = other.then(played.move, confidence=played.confidence, inferred=True)
    except Illegal:
        return None
    better = view.plain_faults(story.state) and not view.plain_faults(other.state)
    # The other order's result may also be this order's halfway point.
    halfway = not view.plain_faults(story.state, *(o.before for o in story.outcomes[index:]))
    return other if better and (not halfway or view.quiet >= TAKE_BACK - 1) else None


def taken_back(view: View, story: Story) -> Story | None:
    if view.quiet < TAKE_BACK or not (faults := view.plain_faults(story.state)):
        return None
    for length in reversed(range(max(story.vouched, len(story) - FARTHEST_BACK), len(story))):
        outcome = story.outcomes[length]
        last_die = isinstance(outcome.move, Place) and outcome.after.phase == "rooms"
        if last_die and all(spot.area == "base" for spot in faults):
            return None  # it may just have been lifted to be used
        moved = changed(outcome.before, story.state)
        in_sight = all(spot in view.shows or spot.area == "sky" for spot in moved)
        if in_sight and not view.plain_faults(outcome.before):
            return story.until(length)
    return None
