"""`triptych dungeon descent ...`"""

from argparse import Namespace
from collections import Counter
from typing import TYPE_CHECKING

from core.chance import branch
from core.text import as_name, counted
from tui.cli.options import (
    Commands,
    add_command,
    add_group,
    add_json,
    add_seed,
    open_screen,
    print_json,
    seed_of,
    whole,
)
from tui.cli.recorded import add_start_options, run_by_lines, start_of

if TYPE_CHECKING:
    from textual.screen import Screen

    from core.dungeon.descent import Descent


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "descent", "A roguelike: ten floors, one life")

    add_start_options(add_command(group, "play", _play))

    parser = add_command(group, "run", _run)
    add_start_options(parser)
    add_json(parser)

    parser = add_command(group, "match", _match)
    parser.add_argument("--bot", type=as_name, choices=("rusher", "careful"), required=True)
    parser.add_argument(
        "--games", type=whole(1, 100_000), default=20, metavar="N", help="default 20"
    )
    parser.add_argument("--jobs", type=whole(1, 256), metavar="N", help="default: every core")
    add_seed(parser)
    add_json(parser)


def _game(options: Namespace) -> "Descent":
    from core.dungeon.descent import Descent

    seed, day = start_of(options, "descent")
    return Descent(seed, {"daily": day} if day else {})


def _play(options: Namespace) -> int:
    """Begin a run on the screen."""
    game = _game(options)

    def page() -> "Screen[None]":
        from tui.dungeon.descent.play import DescentPage

        return DescentPage(game, record_to=options.record)

    return open_screen(options, page)


def _run(options: Namespace) -> None:
    """Play by lines: the Dungeon's commands, explore, travel X Y, ready TYPE and pick N."""
    from tui.dungeon.descent.by_lines import describe

    run_by_lines(_game(options), options, describe)


def _match(options: Namespace) -> None:
    """Let a bot play many runs."""
    from core.batch import all_cores, in_order
    from core.dungeon.descent.bots import outcome

    seed = seed_of(options)
    tasks = ((options.bot, branch(seed, "run", number)) for number in range(options.games))
    runs = list(in_order(outcome, tasks, min(options.jobs or all_cores(), options.games)))
    wins = sum(won for won, _ in runs)
    if options.json:
        print_json({"games": len(runs), "wins": wins, "floors": [floor for _, floor in runs]})
        return
    print(f"{options.bot} won {wins} of {counted(len(runs), 'run')}")
    for floor, deaths in sorted(Counter(floor for won, floor in runs if not won).items()):
        print(f"died on floor {floor:>2}: {deaths}")
