"""Fits the campaign's corrections to the network's forecasts, from battles that have been played.

The method is temporal-difference learning with ridge regression: the forecast before each roll
should agree with the forecasts that follow it, and in the end with the result.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from companion.coach.choices import awaits_chance
from companion.coach.search import WIDTH
from companion.coach.value import campaign
from companion.coach.value.campaign import SHARED, TERMS, TERMS_BY_GROUP, Term
from companion.coach.value.margin import DEFEAT, final
from companion.coach.value.network import ODDS, ROUNDS, Floats
from companion.rules import Outcome
from companion.rules.power import City, Feature, Power, Scenario
from companion.rules.powers import of_kind

Stored = dict[str, dict[str, list[float]]]  # as in campaign.json: by owner, then by term

# How far a target looks past the next roll, from 0 (not at all) to 1 (to the end), for the win
# chance and for the rounds. With less for the chance, a battle's first chances come out too high.
TRACE = np.array([0.9, 0.6])
PASSES = 16  # each carries the results a few rolls further back
HALF_LIFE = 500  # battles: older ones were played with poorer weights, and count for less

# How large a weight is expected to be, in rounds or log odds, by its owner and its group of terms.
# A group that is not named has no weights. The network knows what the resources are worth far
# better than a few battles can tell, so those are held tightly. The level is left free, or the
# other terms would stand in for it, and would then sway the choice of moves.
SHARED_SPREADS = {
    "level": 1.0,
    "outlook": 0.05,
    "difficulty": 1.0,
    "research": 0.3,
    "lives": 0.1,
    "resources": 0.04,
    "special rooms": 0.15,
    "special costs": 0.15,
}
SPREADS: dict[type[Power], dict[str, float]] = {
    Scenario: {
        "level": 1.0,
        "outlook": 0.05,
        "research": 0.3,
        "lives": 0.15,
        "dangers": 0.15,
        "resources": 0.06,
        "scenario's threats": 0.2,
        "scenario's course": 0.2,
    },
    City: {"level": 0.05, "research": 0.05, "resources": 0.04, "special rooms": 0.04},
    Feature: {"level": 0.04, "resources": 0.02},
}
# The sign that a group's weights must have. With few battles, a weight may come out the wrong way
# by chance, and the search would then steer for the very danger that it stands for.
SIGNS = {
    "research": -1,
    "lives": 1,
    "dangers": -1,
    "scenario's threats": -1,
    "special rooms": 1,
    "special costs": -1,
}
# First guesses, in rounds, that the fit is drawn towards in place of 0. Played as the standard
# game, these scenarios are lost whatever the damage, and lost battles cannot show what a life is
# worth.
FIRST_GUESSES = {
    "dangerous-research": {
        "lives": 1.0,
        "research to do": -1.5,
        "research spaces": -1.2,
        "research spaces * few lives": -2.5,
    },
    "reactor-leak": {"lives": 0.8, "energy": 0.6, "tokens": -0.6},
    "contamination": {"lives": 0.5, "tokens on research": -0.8},
    "kamikaze-ships": {"lives": 0.3},
    "final-battle": {"lives": 0.3},
}
ODDS_A_ROUND = 0.6  # turns those into log odds
# Weights from an earlier run already rest on many battles, so their spreads are so much smaller.
EARLIER_SPREAD = 0.3
# A narrow search plays far more battles in the time, but plays them worse. What it loses by that is
# learnt under an owner with this name, which is then left out.
NARROW = "search of width"
NARROW_SPREADS = {"level": 0.1, "outlook": 0.03}
# How far a target is expected to lie from a right forecast of the rounds.
ROUNDS_NOISE = 0.6
# A target for the win chance tells as much as this many finished games would.
CHANCE_WORTH = 4.0


@dataclass
class Battle:
    """The positions before each roll or draw of one battle. Each array has a row for each."""

    forecast: Floats  # before it is corrected
    terms: Floats
    owners: list[str]
    won: float
    rounds: float


class Weight(NamedTuple):
    owner: str
    term: Term
    spread: float
    sign: int  # 0 if it may have either


def battle_of(outcomes: Sequence[Outcome], width: int) -> Battle:
    """`width` is that of the search that played the battle."""
    states = [outcome.before for outcome in outcomes if awaits_chance(outcome.before)]
    end = final(outcomes[-1].after)
    handicaps = [f"{NARROW} {width}"] if width < WIDTH else []
    return Battle(
        *campaign.forecasts_and_terms(states),
        owners=campaign.owners(states[0].board) + handicaps,
        won=end.chance,
        rounds=end.margin + DEFEAT * (1 - end.chance),
    )


def _weights_to_learn(battles: Sequence[Battle]) -> Iterator[Weight]:
    """Gives each weight that the battles have any bearing on."""
    met: dict[str, Floats] = {}
    for battle in battles:
        for owner in battle.owners:
            met[owner] = met.get(owner, False) | battle.terms.any(axis=0)
    spreads = {power.front: SPREADS[kind] for kind in SPREADS for power in of_kind(kind)}
    spreads |= {owner: NARROW_SPREADS for owner in met if owner.startswith(NARROW)}
    spreads[SHARED] = SHARED_SPREADS
    for owner in sorted(met.keys() & spreads.keys()):
        for group, spread in spreads[owner].items():
            for term in TERMS_BY_GROUP[group]:
                if met[owner][TERMS.index(term)]:
                    yield Weight(owner, term, spread, SIGNS.get(group, 0))


class Design:
    """One battle as a regression: `matrix` has a column for each of the weights in `columns`."""

    def __init__(self, battle: Battle, by_owner: dict[str, tuple[list[int], list[int]]]) -> None:
        self.battle, blocks, columns = battle, [], []
        for owner in battle.owners:
            if owner in by_owner:
                weights, terms = by_owner[owner]
                blocks.append(battle.terms[:, terms])
                columns += weights
        self.matrix, self.columns = np.hstack(blocks), np.array(columns)

    def errors(self, weights: Floats) -> Floats:
        """Gives how far each win chance and each forecast of the rounds lies below its target."""
        battle = self.battle
        values = battle.forecast + self.matrix @ weights[self.columns]
        values[:, ODDS] = 1 / (1 + np.exp(-values[:, ODDS]))
        errors: Floats = np.vstack([values[1:], (battle.won, battle.rounds)]) - values
        for index in reversed(range(len(errors) - 1)):
            errors[index] += TRACE * errors[index + 1]
        return errors


class Model:
    """The fit is drawn towards `earlier`, which has the weights that the run started from."""

    def __init__(self, battles: Sequence[Battle], earlier: Stored | None = None) -> None:
        self._earlier = earlier or {}
        self.keys = [
            key._replace(spread=key.spread * EARLIER_SPREAD) if key.owner in self._earlier else key
            for key in _weights_to_learn(battles)
        ]
        self._guesses = np.array([self._guess(key) for key in self.keys], float)
        self.weights = self._guesses.copy()
        self._by_owner: dict[str, tuple[list[int], list[int]]] = {}
        for index, (owner, term, *_) in enumerate(self.keys):
            weights, terms = self._by_owner.setdefault(owner, ([], []))
            weights.append(index)
            terms.append(TERMS.index(term))

    def _guess(self, key: Weight) -> list[float]:
        name = campaign.name_of(key.term)
        if key.owner in self._earlier:
            return self._earlier[key.owner].get(name, [0, 0])
        rounds = FIRST_GUESSES.get(key.owner, {}).get(name, 0)
        return [ODDS_A_ROUND * rounds, rounds]

    def design(self, battle: Battle) -> Design:
        return Design(battle, self._by_owner)

    def fit(self, battles: Sequence[Battle]) -> None:
        """Takes Newton steps towards targets that are worked out again before each step."""
        designs = [self.design(battle) for battle in battles]
        shares = 0.5 ** (np.arange(len(designs))[::-1] / HALF_LIFE)
        ridge = np.array([key.spread**-2 for key in self.keys])
        trust = np.array([CHANCE_WORTH, ROUNDS_NOISE**-2])
        # A chance is least certain at one half, so a step by this curvature never overshoots.
        most_curvature = trust * (1 / 4, 1)
        products = np.zeros((len(ridge), len(ridge)))
        for design, share in zip(designs, shares, strict=True):
            block = share * design.matrix.T @ design.matrix
            products[np.ix_(design.columns, design.columns)] += block
        for _ in range(PASSES):
            slope = ridge[:, None] * (self._guesses - self.weights)
            for design, share in zip(designs, shares, strict=True):
                errors = design.errors(self.weights)
                slope[design.columns] += share * trust * (design.matrix.T @ errors)
            for head in (ODDS, ROUNDS):
                curvature = most_curvature[head] * products + np.diag(ridge)
                self._step(self.weights[:, head], slope[:, head], curvature)

    def _step(self, weights: Floats, slope: Floats, curvature: Floats) -> None:
        """Changes the weights in place. Any that would get the wrong sign is held at 0."""
        signs = np.array([key.sign for key in self.keys])
        target = slope + curvature @ weights
        free = (weights != 0) | (signs * slope >= 0)
        while True:
            weights[:] = 0
            weights[free] = np.linalg.solve(curvature[np.ix_(free, free)], target[free])
            wrong = signs * weights < 0
            if not wrong.any():
                return
            free &= ~wrong

    def as_json(self) -> str:
        """Gives a line for each owner, without the weights that round to 0."""
        owners = {owner: dict(weights) for owner, weights in self._earlier.items()}
        for (owner, term, *_), pair in zip(self.keys, self.weights.round(3).tolist(), strict=True):
            if not owner.startswith(NARROW):
                owners.setdefault(owner, {})[campaign.name_of(term)] = pair
        lines = []
        for owner, weights in sorted(owners.items()):
            kept = {name: pair for name, pair in weights.items() if any(pair)}
            lines.append(f"{json.dumps(owner)}: {json.dumps(kept)}")
        return "{\n" + ",\n".join(lines) + "\n}\n"
