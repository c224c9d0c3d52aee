"""`triptych dungeon ...`"""

import os
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from core.chance import seed_or_fresh
from core.errors import BadInput
from core.store.files import map_text
from core.text import as_name, plain
from tui.cli import descent
from tui.cli.options import open_screen, print_json, seed_of
from tui.cli.parser import SHARED, Flags, Parser, decimal, size, whole
from tui.cli.playing.recorded import last_left
from tui.session import Session

if TYPE_CHECKING:
    from core.dungeon import Dungeon

_MAP = "a map file, a Sokoban collection, or the name of a built-in level"
_RULES = "--config|--rules --level"
_OWN: Flags = {
    "--config": dict(metavar="FILE", help="play by the rules from 2022 on"),
    "--rules": dict(choices=("2021", "2023"), help="play by these, with no config"),
    "--level": dict(type=whole(1, 10**6), metavar="N", help="of a Sokoban collection, from 1"),
    "--mode": dict(type=as_name, choices=("peaceful", "standard", "hard"), default="standard"),
}


def add_commands(commands: Parser) -> None:
    group = commands.group("dungeon", "Keys, boulders, monsters and time travel", _OWN)

    descent.add_commands(group)

    parser = group.command("play", _play, f"{_RULES} --mode --seed")
    parser.add_argument("map", metavar="MAP", nargs="?", help=_MAP)
    parser.set_defaults(mode=None)

    parser = group.command("run", _run, f"{_RULES} --mode --seed --json")
    either = parser.add_mutually_exclusive_group(required=True)
    either.add_argument("map", metavar="MAP", nargs="?", help=_MAP)
    either.add_argument("--continue", **SHARED["--continue"])

    parser = group.command("check", _check, f"{_RULES} --json")
    parser.add_argument("maps", metavar="MAP", nargs="+", help=_MAP)

    parser = group.command("generate", _generate, "--mode --seed --json")
    parser.add_argument("--size", type=size, metavar="WxH", help="11x11 to 99x99; default 25x16")
    parser.add_argument("--style", type=as_name, choices=("rooms", "maze"), help="default: by seed")
    parser.number("--danger", 0, 9, "how many enemies", 2, "0-9")

    parser = group.command("solve", _solve, f"{_RULES} --mode --seed --json")
    parser.add_argument("map", metavar="MAP", help=_MAP)
    about = "search N times as far as usual"
    parser.add_argument("--effort", type=decimal(0.01, 1000), default=1, metavar="N", help=about)
    parser.switch("--lurd", "spell moves as Sokoban players do")

    parser = group.command("edit", _edit, _RULES)
    about = f"{_MAP}; a new file's name begins a blank map"
    parser.add_argument("map", metavar="MAP", nargs="?", help=about)

    group.command("levels", _levels)


def _game(options: Namespace) -> "Dungeon":
    from core.dungeon.advice import warnings
    from tui.cli.dungeon_maps import game_of, warn

    seed = seed_or_fresh(options.seed)
    game = game_of(options, seed)
    if options.seed is None:  # Shown only now, so that a bad file gives one line.
        options.seed = seed
        print(f"seed {seed}", file=sys.stderr)
    warn(options.map, warnings(game.world))
    return game


def _play(options: Namespace) -> int:
    """Play on the screen. Without a map: choose a level."""
    from core.dungeon import load_level
    from core.dungeon.formats.catalogue import built_in_name, collection_in
    from core.dungeon.formats.configfile import own_config
    from tui.cli.dungeon_maps import config_of, game_of, is_undecided
    from tui.dungeon import puzzles
    from tui.dungeon.run import Run

    run = config = offered = None
    collection = collection_in(options.map) if options.map else None
    if is_undecided(options, options.map):
        load_level(offered := Path(options.map), options.level)
    elif options.map and not collection:
        game = game_of(options, seed_or_fresh(options.seed), on_screen=True)
        run = Run(game, None if game.config else built_in_name(options.map))
    else:
        config = config_of(options)
        if collection and options.level:
            run = puzzles.begin(collection, options.level, config)
        elif options.level:
            raise BadInput("--level needs a Sokoban collection as the MAP")

    from tui.dungeon.screens.choose_rules import naming
    from tui.dungeon.screens.collection import CollectionPage
    from tui.dungeon.screens.picker import LevelPicker
    from tui.dungeon.screens.play import PlayPage

    if run:
        own = own_config(options.map) if run.game.config and not options.rules else None
        return open_screen(options, lambda: naming(PlayPage(run), options.config or own))
    if collection:
        return open_screen(options, lambda: CollectionPage(collection, config))
    return open_screen(options, lambda: LevelPicker(options.mode, options.seed, config, offered))


