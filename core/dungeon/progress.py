"""What lasts from game to game: the mode, the levels won, and how far Endless has gone."""

from typing import Annotated, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, Field

from core.batch import Stop, never
from core.dungeon.game import Dungeon
from core.dungeon.generator import endless_floor
from core.dungeon.model.kinds import Mode
from core.dungeon.model.level import Level
from core.store.forms import Form, Whole, loose_name
from core.text import as_name

AnyMode = Annotated[Mode, BeforeValidator(loose_name)]
LevelName = Annotated[str, BeforeValidator(lambda name: as_name(str(name)).replace("_", "-"))]

# Bests of 1.0.0 and 1.1.0 name no map. They count for the maps of 1.1.0, but two of those were new,
# and a best below their fewest possible moves was made on the older map.
_MAPS_OF_1_1 = {
    "first-steps": "76d064d1",
    "lock-and-key": "70561617",
    "heavy-lifting": "87244945",
    "looking-glass": "79307c29",
    "steel-first": "9be21e68",
    "the-mire": "ca6ba3fa",
    "hired-help": "252c8068",
    "the-workshop": "bc12c7ff",
    "now-you-see-me": "2a2229ef",
    "demolition": "0eb3b132",
    "live-wire": "c9235ac0",
    "logic-gates": "7dd9baea",
    "same-instant": "3ef3377d",
    "second-chance": "c017ecf2",
    "an-old-friend": "ae417630",
    "the-gauntlet": "e1af0560",
}
_FEWEST_POSSIBLE = {"the-mire": 33, "hired-help": 25}


class Endless(NamedTuple):
    """A floor of the endless dungeon."""

    seed: Whole
    floor: Annotated[Whole, Field(ge=1, le=100_000)] = 1

    def deeper(self) -> "Endless":
        return Endless(self.seed, self.floor + 1)

    def dig(self, mode: str, stop: Stop = never) -> Dungeon:
        return endless_floor(self.seed, self.floor, mode, stop)


class Progress(Form):
    mode: AnyMode = Mode.STANDARD
    best: dict[LevelName, dict[AnyMode, Whole]] = Field(default_factory=dict)
    """The fewest moves for each built-in level that was won, by NAME@FINGERPRINT of its map."""
    endless: Endless | None = None
    """The floor that comes next."""
    deepest: Whole = 0

    def in_mode(self, mode: str) -> Self:
        return self.model_copy(update={"mode": Mode(mode)})

    def has_won(self, name: str) -> bool:
        """On any of the maps that the level has had."""
        return any(key.partition("@")[0] == name for key in self.best)

    def bests(self, name: str, level: Level) -> dict[Mode, int]:
        unmarked = self.best.get(name, {}) if _MAPS_OF_1_1.get(name) == level.fingerprint else {}
        fewest = _FEWEST_POSSIBLE.get(name, 0)
        older = {mode: moves for mode, moves in unmarked.items() if moves >= fewest}
        return older | self.best.get(f"{name}@{level.fingerprint}", {})

    def having_won(self, name: str, game: Dungeon) -> Self:
        bests = self.bests(name, game.level)
        bests[game.mode] = min(game.moves, bests.get(game.mode, game.moves))
        marked = {f"{name}@{game.level.fingerprint}": bests}
        return self.model_copy(update={"best": self.best | marked})

    def having_cleared(self, endless: Endless) -> Self:
        deepest = max(self.deepest, endless.floor)
        return self.model_copy(update={"endless": endless.deeper(), "deepest": deepest})


class FewestMoves(BaseModel):
    fewest_moves: dict[str, Annotated[int, Field(ge=1)]] = {}
    """For each Sokoban level that was solved, by its board's fingerprint."""

    def having_solved(self, board: str, moves: int) -> "FewestMoves":
        best = min(moves, self.fewest_moves.get(board, moves))
        return FewestMoves(fewest_moves=self.fewest_moves | {board: best})
