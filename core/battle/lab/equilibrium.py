"""The best mix of strategies in a two-player game in which one's gain is the other's loss."""

from collections.abc import Sequence

_TINY = 1e-9


def best_mix(shares: Sequence[Sequence[float]]) -> list[float]:
    """`shares[a][b]` is how often `a` beats `b`. No strategy beats the mix more than half the time.

    It is the usual linear programme, by the simplex method: the largest sum of weights against
    which no strategy scores more than 1. Bland's rule picks the pivots, so that it always ends.
    """
    count = len(shares)
    # Adding 1 makes every payoff positive, and changes no choice.
    table = [
        [*(1 + share for share in row), *(float(other == index) for other in range(count)), 1.0]
        for index, row in enumerate(shares)
    ]
    gains = [-1.0] * count + [0.0] * (count + 1)
    basis = list(range(count, 2 * count))
    while (column := next((c for c in range(2 * count) if gains[c] < -_TINY), None)) is not None:
        _, _, leaving = min(
            (round(row[-1] / row[column], 12), basis[index], index)
            for index, row in enumerate(table)
            if row[column] > _TINY
        )
        pivot = [entry / table[leaving][column] for entry in table[leaving]]
        for row in *table, gains:
            factor = row[column]
            row[:] = [entry - factor * by for entry, by in zip(row, pivot, strict=True)]
        table[leaving], basis[leaving] = pivot, column
    weights = [0.0] * count
    for row, strategy in zip(table, basis, strict=True):
        if strategy < count and row[-1] > _TINY:
            weights[strategy] = row[-1] / gains[-1]
    return weights
