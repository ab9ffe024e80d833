"""Learns the campaign's corrections from saved battles: python -m tools.coach.fit_campaign FOLDER

It rewrites companion/coach/value/campaign.json. The method is temporal-difference learning with
ridge regression: the forecast before each roll should agree with those that follow it.

A battle takes the rules engine about a second, so there are few to learn from, and the luck of
their dice would drown what the powers do. So each roll's luck is taken out first: it is the
network's forecast after that roll, less its mean forecast after other rolls. That averages 0.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

import click
import numpy as np

from companion.coach.choices import awaits_chance
from companion.coach.value import campaign, network
from companion.coach.value.campaign import SHARED, TERMS, Term
from companion.coach.value.margin import DEFEAT, final
from companion.coach.value.network import ODDS, ROUNDS, Floats
from companion.rules import Illegal, Outcome, lay_out, play, start
from companion.rules.chance import by_chance
from companion.rules.moves import Roll
from companion.rules.power import Character, City, Feature, Scenario
from companion.rules.powers import of_kind
from companion.rules.records.record import play_through, read_record

OTHER_ROLLS = 12  # that each roll is compared with
TRACE = 0.6  # how far a target looks past the next roll, from 0 (not at all) to 1 (to the end)
PASSES = 12  # each carries the results a few rolls further back
HALF_LIFE = 600  # battles: older ones were played with poorer weights, and count for less

# How large a weight is expected to be, in rounds or log odds, for each kind of owner.
SPREADS = {SHARED: 0.5, Scenario: 0.15, City: 0.07, Feature: 0.05, Character: 0.1}
# How far a target is expected to lie from a right forecast of the rounds.
ROUNDS_NOISE = 0.6
# A target for the win chance tells as much as this many finished games would.
CHANCE_WORTH = 4.0
CHARACTER_TERMS: tuple[Term, ...] = (("always", "always"), ("research to do", "always"))


@dataclass
class Battle:
    """The positions before each roll or draw of one battle. Each array has a row for each."""

    forecast: Floats  # the network's own
    terms: Floats
    luck: Floats  # what the roll that followed did to the network's forecast
    owners: list[list[str]]
    won: float
    rounds: float


def _luck(roll: Outcome, dice: Random) -> Floats:
    if not isinstance(roll.move, Roll) or roll.after.phase == "over":
        return np.zeros(2)
    others = [play(roll.before, by_chance(roll.before, dice.choice)) for _ in range(OTHER_ROLLS)]
    actual, *possible = network.forecasts([outcome.after for outcome in (roll, *others)])
    luck: Floats = actual - np.mean(possible, axis=0)
    return luck


def read_battle(path: Path) -> Battle:
    record, dice = read_record(path), Random(path.name)
    outcomes = play_through(start(lay_out(record.setup)), record.moves)
    rolls = [outcome for outcome in outcomes if awaits_chance(outcome.before)]
    states, end = [roll.before for roll in rolls], final(outcomes[-1].after)
    return Battle(
        *campaign.forecasts_and_terms(states),
        luck=np.array([_luck(roll, dice) for roll in rolls]),
        owners=[campaign.owners(state.board, state.spent) for state in states],
        won=end.chance,
        rounds=end.margin + DEFEAT * (1 - end.chance),
    )


def _weights_to_learn() -> Iterator[tuple[str, Term, float]]:
    """Gives the owner, the term and the expected size of each weight."""
    for term in (*campaign.GENERAL_TERMS, *campaign.POWER_TERMS):
        yield SHARED, term, SPREADS[SHARED]
    terms_by_kind = {
        Scenario: (*campaign.GENERAL_TERMS, *campaign.SCENARIO_TERMS),
        City: (*campaign.GENERAL_TERMS, *campaign.POWER_TERMS),
        Feature: campaign.GENERAL_TERMS,
        Character: CHARACTER_TERMS,
    }
    for kind, terms in terms_by_kind.items():
        for owner in dict.fromkeys(map(campaign.owner_of, of_kind(kind))):
            for term in terms:
                yield owner, term, SPREADS[kind]


class Design:
    """One battle as a regression: `matrix` has a column for each of the weights in `columns`."""

    def __init__(self, battle: Battle, by_owner: dict[str, tuple[list[int], list[int]]]) -> None:
        self.battle, blocks, columns = battle, [], []
        for owner in battle.owners[0]:
            if owner in by_owner:
                weights, terms = by_owner[owner]
                in_force = np.array([owner in owners for owners in battle.owners])
                blocks.append(battle.terms[:, terms] * in_force[:, None])
                columns += weights
        self.matrix, self.columns = np.hstack(blocks), np.array(columns)

    def errors(self, weights: Floats, trace: float = TRACE) -> tuple[Floats, Floats]:
        """Gives how far each forecast lies below its target, and the win chances."""
        battle = self.battle
        values = battle.forecast + self.matrix @ weights[self.columns]
        chance = values[:, ODDS] = 1 / (1 + np.exp(-values[:, ODDS]))
        luck = battle.luck.copy()
        luck[:, ODDS] *= chance * (1 - chance)  # from log odds to a chance
        errors = np.vstack([values[1:], (battle.won, battle.rounds)]) - values - luck
        for index in reversed(range(len(errors) - 1)):
            errors[index] += trace * errors[index + 1]
        return errors, chance


class Model:
    def __init__(self) -> None:
        self.keys = list(_weights_to_learn())
        self.weights = np.zeros((len(self.keys), 2))
        self._by_owner: dict[str, tuple[list[int], list[int]]] = {}
        for index, (owner, term, _) in enumerate(self.keys):
            weights, terms = self._by_owner.setdefault(owner, ([], []))
            weights.append(index)
            terms.append(TERMS.index(term))

    def design(self, battle: Battle) -> Design:
        return Design(battle, self._by_owner)

    def fit(self, battles: Sequence[Battle]) -> None:
        """Takes Newton steps towards targets that are worked out again before each step."""
        designs = [self.design(battle) for battle in battles]
        shares = 0.5 ** (np.arange(len(designs))[::-1] / HALF_LIFE)
        ridge = np.array([spread**-2 for _, _, spread in self.keys])
        trust = np.array([CHANCE_WORTH, ROUNDS_NOISE**-2])
        for step in range(PASSES):
            slope = -ridge[:, None] * self.weights
            chances = []
            for design, share in zip(designs, shares, strict=True):
                errors, chance = design.errors(self.weights)
                slope[design.columns] += share * trust * (design.matrix.T @ errors)
                chances.append(chance)
            if step % 4 == 0:  # the curvature is slow to work out, and changes little
                # The floor keeps the steps short where the network is wrongly sure of a result.
                spreads = [np.maximum(chance * (1 - chance), 0.05) for chance in chances]
                for_odds = self._inverse(designs, shares * trust[ODDS], spreads, ridge)
            if step == 0:
                ones = [np.ones(len(chance)) for chance in chances]
                for_rounds = self._inverse(designs, shares * trust[ROUNDS], ones, ridge)
            self.weights[:, ODDS] += for_odds @ slope[:, ODDS]
            self.weights[:, ROUNDS] += for_rounds @ slope[:, ROUNDS]

    def _inverse(
        self, designs: list[Design], shares: Floats, row_weights: list[Floats], ridge: Floats
    ) -> Floats:
        curvature = np.diag(ridge)
        for design, share, rows in zip(designs, shares, row_weights, strict=True):
            block = (design.matrix.T * (share * rows)) @ design.matrix
            curvature[np.ix_(design.columns, design.columns)] += block
        return np.linalg.inv(curvature.astype(np.float32))

    def as_json(self) -> str:
        """Gives a line for each owner, without the weights that round to 0."""
        owners: dict[str, dict[str, list[float]]] = {}
        for (owner, term, _), pair in zip(self.keys, self.weights.round(3).tolist(), strict=True):
            if any(pair):
                owners.setdefault(owner, {})[campaign.name_of(term)] = pair
        lines = (f"{json.dumps(owner)}: {json.dumps(found)}" for owner, found in owners.items())
        return "{\n" + ",\n".join(lines) + "\n}\n"


def read_battles(folder: Path) -> list[Battle]:
    """Leaves out any battle that today's rules refuse."""
    battles = []
    for path in sorted(folder.glob("*.ufs")):
        try:
            battles.append(read_battle(path))
        except Illegal as error:
            click.echo(f"{path.name} is left out. {error}", err=True)
    return battles


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
def main(folder: Path) -> None:
    battles, model = read_battles(folder), Model()
    model.fit(battles)
    Path(str(campaign.WEIGHTS_FILE)).write_text(model.as_json(), "utf-8")
    click.echo(f"Learnt {model.weights.size} weights from {len(battles)} battles.")


if __name__ == "__main__":
    main()
