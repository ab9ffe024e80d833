"""Forecasts for campaign battles: the network's, corrected for each power in play.

The network has only played by the standard rules. A power's correction is a weighted sum of
terms, such as "low ships times the worth of a life". tools/coach/train_campaign.py learns the
weights from battles that the rules engine has played. A power that has no weights yet gets only
the shared ones, which go by the `difficulty` that it declares.
"""

import json
from collections.abc import Sequence
from functools import cache, lru_cache
from importlib.resources import files
from zlib import crc32

import numpy as np

from companion.coach.value.facts import DAMAGE_FACT, Fact
from companion.coach.value.measures import (
    MEASURES,
    OF_SCENARIOS,
    campaign_facts,
    measures_of,
)
from companion.coach.value.network import FactVectors, Floats, embedding, forward
from companion.rules import Board, State

Term = tuple[str, str]  # the product of two measures

SHARED = "every battle"  # the owner of the weights that apply whichever powers are in play
WEIGHTS_FILE = files("companion.coach.value") / "campaign.json"

# An unused character is worth so much in log odds and in rounds, for each step of difficulty that
# it takes away. This is not learnt: the search uses a character once it gains more than that, so a
# fit that came out too low by chance would throw every character away.
CHARACTER_WORTH = (0.6, 0.55)
# That worth falls to nothing over the last rounds of a battle, which is usually won by round 10.
LAST_STRETCH, SPARE_TIME = 0.35, 0.2  # in the units of "rounds left" and "time to come"

# The network is also asked about each position with so much more damage. How far its forecast
# falls says how exposed the city is, far better than any count of ships does.
MORE_DAMAGE = {"a life": 1, "two lives": 2, "a repair": -1}
FROM_NETWORK = (
    "odds",
    "rounds",
    *(f"{head} for {change}" for change in MORE_DAMAGE for head in ("odds", "rounds")),
)
_NAMES = (*MEASURES, *FROM_NETWORK)


def _plain(*names: str) -> tuple[Term, ...]:
    return tuple((name, "always") for name in names)


def _fading(*names: str) -> tuple[Term, ...]:
    """Gives terms that matter less with each round.

    They fade by the round's number, which no move can change. If they faded by the research still
    to do, the search would put research off in order to keep them.
    """
    return tuple((name, "time to come") for name in names)


# What shows that the city is in danger.
_DANGERS = ("few lives", "rounds for a life", "rounds for two lives", "low ships")
_TOKENS = tuple(name for name in OF_SCENARIOS if name.startswith("tokens "))
TERMS_BY_GROUP: dict[str, tuple[Term, ...]] = {
    "level": (*_plain("always", "time to come"), *_fading("time to come")),
    "research": _plain("research to do", "research spaces"),
    "outlook": (*_plain("rounds left", "odds", "rounds"), *_fading("odds", "rounds")),
    "difficulty": _fading("scenario's difficulty"),
    "lives": (*_plain("lives"), *_fading("lives")),
    "dangers": (*_plain(*_DANGERS), *_fading(*_DANGERS)),
    "resources": (
        *_plain("energy", "dice in hand"),
        *_fading("energy", "depth", "robots", "robot pips", "ships"),
    ),
    "special rooms": (*_plain("special room's pips"), *_fading("special rooms")),
    "special costs": _plain("special room's cost"),
    "scenario's threats": (
        *_plain(*_TOKENS, "low special ship", "special ship on an action"),
        *_fading(*_TOKENS),
        ("tokens on the city", "low ships"),
        ("tokens on the city", "rounds for a life"),
        ("low special ship", "rounds for a life"),
        ("research spaces", "few lives"),
        ("research spaces", "rounds for a life"),
    ),
    "scenario's course": (
        *_plain("early rounds", "open columns", "tokens", "worker in a tunnel"),
        *_plain("energy is ready", "rounds for a repair"),
        *_fading("tokens", "energy is ready"),
        ("worker in a tunnel", "rounds for a repair"),
        ("energy is ready", "rounds for a life"),
    ),
}
TERMS = tuple(term for terms in TERMS_BY_GROUP.values() for term in terms)
_FACTORS = np.array([[_NAMES.index(name) for name in term] for term in TERMS]).T


def name_of(term: Term) -> str:
    return term[0] if term[1] == "always" else " * ".join(term)


def owners(board: Board) -> list[str]:
    """Gives the ids whose weights apply. The two sides of a city share theirs."""
    return [SHARED, *(power.front for power in board.powers)]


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


def _characters_in_hand(measures: Floats) -> Floats:
    """Gives what the unused characters add to each forecast, which fades towards the end."""
    in_hand, time, left = (
        measures[:, MEASURES.index(name)]
        for name in ("characters in hand", "time to come", "rounds left")
    )
    kept = np.clip(np.minimum(time - SPARE_TIME, left) / LAST_STRETCH, 0, 1)
    return np.outer(in_hand * kept, CHARACTER_WORTH)


def forecasts_and_terms(states: Sequence[State]) -> tuple[Floats, Floats]:
    """Gives each position's forecast before it is corrected, and the value of each of TERMS."""
    board, listed = states[0].board, [campaign_facts(state) for state in states]
    damage = [found[DAMAGE_FACT][1] for found in listed]
    sums = _vectors(board).sums(listed)
    measures, first_layer = sums[:, : len(MEASURES)], sums[:, len(MEASURES) :]
    shifts = _damage_shifts(board).take(damage, axis=1, mode="clip")
    forecast, *with_more_damage = forward(first_layer + shifts)
    # Dividing by 4 gives the forecasts about the size of the other measures.
    columns = np.hstack([measures, forecast / 4, *(forecast - other for other in with_more_damage)])
    return forecast + _characters_in_hand(measures), columns[:, _FACTORS[0]] * columns[
        :, _FACTORS[1]
    ]


@cache
def learnt_weights() -> dict[str, Floats]:
    """Gives a matrix for each owner, with a row for each term and a column for each forecast."""
    stored = json.loads(WEIGHTS_FILE.read_bytes())
    return {
        owner: np.array([weights.get(name_of(term), (0, 0)) for term in TERMS], np.float32)
        for owner, weights in stored.items()
    }


def fingerprint() -> int:
    """Gives a number that changes whenever the weights do."""
    return crc32(WEIGHTS_FILE.read_bytes())


@lru_cache(maxsize=4)
def _weights_in_force(board: Board) -> Floats:
    learnt = learnt_weights()
    total: Floats = np.sum([learnt[id_] for id_ in owners(board) if id_ in learnt], axis=0)
    return total


def forecasts(states: Sequence[State]) -> Floats:
    """Gives a forecast for each of several unfinished positions of one campaign battle."""
    forecast, terms = forecasts_and_terms(states)
    corrected: Floats = forecast + terms @ _weights_in_force(states[0].board)
    return corrected
