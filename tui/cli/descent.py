"""`triptych dungeon descent ...`"""

from argparse import Namespace
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from core.text import as_name, counted
from tui.cli.options import Commands, add_command, add_group, add_json, add_packs, print_json
from tui.cli.playing.matches import add_match_options, play_match
from tui.cli.playing.recorded import add_start_options, play_on_screen, run_by_lines

if TYPE_CHECKING:
    from core.descent import Descent


def add_commands(commands: Commands) -> None:
    group = add_group(commands, "descent", "A roguelike: ten floors, one life")

    add_start_options(add_command(group, "play", _play))

    parser = add_command(group, "run", _run)
    add_start_options(parser)
    add_json(parser)

    parser = add_command(group, "match", _match)
    parser.add_argument("--bot", type=as_name, choices=("rusher", "careful"), required=True)
    add_match_options(parser)
    add_packs(parser)


def _begin(options: Namespace, seed: int, day: dict[str, str]) -> "Descent":
    from core.descent import Descent, load_content

    return Descent(load_content(options.packs), seed, day)


def _play(options: Namespace) -> int:
    """Begin a run on the screen."""
    return play_on_screen(options, "descent", partial(_begin, options))


def _run(options: Namespace) -> None:
    """Play by lines: the Dungeon's commands, explore, travel X Y, ready TYPE and pick N."""
    run_by_lines(options, "descent", partial(_begin, options))


def _match(options: Namespace) -> None:
    """Let a bot play many runs."""
    from core.descent import Descent, load_content

    runs = play_match(options, partial(Descent, load_content(options.packs)), [options.bot], "run")
    deaths = Counter(run.stage for run in runs if run.winner is None)
    wins = len(runs) - deaths.total()
    if options.json:
        print_json({"games": len(runs), "wins": wins, "floors": [run.stage for run in runs]})
        return
    print(f"{options.bot} won {wins} of {counted(len(runs), 'run')}")
    for floor, count in sorted(deaths.items()):
        print(f"died on floor {floor:>2}: {count}")
