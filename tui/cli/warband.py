"""`triptych battle warband`: on the screen, by lines, and between bots."""

from argparse import Namespace
from typing import TYPE_CHECKING, TypeVar

from core.errors import BadInput
from core.text import as_name, counted, quoted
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
    from core.warband.game import Warband

Game = TypeVar("Game", bound="Warband")

_RIVALS = "random, recruit, veteran or champion"


def add_commands(battle: Commands) -> None:
    warband = add_group(battle, "warband", "A match with a lasting army, a shop and a rival")

    for name, handler in (("play", play), ("run", run)):
        parser = add_command(warband, name, handler)
        parser.add_argument("--rival", type=as_name, metavar="LEVEL", help=_RIVALS)
        add_start_options(parser)
    add_json(parser)

    parser = add_command(warband, "match", match)
    parser.add_argument("--bots", required=True, metavar="A,B", help=f"each of them {_RIVALS}")
    add_match_options(parser)


def play(options: Namespace) -> int:
    """Play a match on the screen."""
    from core.warband.game import Warband

    game = _started(Warband, options)

    from tui.warband.solo import SoloPage

    return play_on_screen(options, lambda: SoloPage(game, options.record))


def run(options: Namespace) -> None:
    """Play a match by lines. With --json, a program can play."""
    from core.warband.game import Warband
    from tui.warband.by_lines import SpokenWarband, describe

    if options.json:
        run_by_lines(_started(Warband, options), options, lambda game, happened: ())
    else:
        run_by_lines(_started(SpokenWarband, options), options, describe)


def match(options: Namespace) -> None:
    """Let two bots play many matches, taking each side in turn."""
    from core.warband.rivals.series import Tally, series
    from tui.battle.wording import share
    from tui.cli.output import with_progress

    names = [as_name(name) for name in options.bots.split(",")]
    if len(names) != 2:
        raise BadInput(f"--bots: {quoted(options.bots)} is not two bots, such as recruit,veteran")
    games, bots = options.games, (names[0], names[1])
    tallies = series(bots, games, seed_of(options), jobs_of(options))
    tally = with_progress(tallies, lambda tally: tally.games / games) or Tally()
    if options.json:
        print_json(tally.to_json())
        return
    for bot, wins in zip(bots, tally.wins, strict=True):
        print(f"{bot} won {wins} of {games}: {share(wins, games)}")
    print(f"{counted(tally.draws, 'draw')}; the median match had {tally.median_rounds:g} rounds.")


def _started(kind: type[Game], options: Namespace) -> Game:
    seed, day = start_of(options, "warband")
    return kind.start(seed, options.rival, day)
