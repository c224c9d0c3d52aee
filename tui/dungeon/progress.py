"""The Dungeon's progress in the saves folder."""

from collections.abc import Callable
from contextlib import suppress

from core.dungeon.progress import Endless, Progress
from core.errors import BadInput
from core.store.saves import Save, SaveStore
from tui.dungeon.puzzles import record_moves
from tui.dungeon.run import Run

_NOTE = "dungeon"


def recall(store: SaveStore) -> Progress:
    return store.recall_as(_NOTE, Progress)


def amend(store: SaveStore, change: Callable[[Progress], Progress]) -> None:
    store.amend(_NOTE, Progress, change)


def record_win(store: SaveStore, run: Run) -> int | None:
    """Returns the earlier best for the level and mode."""
    game, level, endless = run.game, run.built_in, run.endless
    if run.puzzle:
        return record_moves(store, run.puzzle, game.moves)
    if level:
        earlier = recall(store).bests(level, game.level).get(game.mode)
        amend(store, lambda progress: progress.having_won(level, game))
        return earlier
    if endless:
        amend(store, lambda progress: progress.having_cleared(endless))
    return None


def floors_under_way(store: SaveStore) -> dict[Endless, Save]:
    """The floors of Endless that were left half done, the latest first."""
    found: dict[Endless, Save] = {}
    for save in store.saves():
        if save.automatic and save.game == "dungeon":
            with suppress(BadInput):
                match store.load(save).get("endless"):
                    case [int(seed), int(floor)]:
                        found.setdefault(Endless(seed, floor), save)
    return found
