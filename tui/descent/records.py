"""What a `Recorder` needs to know of a run."""

from datetime import date

from core.descent import Descent
from core.descent.records import Records, Result
from core.records import counts
from core.store.saves import SaveStore
from tui.descent.wording import fate

_NOTE = "descent"


def recall(store: SaveStore) -> Records:
    return store.recall_as(_NOTE, Records)


def result_of(game: Descent) -> Result:
    daily = "daily" in game.options
    return Result(score=game.score, fate=fate(game), day=date.today(), daily=daily)


def count(store: SaveStore, game: Descent) -> None:
    if counts(game.content, game.options):
        store.amend(_NOTE, Records, lambda records: records.with_run(game, result_of(game)))


def has_played(store: SaveStore, day: str) -> bool:
    return recall(store).daily == day


def progress(game: Descent) -> str:
    return f"{fate(game)}, score {game.score}" + " (practice)" * ("practice" in game.options)


def outcome(game: Descent) -> str:
    """For a daily board."""
    verb = {"won": "won", "dead": "died", None: "stopped"}[game.over]
    return f"{verb} on floor {game.stage}"
