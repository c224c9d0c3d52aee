"""The Dungeon: boulders, keys, monsters, circuits and time travel, on Dungeonmania maps."""

from core.dungeon.formats.catalogue import load_level
from core.dungeon.formats.configfile import load_config
from core.dungeon.formats.mapfile import parse_level
from core.dungeon.game import Dungeon
from core.dungeon.generator import generate
from core.dungeon.solver import solve

__all__ = ["Dungeon", "generate", "load_config", "load_level", "parse_level", "solve"]
