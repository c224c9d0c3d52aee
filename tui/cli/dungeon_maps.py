"""The map, config and Sokoban level that `triptych dungeon` commands take."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from core.dungeon import Dungeon, load_level
from core.dungeon.advice import warnings
from core.dungeon.formats.catalogue import collection_in, puzzle_level
from core.dungeon.formats.configfile import ConfigFile, config_near, read_config
from core.dungeon.model.config import Config
from core.errors import BadInput
from core.text import counted, plain


def warn(source: str, remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(plain(f"warning: {source}: {remark}"), file=sys.stderr)


def config_of(options: Namespace) -> Config | None:
    """The config that `--config` names. What is odd about it goes to standard error."""
    config, remarks = _config(options)
    warn(options.config, remarks)
    return config


def _config(options: Namespace) -> tuple[Config | None, list[str]]:
    if options.config is None:
        return None, []
    config, remarks = read_config(options.config)
    if (mode := getattr(options, "mode", None)) not in (None, "standard"):
        return config, [*remarks, f"the later rules have no modes, so '{mode}' is ignored"]
    return config, [*remarks]


def config_nearby(source: str) -> list[str]:
    """A warning for a map that was given no config but has one."""
    if not (near := config_near(source)):
        return []
    return [f"the 2021 rules apply, but this map has a config; add --config {near}"]


def game_of(options: Namespace, seed: int, on_screen: bool = False) -> Dungeon:
    """A screen hides standard error until it closes, so its log gets the warnings too."""
    level, (config, remarks) = load_level(options.map, options.level), _config(options)
    remarks = remarks if config else config_nearby(options.map)
    warn(options.config or options.map, remarks)
    if on_screen:
        level = replace(level, remarks=(*level.remarks, *remarks))
    return Dungeon(level, options.mode or "standard", seed, config=config)


def check_map(source: str, number: int | None, file: ConfigFile | None) -> list[str]:
    """The warnings for a map, or for every level of a collection. Raises BadInput."""
    config = file.config if file else None
    remarks = [f"config: {remark}" for remark in file.remarks] if file else config_nearby(source)
    if number is not None or not (collection := collection_in(source)):
        return remarks + warnings(Dungeon(load_level(source, number), config=config).world)
    if faults := [fault for puzzle in collection.puzzles if (fault := puzzle.fault)]:
        more = f" (and {counted(len(faults) - 1, 'more level')} with a fault)" * (len(faults) > 1)
        raise BadInput(f"{source}: {faults[0]}{more}")
    for puzzle in collection.puzzles:
        world = Dungeon(puzzle_level(collection, puzzle.number), config=config).world
        remarks += [f"level {puzzle.number}: {remark}" for remark in warnings(world)]
    return remarks
