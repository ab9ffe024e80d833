"""Forecasts for campaign battles: the network's, corrected for each power in play.

The network has only played by the standard rules. A power's correction is a weighted sum of
terms, such as "low ships times the worth of a life". tools/coach/fit_campaign.py learns the
weights from battles that the rules engine has played. A power that has no weights yet gets only
the shared ones, which go by the `difficulty` that it declares.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from zlib import crc32

import numpy as np

from companion.coach.value.facts import Fact, facts
from companion.coach.value.measures import (
    GENERAL,
    MEASURES,
    OF_POWERS,
    OF_SCENARIOS,
    measures_of,
    power_facts,
)
from companion.coach.value.network import FactVectors, Floats, embedding, forward
from companion.rules import Board, State
from companion.rules.power import Character, Power

Term = tuple[str, str]  # the product of two measures

SHARED = "every battle"  # the owner of the weights that apply whichever powers are in play
WEIGHTS_FILE = files("companion.coach.value") / "campaign.json"

# The network is also asked about each position with so much more damage. How far its forecast
# falls says how exposed the city is, far better than any count of ships does.
MORE_DAMAGE = {"a life": 1, "two lives": 2, "a repair": -1}
FROM_NETWORK = (
    "odds",
    "rounds",
    *(f"{head} for {change}" for change in MORE_DAMAGE for head in ("odds", "rounds")),
)
_NAMES = (*MEASURES, *FROM_NETWORK)

_TO_DO = "research to do"
GENERAL_TERMS: tuple[Term, ...] = (
    *((name, "always") for name in (*GENERAL, *FROM_NETWORK)),
    *((name, _TO_DO) for name in (*GENERAL[1:11], *FROM_NETWORK[:4])),
)
SCENARIO_TERMS: tuple[Term, ...] = (
    *((name, "always") for name in OF_SCENARIOS),
    *((name, _TO_DO) for name in OF_SCENARIOS),
    ("tokens on the city", "low ships"),
    ("tokens on the city", "odds for a life"),
    ("low special ship", "odds for a life"),
    ("worker in a tunnel", "odds for a repair"),
    ("energy is ready", "odds for a life"),
    ("round's note", "odds for a life"),
)
POWER_TERMS: tuple[Term, ...] = (
    *((name, "always") for name in OF_POWERS),
    *((name, _TO_DO) for name in OF_POWERS),
)
TERMS = (*GENERAL_TERMS, *SCENARIO_TERMS, *POWER_TERMS)
_FACTORS = np.array([[_NAMES.index(name) for name in term] for term in TERMS]).T


def name_of(term: Term) -> str:
    return term[0] if term[1] == "always" else " * ".join(term)


def owners(board: Board, spent: tuple[str, ...]) -> list[str]:
    """Gives the ids whose weights apply. A character's apply until it has been used."""
    in_force = [power for power in board.powers if power.id not in spent]
    return [SHARED, *map(owner_of, in_force)]


def owner_of(power: Power) -> str:
    """The two sides of a city share their weights, since few battles are on a damaged side."""
    return power.id if isinstance(power, Character) else power.front


def _vector(board: Board, fact: Fact) -> Floats:
    """Gives the fact's measures, followed by its embedding in the network."""
    found = measures_of(board, fact)
    amounts = np.array([found.get(name, 0) for name in MEASURES], np.float32)
    return np.concatenate([amounts, embedding(board, fact)])


@lru_cache(maxsize=4)
def _vectors(board: Board) -> FactVectors:
    return FactVectors(lambda fact: _vector(board, fact))


@lru_cache(maxsize=4)
def _damage_shifts(board: Board) -> Floats:
    """Gives what each change in MORE_DAMAGE does to the first layer, for each amount of damage."""
    most = board.damage_limit - 1
    by_damage = np.array([embedding(board, ("damage", damage, 0, 0)) for damage in range(most + 1)])
    damage = np.arange(most + 1)
    shifted = [by_damage[np.clip(damage + more, 0, most)] for more in (0, *MORE_DAMAGE.values())]
    shifts: Floats = np.array(shifted) - by_damage
    return shifts


def forecasts_and_terms(states: Sequence[State]) -> tuple[Floats, Floats]:
    """Gives the network's own forecast for each position, and the value of each of TERMS."""
    board, listed, damage = states[0].board, [], []
    for state in states:
        standard = facts(state)
        listed.append(standard + power_facts(state, standard))
        damage.append(next(fact[1] for fact in standard if fact[0] == "damage"))
    sums = _vectors(board).sums(listed)
    measures, first_layer = sums[:, : len(MEASURES)], sums[:, len(MEASURES) :]
    shifts = _damage_shifts(board).take(damage, axis=1, mode="clip")
    forecast, *with_more_damage = forward(first_layer + shifts)
    # Dividing by 4 gives the forecasts about the size of the other measures.
    columns = np.hstack([measures, forecast / 4, *(forecast - other for other in with_more_damage)])
    return forecast, columns[:, _FACTORS[0]] * columns[:, _FACTORS[1]]


@cache
def _weights() -> dict[str, Floats]:
    """Gives a matrix for each owner, with a row for each term and a column for each forecast."""
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return {
        owner: np.array([weights.get(name_of(term), (0, 0)) for term in TERMS], np.float32)
        for owner, weights in stored.items()
    }


def fingerprint() -> int:
    """Gives a number that changes whenever the weights do."""
    return crc32(WEIGHTS_FILE.read_bytes())


@lru_cache(maxsize=64)
def _weights_in_force(board: Board, spent: tuple[str, ...]) -> Floats:
    learnt = _weights()
    total: Floats = np.sum([learnt[id_] for id_ in owners(board, spent) if id_ in learnt], axis=0)
    return total


def forecasts(states: Sequence[State]) -> Floats:
    """Gives a forecast for each of several unfinished positions of one campaign battle."""
    forecast, terms = forecasts_and_terms(states)
    weights = np.array([_weights_in_force(state.board, state.spent) for state in states])
    corrected: Floats = forecast + np.einsum("st,sth->sh", terms, weights)
    return corrected
