"""The price at which a unit's worth is one half."""

import math
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from core.battle.lab.bouts import Bench
from core.battle.lab.worth import ROOM, PricedUnit, Worth, measure
from core.chance import branch

ROUGH_STEPS = 8
MOST_ROUNDS = 5
CLOSE_ENOUGH = 0.07  # of the price, either way


class Price(NamedTuple):
    """In gold, with its 95% interval."""

    exact: float
    low: float
    high: float
    slope: float  # the worth that each further piece of gold takes away
    bound: int = 0  # -1: not even worth the least price; 1: worth more than any army can match

    @property
    def gold(self) -> int:
        """The least whole cost at which it is no bargain."""
        return math.ceil(self.exact)


@dataclass(slots=True)
class Pricing:
    """It halves the range of prices on a few battles each. Then it measures well on either side
    of what it found, and draws a line. Its own cost plays no part, so a wrong one cannot mislead.
    """

    offer: PricedUnit
    runs: int
    price: Price | None = None

    @property
    def most(self) -> float:
        """Beyond this, the enemy has no tiles left to spend the gold on."""
        units = self.offer.units
        prices = [units.by_id[name].price for name in units.placeable if name != self.offer.unit]
        return max(ROOM * sum(prices) / len(prices) / 1.5, 2)

    def at(self, price: float, runs: int, *labels: int | str) -> Worth:
        seed = branch(self.offer.seed, "pricing", *labels)
        return Worth(self.offer._replace(price=price, seed=seed), runs)

    def fill(self, workers: Bench) -> Iterator[float]:
        middle = yield from self._rough(workers)
        pair = self._pair(middle, 0)
        for turn in range(1, MOST_ROUNDS + 1):
            for worth in pair:
                worth.runs += self.runs
            for done in measure(pair, workers):
                yield 0.2 + 0.8 * (turn - 1 + done) / MOST_ROUNDS
            price = self._line(*pair)
            if price.bound or price.high - price.low <= 2 * CLOSE_ENOUGH * price.exact:
                break
            if not pair[0].offer.price <= price.exact <= pair[1].offer.price:
                pair = self._pair(price.exact, turn)
        self.price = price

    def _rough(self, workers: Bench) -> Generator[float, None, float]:
        low, high = 1.0, self.most
        for step in range(ROUGH_STEPS):
            worth = self.at(math.sqrt(low * high), max(self.runs // 4, 1), "rough", step)
            for _ in measure([worth], workers):
                yield 0.2 * step / ROUGH_STEPS
            price = worth.offer.price
            low, high = (price, high) if worth.score.share > 0.5 else (low, price)
        return math.sqrt(low * high)

    def _pair(self, middle: float, turn: int) -> list[Worth]:
        """Far enough apart for a clear slope, and near enough for a straight line."""
        step = max(0.2 * middle, self.most / 130)
        prices = max(middle - step, 0), min(middle + step, self.most)
        return [self.at(price, 0, turn, index) for index, price in enumerate(prices)]

    def _line(self, cheap: Worth, dear: Worth) -> Price:
        low, high = cheap.offer.price, dear.offer.price
        above, below = cheap.score.share - 0.5, dear.score.share - 0.5
        if below >= 0 and high == self.most:
            return Price(high, high, high, 0, bound=1)
        if above <= 0 and low == 0:
            return Price(1, 1, 1, max((above - below) / high, 0), bound=-1)
        if above <= below:  # Too few runs to see a slope.
            return Price((low + high) / 2, 1, self.most, 0)
        slope, part = (above - below) / (high - low), above / (above - below)
        exact = min(max(low + above / slope, low / 2, 1), 2 * high, self.most)
        # A result's standard deviation is at most a half.
        doubt = 1.96 * 0.5 * math.sqrt(((1 - part) ** 2 + part**2) / cheap.score.battles) / slope
        return Price(exact, max(exact - doubt, 1), min(exact + doubt, self.most), slope)