def _run(options: Namespace) -> None:
    """Play the commands on standard input, and print the final state."""
    from tui.cli.playing.lines import at_a_keyboard, play_by_lines
    from tui.dungeon.by_lines import Telling

    if not (options.go_on or at_a_keyboard(options)):
        return play_by_lines(Telling(_game(options)), options)

    from tui.dungeon.run import Run
    from tui.keeper import Keeper

    session = Session()
    save = last_left(session.store, "dungeon") if options.go_on else None
    run = Run.from_state(session.store.load(save)) if save else Run(_game(options))
    keeper = Keeper(run.snapshot)
    keeper.resume(session.store, save)
    return play_by_lines(Telling(run.game), options, keeper, session)


def _check(options: Namespace) -> int:
    """Say whether each map opens, and what is odd about it."""
    from tui.cli.dungeon_maps import check_map

    status = 0
    for name in options.maps:
        error, remarks = None, []
        try:
            remarks = check_map(name, options)
        except BadInput as fault:
            status, error = 2, plain(str(fault))
            print(f"triptych: {error}", file=sys.stderr)
        if options.json:
            print_json({"file": name, "ok": not error, "error": error, "warnings": remarks})
        elif not error:
            print(plain("; warning: ".join([f"{name}: ok", *remarks])))
    return status


def _generate(options: Namespace) -> None:
    """Print a new map, which the solver has won with the same mode and seed."""
    from core.dungeon.generator import USUAL_SIZE, check_size, generate

    check_size(tiles := options.size or USUAL_SIZE)
    level = generate(
        seed_of(options), tiles, style=options.style, danger=options.danger, mode=options.mode
    )
    print(map_text(level.content), end="")


def _solve(options: Namespace) -> int:
    """Print commands that win under `run` with the same mode and seed."""
    from core.dungeon import solve
    from core.dungeon.formats.lurd import lurd_lines
    from core.dungeon.solver.effort import USUAL_EFFORT

    game = _game(options)
    found = solve(game, round(USUAL_EFFORT * options.effort))
    lines = list(lurd_lines(game, found.commands)) if options.lurd else found.commands
    if options.json:
        answer = {"verdict": found.verdict, "reason": found.reason, "commands": lines}
        print_json(answer | {"seed": options.seed})
    elif lines:
        print("\n".join(lines))
    if found.verdict != "won":
        more = f"; try --effort {min(10 * options.effort, 1000):g}" * (found.verdict == "not found")
        print(plain(f"{options.map}: {found.verdict}: {found.reason}{more}"), file=sys.stderr)
    return 0 if found.verdict == "won" else 1


def _edit(options: Namespace) -> int:
    """Open the level editor."""
    from tui.cli.dungeon_maps import config_of, is_undecided
    from tui.dungeon.editor.document import Document

    document = Document.open_or_begin(options.map, options.level) if options.map else Document.new()
    exists = bool(options.map) and os.path.lexists(options.map)
    if not (undecided := exists and is_undecided(options, options.map)):
        options.map = options.map if exists else None
        document.config = config_of(options)

    from tui.dungeon.editor.screen import Editor

    return open_screen(options, lambda: Editor(document, ask_rules=undecided))


def _levels(options: Namespace) -> None:
    """List the built-in levels."""
    from core.dungeon.formats.catalogue import built_in
    from core.dungeon.formats.mapfile import read_level

    for name, path in built_in().items():
        print(f"{name:<16}{read_level(path).lesson}")
