"""The Dungeon: boulders, keys, monsters, circuits and time travel, on Dungeonmania maps."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from core.dungeon.formats.catalogue import load_level
from core.dungeon.formats.configfile import load_config
from core.dungeon.formats.mapfile import parse_level
from core.dungeon.game import Dungeon
from core.dungeon.generator import generate
from core.dungeon.model.level import Level
from core.dungeon.solver import solve
from core.games import Start

__all__ = ["Dungeon", "generate", "load_config", "load_level", "parse_level", "solve"]


def starter(packs: Sequence[object] = (), level: str | None = None, **setting: Any) -> Start:
    """Without a `level`, each seed has its own generated one. No pack holds anything for it."""
    return partial(_fresh_game, load_level(level) if level else None, **setting)


def _fresh_game(level: Level | None, seed: int, options: object, **setting: Any) -> Dungeon:
    return Dungeon(level or generate(seed), seed=seed, **setting)
