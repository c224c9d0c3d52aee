"""How strong players are, from their results."""

from collections import Counter
from collections.abc import Iterable
from itertools import combinations
from math import log10, sqrt
from statistics import NormalDist, fmean
from typing import NamedTuple

from core.chance import Chance

FIRST_RATING = 1000
_DRAWS = 1000  # of possible ratings, from which the intervals are read

Meetings = tuple[tuple[int, int, float], ...]
"""Games that belong together, each as two players and the first one's score."""


class Ratings(NamedTuple):
    ratings: list[int]  # Their mean is 1000, and 400 more means odds of ten to one.
    intervals: list[tuple[int, int]]
    too_close: list[tuple[int, int]]  # the pairs whose difference may be none


def rate(players: int, evidence: Counter[Meetings]) -> Ratings:
    """Bradley-Terry ratings, with 95% intervals from a Bayesian bootstrap over the `Meetings`.

    Each player is also given half a piece of evidence for winning and half for losing, shared
    among the others (Jeffreys' prior). So a player who has won every game has a finite rating.
    """
    pairs, chance = list(combinations(range(players), 2)), Chance(0)
    size = max((len(meetings) // max(len(pairs), 1) for meetings in evidence), default=1) or 1
    prior = [((a, b, score),) * size for a, b in pairs for score in (0, 1)]
    share = 0.5 / max(players - 1, 1)
    pieces = [*prior, *evidence]

    def fitted(prior_weights: Iterable[float], weights: Iterable[float]) -> list[float]:
        return _fit(players, zip(pieces, [*prior_weights, *weights], strict=True))

    draws = [
        fitted(
            [share * _normal(chance) ** 2 for _ in prior],
            [_gamma(count, chance) for count in evidence.values()],
        )
        for _ in range(_DRAWS)
    ]
    intervals = [_middle(draw[player] for draw in draws) for player in range(players)]
    gaps = {(a, b): _middle(draw[a] - draw[b] for draw in draws) for a, b in pairs}
    close = [pair for pair, (low, high) in gaps.items() if low <= 0 <= high]
    ratings = fitted([share] * len(prior), evidence.values())
    return Ratings(list(map(round, ratings)), intervals, close)


def _fit(players: int, evidence: Iterable[tuple[Meetings, float]]) -> list[float]:
    """By Newman's iteration, which needs a few rounds where Zermelo's needs hundreds."""
    everyone, strength = range(players), [1.0] * players
    won = [[1e-6] * players for _ in everyone]
    for meetings, weight in evidence:
        for a, b, score in meetings:
            won[a][b] += weight * score
            won[b][a] += weight * (1 - score)
    for _ in range(50):
        before = strength.copy()
        for a in everyone if players > 1 else ():
            others = [(b, strength[a] + strength[b]) for b in everyone if b != a]
            wins = sum(won[a][b] * strength[b] / both for b, both in others)
            strength[a] = wins / sum(won[b][a] / both for b, both in others)
        if all(abs(now / was - 1) < 1e-4 for now, was in zip(strength, before, strict=True)):
            break
    points = [400 * log10(each) for each in strength]
    return [FIRST_RATING + each - fmean(points) for each in points]


def _middle(values: Iterable[float]) -> tuple[int, int]:
    ordered = sorted(values)
    return round(ordered[len(ordered) // 40]), round(ordered[-1 - len(ordered) // 40])


def _normal(chance: Chance) -> float:
    return NormalDist().inv_cdf((chance.below(1 << 40) + 0.5) / (1 << 40))


def _gamma(shape: int, chance: Chance) -> float:
    """Wilson and Hilferty's approximation."""
    return shape * max(1 - 1 / (9 * shape) + _normal(chance) / (3 * sqrt(shape)), 0) ** 3
