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
    jobs_of,
    print_json,
    seed_of,
)
from tui.cli.recorded import (
    add_match_options,
    add_start_options,
    play_on_screen,
    run_by_lines,
    start_of,
)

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


def _game(options: Namespace) -> "Descent":
    from core.descent import Descent

    seed, day = start_of(options, "descent")
    return Descent(seed, {"daily": day} if day else {})


def _play(options: Namespace) -> int:
    """Begin a run on the screen."""
    game = _game(options)

    from tui.descent.play import DescentPage

    return play_on_screen(options, lambda: DescentPage(game, options.record))


def _run(options: Namespace) -> None:
    """Play by lines: the Dungeon's commands, explore, travel X Y, ready TYPE and pick N."""
    from tui.descent.by_lines import describe

    run_by_lines(_game(options), options, describe)


def _match(options: Namespace) -> None:
    """Let a bot play many runs."""
    from core.batch import in_order
    from core.descent.bots import outcome
    from tui.cli.output import with_progress

    seed = seed_of(options)
    tasks = ((options.bot, branch(seed, "run", number)) for number in range(options.games))
    runs: list[tuple[bool, int]] = []
    played = in_order(outcome, tasks, min(jobs_of(options), options.games))
    with_progress(map(runs.append, played), lambda _: len(runs) / options.games)
    wins = sum(won for won, _ in runs)
    if options.json:
        print_json({"games": len(runs), "wins": wins, "floors": [floor for _, floor in runs]})
        return
    print(f"{options.bot} won {wins} of {counted(len(runs), 'run')}")
    for floor, deaths in sorted(Counter(floor for won, floor in runs if not won).items()):
        print(f"died on floor {floor:>2}: {deaths}")
