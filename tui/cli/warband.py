"""`triptych battle warband`: on the screen, by lines, and between bots."""

import sys
from argparse import Namespace
from functools import partial
from typing import TYPE_CHECKING

from core.errors import BadInput
from core.text import as_name, counted, quoted
from tui.cli.options import print_json
from tui.cli.parser import MATCH, RECORDED, Parser
from tui.cli.playing.matches import play_match, wins_and_draws
from tui.cli.playing.recorded import play_on_screen, run_by_lines

if TYPE_CHECKING:
    from core.warband import Warband
    from core.warband.content import WarbandContent

_RIVALS = "random, recruit, veteran or champion"
_CAPTAINS = "hilde, sylva, grom, vesper or morwen"


def add_commands(battle: Parser) -> None:
    warband = battle.group("warband", "A match with a lasting army, a shop and a rival")
    for name, handler, more in ("play", play, ""), ("run", run, "--json"):
        parser = warband.command(name, handler, f"{RECORDED} --units {more}")
        parser.add_argument("--rival", metavar="BOT", help=f"{_RIVALS}; or a command line")
        parser.add_argument("--captain", metavar="ID", help=_CAPTAINS)
    parser = warband.command("match", match, f"{MATCH} --units --pack")
    parser.add_argument("--bots", required=True, metavar="A,B", help=f"each of them {_RIVALS}")


def add_arena_options(parser: Parser) -> list[str]:
    """Gives those that the game is started with. A captain belongs to a bot."""
    parser.add_argument("--captains", metavar="A,B", help="one for each bot")
    return []


def play(options: Namespace) -> int:
    """Play a match on the screen."""
    return play_on_screen(options, "warband", partial(_begin, options, options.seed is None))


def run(options: Namespace) -> None:
    """Play a match by lines. With --json, a program can play."""
    run_by_lines(options, "warband", partial(_begin, options, False))


def match(options: Namespace) -> None:
    """Let two bots play many matches, taking each side in turn."""
    from statistics import median

    from core.warband import Warband
    from tui.battle.wording import share

    bots = [as_name(name) for name in options.bots.split(",")]
    if len(bots) != 2:
        raise BadInput(f"--bots: {quoted(options.bots)} is not two bots, such as recruit,veteran")
    played = play_match(options, partial(Warband, _content(options)), bots, "match")
    games, (wins, draws) = len(played), wins_and_draws(played)
    rounds = median(game.stage for game in played)
    if options.json:
        print_json({"games": games, "wins": wins, "draws": draws, "median_rounds": rounds})
        return
    for bot, won in zip(bots, wins, strict=True):
        print(f"{bot} won {won} of {games}: {share(won, games)}")
    print(f"{counted(draws, 'draw')}; the median match had {rounds:g} rounds.")


def _begin(options: Namespace, asks: bool, seed: int, day: dict[str, str]) -> "Warband":
    from core.play.entrants import is_command_line, short_name
    from core.warband import Warband
    from core.warband.deals import PICKED
    from core.warband.game import DAILY_RIVAL, FIRST_RIVAL

    if day and options.captain:
        raise BadInput("--daily takes no --captain: that game is the same for everyone")
    captain = options.captain or (PICKED if asks and not day else None)
    content = _content(options)
    rival = as_name(options.rival or (DAILY_RIVAL if day else FIRST_RIVAL))
    rival = {as_name(each.name): each.level for each in content.rivals}.get(rival, rival)
    if rival not in content.rival and is_command_line(options.rival or ""):
        rival, day = FIRST_RIVAL, day | {"program": short_name(options.rival)}
    return Warband(
        content, seed, {"rival": rival} | day | ({"captain_a": captain} if captain else {})
    )


def _content(options: Namespace) -> "WarbandContent":
    from core.warband import load_content
    from tui.warband.wording import doing_without

    content = load_content(options.packs, options.units)
    if content.missing:
        print(f"warning: {doing_without(content)}", file=sys.stderr)
    return content
