"""What lasts from game to game: the mode, the levels won, and how far Endless has gone."""

from typing import Annotated, NamedTuple, Self

from pydantic import BeforeValidator, Field

from core.batch import Stop
from core.dungeon.game import Dungeon
from core.dungeon.generator import endless_floor
from core.dungeon.model.kinds import Mode
from core.store.forms import Form, Whole, loose_name
from core.text import as_name

AnyMode = Annotated[Mode, BeforeValidator(loose_name)]
LevelName = Annotated[str, BeforeValidator(lambda name: as_name(str(name)).replace("_", "-"))]


class Endless(NamedTuple):
    """A floor of the endless dungeon."""

    seed: Whole
    floor: Annotated[Whole, Field(ge=1, le=100_000)] = 1

    def deeper(self) -> "Endless":
        return Endless(self.seed, self.floor + 1)

    def dig(self, mode: str, stop: Stop | None = None) -> Dungeon:
        return endless_floor(self.seed, self.floor, mode, stop)


class Progress(Form):
    mode: AnyMode = Mode.STANDARD
    best: dict[LevelName, dict[AnyMode, Whole]] = Field(default_factory=dict)
    """The fewest moves in which each built-in level was won."""
    endless: Endless | None = None
    """The floor that comes next."""
    deepest: Whole = 0

    def in_mode(self, mode: str) -> Self:
        return self.model_copy(update={"mode": Mode(mode)})

    def having_won(self, level: str, mode: Mode, moves: int) -> Self:
        best = self.best.get(level, {})
        best = best | {mode: min(moves, best.get(mode, moves))}
        return self.model_copy(update={"best": self.best | {level: best}})

    def having_cleared(self, endless: Endless) -> Self:
        deepest = max(self.deepest, endless.floor)
        return self.model_copy(update={"endless": endless.deeper(), "deepest": deepest})
