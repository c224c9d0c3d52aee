"""TerraIncognita: find the treasure in a labyrinth that only the referee can see."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from core.games import Start
from core.terra.generator import generate
from core.terra.model.commands import Command
from core.terra.model.messages import Message
from core.terra.notebook.notebook import Notebook
from core.terra.referee.game import Terra
from core.terra.referee.labyrinth import Labyrinth
from core.terra.talk.grammar import parse

__all__ = ["Command", "Labyrinth", "Message", "Notebook", "Terra", "generate", "parse", "starter"]


def starter(packs: Sequence[object] = (), **shape: Any) -> Start:
    """Games in generated labyrinths. `shape` is for `generate`. No pack holds anything for them."""
    return partial(_fresh_game, **shape)


def _fresh_game(seed: int, options: object, **shape: Any) -> Terra:
    return Terra(generate(seed, **shape), seed)
