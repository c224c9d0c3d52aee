"""The player's best runs, and what a `Recorder` needs to know of a run."""

from datetime import date

from pydantic import Field

from core.descent import Descent
from core.store.forms import Form, Label, Whole
from core.store.saves import SaveStore
from tui.descent.wording import fate
from tui.packs.usual import unusual

_NOTE, _KEPT = "descent", 10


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


def recall(store: SaveStore) -> Records:
    return store.recall_as(_NOTE, Records)


def result_of(game: Descent) -> Result:
    score, daily = sum(game.view().score), "daily" in game.options
    return Result(score=score, fate=fate(game), day=date.today(), daily=daily)


def count(store: SaveStore, game: Descent) -> None:
    def with_run(records: Records) -> Records:
        best = sorted([*records.best, result_of(game)], key=lambda result: -result.score)
        wins = records.wins + (game.over == "won")
        daily = max(records.daily, game.options.get("daily", ""))
        tier = game.start.tier if game.over == "won" and game.content.tiers else 0
        runs, tier_won = records.runs + 1, max(records.tier_won, tier)
        return Records(runs=runs, wins=wins, tier_won=tier_won, daily=daily, best=best[:_KEPT])

    if "practice" not in game.options and not unusual(game.content):
        store.amend(_NOTE, Records, with_run)


def has_played(store: SaveStore, day: str) -> bool:
    return recall(store).daily == day


def progress(game: Descent) -> str:
    return f"{fate(game)}, score {game.score}" + " (practice)" * ("practice" in game.options)


def outcome(game: Descent) -> str:
    """For a daily board."""
    verb = {"won": "won", "dead": "died", None: "stopped"}[game.over]
    return f"{verb} on floor {game.stage}"
