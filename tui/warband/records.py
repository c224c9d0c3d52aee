"""What a `Recorder` needs to know of a match."""

from core.records import counts
from core.store.saves import SaveStore
from core.warband import Warband
from core.warband.game import PLAYED_ON
from core.warband.record import NOTE, Record
from tui.warband.wording import names_in


def recall(store: SaveStore) -> Record:
    return store.recall_as(NOTE, Record)


def count(store: SaveStore, game: Warband) -> None:
    if counts(game.content, game.options):
        store.amend(NOTE, Record, lambda record: record.after(game))


def has_played(store: SaveStore, day: str) -> bool:
    return recall(store).daily == day


def progress(game: Warband) -> str:
    """A line for Continue and for the list of finished matches."""
    view, (_, rival) = game.view(), names_in(game)
    which = "".join(f"{word}: " for word in ("daily", "practice") if word in game.options)
    verbs = {"won": "beat", "lost": "lost to", "draw": "drew with"}
    which += "played on: " * (PLAYED_ON in game.options)
    standing = verbs[game.over] if game.over else f"round {view.public.round} v"
    line = f"{which}{standing} {rival}, lives {view.lives}-{view.rival_lives}"
    return line[0].upper() + line[1:]


def outcome(game: Warband) -> str:
    """For a daily board."""
    view = game.view()
    verb = {"won": "won", "lost": "lost", "draw": "drew", None: "stopped"}[view.over]
    return f"{verb} in round {view.public.round}, lives {view.lives}:{view.rival_lives}"
