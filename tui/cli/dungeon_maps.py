"""The map, config and Sokoban level that `triptych dungeon` commands take."""

import sys
from argparse import Namespace
from collections.abc import Iterable
from dataclasses import replace

from core.dungeon import Dungeon, load_level
from core.dungeon.advice import warnings
from core.dungeon.formats.catalogue import built_in_name, collection_in, puzzle_level
from core.dungeon.formats.configfile import (
    ConfigFile,
    configs_near,
    own_config,
    parse_config,
    read_config,
)
from core.dungeon.formats.sokoban import is_collection
from core.dungeon.model.config import Config
from core.dungeon.model.level import Level
from core.errors import BadInput
from core.text import counted, plain


def warn(source: str, remarks: Iterable[str]) -> None:
    for remark in remarks:
        print(plain(f"warning: {source}: {remark}"), file=sys.stderr)


def is_undecided(options: Namespace, source: str | None) -> bool:
    """Is it a map for the later rules, with no way to tell which config is meant?"""
    return _wants_config(options, source) and not own_config(str(source))


def _wants_config(options: Namespace, source: str | None) -> bool:
    if options.config is not None or options.rules or not source or built_in_name(source):
        return False
    return not is_collection(source) and bool(configs_near(source))


def config_file(options: Namespace, source: str | None) -> ConfigFile | None:
    """What the options name, or else the map's own config. None stands for the 2021 rules."""
    if options.config is not None:
        return read_config(options.config)
    if not (source and _wants_config(options, source)):
        return parse_config({}) if options.rules == "2023" else None
    if not (own := own_config(source)):
        raise BadInput(
            f"{plain(source)}: none of the configs near this map has its name; choose one, as in "
            f"--config {plain(str(configs_near(source)[0]))}, or add --rules 2021"
        )
    file = read_config(own)
    print(plain(f"{source}: playing by the 2023 rules, with {own}"), file=sys.stderr)
    return file


def config_of(options: Namespace) -> Config | None:
    return _config(options)[0]


def _config(options: Namespace) -> tuple[Config | None, list[str]]:
    """What is odd about it goes to standard error too."""
    if not (file := config_file(options, options.map)):
        return None, []
    remarks = [*file.remarks]
    if (mode := getattr(options, "mode", None)) not in (None, "standard"):
        remarks.append(f"the later rules have no modes, so '{mode}' is ignored")
    warn(file.source, remarks)
    return file.config, remarks


def game_of(options: Namespace, seed: int, on_screen: bool = False) -> Dungeon:
    """A screen hides standard error until it closes, so its log gets the warnings too."""
    level, (config, remarks) = load_level(options.map, options.level), _config(options)
    if on_screen:
        level = replace(level, remarks=(*level.remarks, *remarks))
    return Dungeon(level, options.mode or "standard", seed, config=config)


def check_map(source: str, options: Namespace) -> list[str]:
    """The warnings for a map, or for every level of a collection. Raises BadInput."""
    levels: Iterable[tuple[str, Level]]
    if options.level is not None or not (collection := collection_in(source)):
        levels = [("", load_level(source, options.level))]
    elif faults := [fault for puzzle in collection.puzzles if (fault := puzzle.fault)]:
        more = f" (and {counted(len(faults) - 1, 'more level')} with a fault)" * (len(faults) > 1)
        raise BadInput(f"{source}: {faults[0]}{more}")
    else:
        numbers = range(1, len(collection.puzzles) + 1)
        levels = ((f"level {n}: ", puzzle_level(collection, n)) for n in numbers)
    config, odd, _ = config_file(options, source) or (None, (), "")
    remarks = [f"config: {remark}" for remark in odd]
    for place, level in levels:
        remarks += [place + remark for remark in warnings(Dungeon(level, config=config).world)]
    return remarks
