"""Playing against one's own bot, on the screen or by lines."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from core.play.game import Game


@contextmanager
def against(game: Game[Any], command_lines: Mapping[str, str]) -> Iterator[None]:
    """Meanwhile these programs play their seats, in place of the game's own bots."""
    if not command_lines:
        yield
        return
    from core.play.entrants import check_that_it_runs, seated, short_name
    from core.play.match import at_the_table

    game.programs = {seat: seated(line, game, seat) for seat, line in command_lines.items()}
    try:
        with at_the_table(game, game.programs):
            if sys.stdin and sys.stdin.isatty():
                for seat, bot in game.programs.items():
                    check_that_it_runs(bot, command_lines[seat])
            yield
    finally:
        for seat, bot in game.programs.items():
            if bot.forfeit:
                name = short_name(command_lines[seat])
                print(f"{name} forfeited: {bot.forfeit}", file=sys.stderr)
