"""Many games between bots, on many cores."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from core.batch import in_order
from core.chance import branch
from core.play.bots import let_bots_play
from core.play.game import Game

Start = Callable[[int], Game[Any]]
"""Makes a game from a seed. Worker processes need it to pickle."""


class Pairing(NamedTuple):
    seed: int
    bots: tuple[int, ...]  # by seat, each as its place in the list of all bots


class Played(NamedTuple):
    bots: tuple[int, ...]
    winner: int | None  # one of `bots`
    stage: int  # the last round or floor
    score: int


def in_rotation(bots: int, games: int, seed: int, label: str) -> Iterator[Pairing]:
    """All the bots in each game, moved on by a seat from one game to the next."""
    for number in range(games):
        seats = tuple((seat + number) % bots for seat in range(bots))
        yield Pairing(branch(seed, label, number), seats)


def play_out(game: Game[Any], bots: Sequence[str]) -> Game[Any]:
    """Let built-in bots play to the end, one in each seat."""
    seated = zip(game.seats, bots, strict=True)
    let_bots_play(game, {seat: game.bot(name, seat) for seat, name in seated})
    return game


def play_games(
    start: Start, bots: Sequence[str], pairings: Iterable[Pairing], jobs: int = 1
) -> Iterator[Played]:
    """In the order of the pairings, and the same for any number of `jobs`."""
    return in_order(partial(_play, start, bots), pairings, jobs)


def _play(start: Start, bots: Sequence[str], pairing: Pairing) -> Played:
    game = play_out(start(pairing.seed), [bots[place] for place in pairing.bots])
    seat = game.result and game.result.winner
    winner = pairing.bots[game.seats.index(seat)] if seat else None
    return Played(pairing.bots, winner, game.stage, game.score)
