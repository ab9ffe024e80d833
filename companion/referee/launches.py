"""Explaining the ships on the drop points as a launch."""

from collections import Counter
from itertools import permutations

from companion.events import Ruling
from companion.referee.story import Story
from companion.referee.view import PIECE, View, surprise
from companion.rules import Illegal, State, play
from companion.rules.board import COLUMNS
from companion.rules.legal import launches
from companion.rules.mothership_phase import launch_count
from companion.rules.moves import Spawn
from companion.rules.places import SkySpace, Spot


def drop_points(state: State) -> dict[str, Spot]:
    return {column: SkySpace.at(column, state.mothership).spot for column in COLUMNS}


def options(story: Story) -> list[Story]:
    """One story for each position that a legal launch can reach."""
    stories = (story.then(Spawn(columns)) for columns in reversed(list(launches(story.state))))
    return list({longer.state: longer for longer in stories}.values())


def colour_misfit(view: View, state: State) -> float:
    extra = view.seen.extra_ships
    return sum(
        min(3.0, surprise(extra[ship.space] if ship.extra else 1 - extra[ship.space]))
        for ship in state.ships
        if ship.space in extra
    )


def _launched(view: View, state: State) -> list[str]:
    riding = {ship.column for ship in state.ships if ship.row == state.mothership}
    spots = drop_points(state).items()
    return [
        column for column, spot in spots if view.shows.get(spot) == PIECE and column not in riding
    ]


def explain(view: View, story: Story) -> Story | Ruling | None:
    """The launch, once all of its ships are in sight on their drop points."""
    state = story.state
    columns = _launched(view, state)
    if len(columns) != launch_count(state):
        return None
    fitting = [
        option
        for option in options(story)
        if isinstance(move := option.outcomes[-1].move, Spawn)
        and Counter(move.columns) == Counter(columns)
    ]
    if fitting:
        return min(fitting, key=lambda option: colour_misfit(view, option.state))
    # Name the ship that is wrong in the order that is kindest to the player.
    refusals = []
    for order in permutations(columns):
        try:
            play(state, Spawn(order))
        except Illegal as error:
            refusals.append(error)
    legal = {column for order in launches(state) for column in order}
    wrong = [drop_points(state)[c] for c in [c for c in columns if c not in legal] or columns]
    refusal = next((error for error in refusals if error.spot == wrong[0]), refusals[0])
    return Ruling(refusal.rule, refusal.message, tuple(wrong))
