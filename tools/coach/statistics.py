"""Fits and 95% intervals, for the coach's benchmarks."""

import math
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike

Z = 1.96


def share(count: int, total: int) -> str:
    """Writes a share with Wilson's interval."""
    middle = (count + Z * Z / 2) / (total + Z * Z)
    half = Z * math.sqrt(count * (total - count) / total + Z * Z / 4) / (total + Z * Z)
    return f"{count} of {total}, {count / total:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def resampled(measure: Callable[[np.ndarray], float], rows: ArrayLike) -> str:
    """Writes the measure of the rows, with a bootstrap interval."""
    table, random = np.asarray(rows, float), np.random.default_rng(0)
    again = [measure(random.choice(table, len(table))) for _ in range(1000)]
    low, high = np.quantile(again, (0.025, 0.975))
    return f"{measure(table):.3f} ({low:.3f} to {high:.3f})"


def ranks(values: np.ndarray) -> np.ndarray:
    """Ranks the values from 1. Equal values share the mean of their ranks."""
    _, places, counts = np.unique(values, return_inverse=True, return_counts=True)
    return (np.cumsum(counts) - (counts - 1) / 2)[places]


def auc(scores: np.ndarray, won: np.ndarray) -> float:
    wins = won.sum()
    return float((ranks(scores) @ won - wins * (wins + 1) / 2) / (wins * (len(won) - wins)))


def rank_correlation(pairs: np.ndarray) -> float:
    return float(np.corrcoef(ranks(pairs[:, 0]), ranks(pairs[:, 1]))[0, 1])


def logistic_fit(values: Sequence[float], won: Sequence[float]) -> tuple[float, float]:
    """Finds the slope and shift that turn the values into log odds, by Newton's method."""
    terms, fit = np.c_[values, np.ones(len(values))], np.zeros(2)
    for _ in range(20):
        guess = 1 / (1 + np.exp(-terms @ fit))
        fit += np.linalg.solve(terms.T * guess * (1 - guess) @ terms, (won - guess) @ terms)
    return float(fit[0]), float(fit[1])
