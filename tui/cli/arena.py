"""`triptych arena`: bots against each other, with ratings."""

import sys
from argparse import Namespace
from importlib import import_module
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING

from core.chance import seed_or_fresh
from core.errors import BadInput
from core.games import SEATS
from core.store.files import DATA
from core.text import as_name, counted, plain
from tui.cli.options import jobs_of, print_json, with_progress
from tui.cli.parser import MATCH, Parser, decimal
from tui.games import ALL

if TYPE_CHECKING:
    from core.play.arena import Arena
    from core.play.match import PlayedGame


def add_commands(commands: Parser) -> None:
    arena = commands.group("arena", "Let bots meet, yours too, and rate them")
    for kind in SEATS:
        parser = arena.command(kind, _compete, f"{MATCH} --pack")
        about = "a built-in name, or a command line such as 'python mine.py'; repeat it for each"
        parser.add_argument("--bot", action="append", required=True, help=about)
        about = "for a command (default 5)"
        parser.add_argument(
            "--seconds", type=decimal(0.01, 3600), default=5, metavar="S", help=about
        )
        parser.add_argument("--keep", type=Path, metavar="DIR", help="for recordings and errors")
        own = import_module(f"tui.cli.{kind}").add_arena_options(parser)
        parser.set_defaults(kind=kind, captains=None, own=own)
    arena.command("starter", _starter).add_argument("game", type=as_name, choices=list(SEATS))


def _starter(options: Namespace) -> None:
    """Print a small bot in Python, to be improved."""
    print((DATA / "starters" / f"{options.game}.py").read_text(encoding="utf-8"), end="")


def _compete(options: Namespace) -> None:
    """Let the bots play on the same seeds. Ctrl-C prints what is known."""
    from contextlib import closing

    from core.play.arena import Arena
    from core.play.packs import read_packs

    captains = [] if options.captains is None else options.captains.split(",")
    if captains and len(captains) != len(options.bot):
        raise BadInput(f"--captains: name one for each of the {len(options.bot)} bots")
    settings = {name: value for name in options.own if (value := getattr(options, name))}
    settings |= {"seconds": options.seconds, "keeps": bool(options.keep)}
    settings["packs"] = read_packs(options.packs)  # A bad one is named even if no game needs it.
    settings["own"] = [{"captain": as_name(captain)} for captain in captains]
    arena = Arena(options.kind, options.bot, options.games, seed_or_fresh(options.seed), **settings)
    if options.keep:
        options.keep.mkdir(parents=True, exist_ok=True)
    if options.seed is None:
        print(f"seed {arena.seed}", file=sys.stderr)

    try:
        with closing(arena.play(jobs_of(options))) as games:
            kept = (_keep(options.keep, arena, *each) for each in enumerate(games, 1))
            with_progress(kept, lambda number: number / arena.total)
    except KeyboardInterrupt:
        _print(arena, options)
        raise
    _print(arena, options)


def _keep(folder: Path | None, arena: "Arena", number: int, played: "PlayedGame") -> int:
    """What an earlier run has kept stays."""
    if folder and played.recording:
        bots = "-v-".join(str(bot + 1) for bot in played.bots)
        names = (f"{arena.kind}-{number:04}-{bots}" + f"-{n}" * (n > 1) for n in count(1))
        name = next(name for name in names if not (folder / f"{name}.json").exists())
        played.recording.write(file := folder / f"{name}.json")
        if number == 1:
            print(f"The first game is kept as {plain(str(file))}", file=sys.stderr)
        for bot, errors in played.errors.items():
            (folder / f"{name}.bot{bot + 1}.stderr").write_bytes(errors)
    return number


def _print(arena: "Arena", options: Namespace) -> None:
    result = arena.to_json()
    bots = result["bots"]
    names = [plain(bot["bot"]) for bot in bots]
    names = [name + f" (bot {n})" * (names.count(name) > 1) for n, name in enumerate(names, 1)]
    for name, bot in zip(names, bots, strict=True):
        for cause, times in bot["causes"].items():
            print(f"{name} forfeited {counted(times, 'game')}: {cause}", file=sys.stderr)
    if options.json:
        print_json(result)
        return
    alone, width = arena.seats == 1, min(max(map(len, [*names, "Bot"])), 28)
    last, key = ("Score", "mean_score") if alone else ("Drawn", "draws")
    played = counted(result["games"], "run" if alone else "game")
    each = "bot; wins, and then scores, give the ratings" if alone else "pair"
    print(f"{ALL[arena.kind].name}: {played} for each {each}")
    print(f"{'Bot':{width}}  Rating  95% interval    Won  Lost  {last}  Forfeits")
    for name, bot in sorted(zip(names, bots, strict=True), key=lambda pair: -pair[1]["rating"]):
        name = name if len(name) <= width else f"{name}\n{'':{width}}"
        rating = "{:>6}  {:>4} to {:<4}".format(bot["rating"], *bot["interval"])
        counts = f"{bot['wins']:>5} {bot['losses']:>5} {bot[key]:>6} {bot['forfeits']:>9}"
        print(f"{name:{width}}  {rating}  {counts}")
    for one, pairs in groupby(result["too_close"], key=itemgetter(0)):
        first, *more = (names[other] for _, other in pairs)
        if more:
            print(f"{names[one]} cannot be told apart yet from {', '.join([first, *more])}.")
        else:
            print(f"{names[one]} and {first} cannot be told apart yet.")
