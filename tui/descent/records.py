"""The player's best runs."""

from datetime import date

from pydantic import Field

from core.descent import Descent
from core.store.forms import Form, Label, Whole
from core.store.saves import SaveStore
from tui.descent.wording import fate

_NOTE, _KEPT = "descent", 10


class Result(Form):
    score: Whole
    fate: Label
    day: date
    daily: bool = False


class Records(Form):
    runs: Whole = 0
    wins: Whole = 0
    best: list[Result] = Field(default_factory=list)


def recall(store: SaveStore) -> Records:
    return store.recall_as(_NOTE, Records)


def result_of(game: Descent) -> Result:
    score, daily = sum(game.view.score), "daily" in game.options
    return Result(score=score, fate=fate(game), day=date.today(), daily=daily)


def add(store: SaveStore, game: Descent) -> None:
    def with_run(records: Records) -> Records:
        best = sorted([*records.best, result_of(game)], key=lambda result: -result.score)
        wins = records.wins + (game.over == "won")
        return Records(runs=records.runs + 1, wins=wins, best=best[:_KEPT])

    store.amend(_NOTE, Records, with_run)
