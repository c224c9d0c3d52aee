"""What the three `match` commands share."""

from argparse import Namespace
from collections.abc import Sequence
from typing import TYPE_CHECKING

from tui.cli.options import jobs_of, seed_of, with_progress

if TYPE_CHECKING:
    from core.games import Start
    from core.play.match import PlayedGame


def play_match(
    options: Namespace, start: "Start", bots: Sequence[str], label: str
) -> "list[PlayedGame]":
    """The seats rotate. `label` goes into each game's seed."""
    from core.play.match import in_rotation, play_games

    trial = start(options.seed or 0, {})  # Whatever is wrong is said before a fresh seed is shown.
    for seat, bot in zip(trial.seats, bots, strict=True):
        trial.bot(bot, seat)
    pairings = in_rotation(len(bots), options.games, seed_of(options), label)
    played: list[PlayedGame] = []
    games = play_games(start, bots, pairings, jobs_of(options))
    with_progress(map(played.append, games), lambda _: len(played) / options.games)
    return played


def wins_and_draws(played: "Sequence[PlayedGame]") -> tuple[list[int], int]:
    winners = [game.winner for game in played]
    return [winners.count(bot) for bot in sorted(played[0].bots)], winners.count(None)
