"""What is remembered between games: the mode, the levels won and the endless dungeon."""

from contextlib import suppress
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from core.dungeon.model.kinds import Mode
from core.saves import SaveStore
from tui.dungeon.run import Run

_NOTE = "dungeon"


class Progress(BaseModel):
    mode: Mode = Mode.STANDARD
    best: dict[str, dict[Mode, int]] = {}
    """The fewest moves in which each built-in level was won."""
    endless: tuple[int, Annotated[int, Field(ge=1, le=100_000)]] | None = None
    """The seed of the last descent, and the floor that comes next."""
    deepest: int = 0

    @classmethod
    def recall(cls, store: SaveStore) -> "Progress":
        with suppress(ValidationError):
            return cls.model_validate(store.recall(_NOTE))
        return cls()

    def remember(self, store: SaveStore) -> None:
        store.remember(_NOTE, self.model_dump(mode="json"))


def record_win(store: SaveStore, run: Run) -> int | None:
    """Returns the earlier best for the level and mode."""
    progress, game, earlier = Progress.recall(store), run.game, None
    if run.built_in:
        best = progress.best.setdefault(run.built_in, {})
        earlier = best.get(game.mode)
        best[game.mode] = min(game.moves, earlier or game.moves)
    elif run.endless:
        seed, floor = run.endless
        progress.endless, progress.deepest = (seed, floor + 1), max(progress.deepest, floor)
    else:
        return None
    progress.remember(store)
    return earlier
