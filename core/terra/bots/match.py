"""Games in generated labyrinths, for a match or a script."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from core.games import Start
from core.terra.generator import generate
from core.terra.referee.game import Terra


def starter(packs: Sequence[object] = (), **shape: Any) -> Start:
    """`shape` is for `generate`. No pack holds anything for this game."""
    return partial(fresh_game, **shape)


def fresh_game(seed: int, options: object = None, **shape: Any) -> Terra:
    return Terra(generate(seed, **shape), seed)
