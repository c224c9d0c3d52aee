"""A player's best runs, and the tiers that their wins have opened."""

from datetime import date

from pydantic import Field

from core.descent.game import Descent
from core.store.forms import Form, Label, Whole

_KEPT = 10


class Result(Form):
    score: Whole
    fate: Label
    day: date
    daily: bool = False


class Records(Form):
    runs: Whole = 0
    wins: Whole = 0
    tier_won: Whole = 0  # the highest
    daily: Label = ""  # the day of the last daily run
    best: list[Result] = Field(default_factory=list)

    def with_run(self, game: Descent, result: Result) -> "Records":
        won = game.over == "won"
        return Records(
            runs=self.runs + 1,
            wins=self.wins + won,
            tier_won=max(self.tier_won, game.start.tier if won and game.content.tiers else 0),
            daily=max(self.daily, game.options.get("daily", "")),
            best=sorted([*self.best, result], key=lambda each: -each.score)[:_KEPT],
        )

    def tiers_open(self, tiers: int, counts: bool) -> int:
        """A win opens the next. Runs that do not count could open none, so they have all."""
        return min(max(self.tier_won, 0) + 1, tiers) if counts else tiers
