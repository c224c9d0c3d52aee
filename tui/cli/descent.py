"""`triptych dungeon descent ...`"""

from argparse import Namespace
from collections import Counter
from functools import partial
from typing import TYPE_CHECKING

from core.errors import BadInput
from core.text import as_name, counted
from tui.cli.options import print_json
from tui.cli.parser import MATCH, RECORDED, Parser
from tui.cli.playing.matches import play_match
from tui.cli.playing.recorded import play_on_screen, run_by_lines

if TYPE_CHECKING:
    from core.descent import Descent


_BOTS = "rusher", "careful", "skirmisher", "tactician", "flatfoot", "brawler"


def add_commands(commands: Parser) -> None:
    group = commands.group("descent", "A roguelike: ten floors, one life")
    _add_kit_and_tier(group.command("play", _play, RECORDED))
    _add_kit_and_tier(group.command("run", _run, f"{RECORDED} --json"))
    _add_kit_and_tier(match := group.command("match", _match, f"{MATCH} --pack"))
    match.add_argument("--bot", type=as_name, choices=_BOTS, required=True)


def _add_kit_and_tier(parser: Parser) -> list[str]:
    parser.add_argument("--kit", type=as_name, metavar="ID", help="knight, ranger or sapper")
    parser.number("--tier", 1, 99, "1 to 5, default 1")
    return ["kit", "tier"]


add_arena_options = _add_kit_and_tier


def _chosen(options: Namespace) -> dict[str, str]:
    chosen = {name: str(value) for name in ("kit", "tier") if (value := getattr(options, name))}
    if chosen and getattr(options, "go_on", False):
        raise BadInput("--continue takes no --kit or --tier: that run keeps what it began with")
    if getattr(options, "daily", False):
        if chosen not in ({}, {"tier": "1"}):
            raise BadInput("--daily takes no --kit or --tier: that run is the same for everyone")
        return {}
    return chosen


def _begin(options: Namespace, chosen: dict[str, str], seed: int, day: dict[str, str]) -> "Descent":
    from core.descent import Descent, load_content

    return Descent(load_content(options.packs), seed, chosen | day)


def _play(options: Namespace) -> int:
    """Begin a run on the screen."""
    is_dealt = options.seed is not None or options.daily or options.go_on
    begin = partial(_begin, options, _chosen(options))
    return play_on_screen(options, "descent", begin, asks_kit=not (options.kit or is_dealt))


def _run(options: Namespace) -> None:
    """Play by lines: steps, explore, fire X Y, throw X Y, bash DIRECTION, pick N and more."""
    run_by_lines(options, "descent", partial(_begin, options, _chosen(options)))


def _match(options: Namespace) -> None:
    """Let a bot play many runs."""
    from core.descent import starter

    runs = play_match(options, starter(options.packs, **_chosen(options)), [options.bot], "run")
    deaths = Counter(run.stage for run in runs if run.winner is None)
    wins = len(runs) - deaths.total()
    if options.json:
        print_json({"games": len(runs), "wins": wins, "floors": [run.stage for run in runs]})
        return
    print(f"{options.bot} won {wins} of {counted(len(runs), 'run')}")
    for floor, count in sorted(deaths.items()):
        print(f"died on floor {floor:>2}: {count}")
