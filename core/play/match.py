"""Many games between bots, on many cores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.batch import Jobs, in_order
from core.chance import branch
from core.games import Start
from core.play.bots import Bot, let_bots_play
from core.play.entrants import USUAL_SECONDS, Entrant, Outsider, is_program, seated, short_name
from core.play.game import MARKS, Game
from core.play.program import Program, no_strays
from core.play.recording import Recording


class Pairing(NamedTuple):
    seed: int
    bots: tuple[int, ...]  # by seat, each as its place in the list of all bots


class PlayedGame(NamedTuple):
    seed: int
    bots: tuple[int, ...]
    winner: int | None  # one of `bots`
    stage: int  # the last round or floor
    score: int
    forfeit: tuple[int, str] | None  # who, and the cause
    recording: Recording | None
    errors: dict[int, bytes]  # what each program wrote on standard error


@dataclass(frozen=True, slots=True)
class Contest:
    """A game and its bots. `own` has options by bot: a "captain" in seat a is "captain_a"."""

    start: Start
    bots: Sequence[Entrant]
    own: Sequence[Mapping[str, str]] = ()
    seconds: float = USUAL_SECONDS
    keeps: bool = False  # recordings and errors

    def set_up(self, pairing: Pairing) -> tuple[Game[Any], dict[str, Bot[Any]]]:
        """BadInput if an option or a bot is unknown. No program is started yet."""
        options = {}
        for mark, place in zip(MARKS, pairing.bots, strict=False):
            options[mark] = short_name(self.bots[place])
            for name, value in self.own[place].items() if self.own else ():
                options[f"{name}_{mark}"] = value
        game = self.start(pairing.seed, options)
        seats = zip(game.seats, pairing.bots, strict=True)
        return game, {s: seated(self.bots[place], game, s, self.seconds) for s, place in seats}

    def play(self, pairing: Pairing) -> PlayedGame:
        game, bots = self.set_up(pairing)
        place = dict(zip(game.seats, pairing.bots, strict=True))
        with at_the_table(game, bots):
            let_bots_play(game, bots)
        forfeits = [(place[seat], bot.forfeit) for seat, bot in bots.items() if bot.forfeit]
        winner = _winner(game, bots)
        errors = {
            place[seat]: bytes(bot.player.errors)
            for seat, bot in bots.items()
            if self.keeps and isinstance(bot, Outsider) and isinstance(bot.player, Program)
        }
        return PlayedGame(
            pairing.seed,
            pairing.bots,
            place[winner] if winner else None,
            game.stage,
            game.score,
            next(iter(forfeits), None),
            game.recording if self.keeps else None,
            errors,
        )


@contextmanager
def at_the_table(game: Game[Any], bots: Mapping[str, Bot[Any]]) -> Iterator[None]:
    """Afterwards no program among these bots is left running."""
    with no_strays() if any(map(is_program, bots.values())) else nullcontext():
        try:
            yield
        finally:
            _send_away(game, bots)


def _send_away(game: Game[Any], bots: Mapping[str, Bot[Any]]) -> None:
    """Each bot learns how the game has ended, unless it was broken off or the bot forfeited."""
    ended, winner = game.result or any(bot.forfeit for bot in bots.values()), _winner(game, bots)
    for seat, bot in bots.items():
        over = game.summary(seat)["over"] if isinstance(bot, Outsider) and game.result else None
        over = over or ("won" if seat == winner else "lost")
        bot.leave(game.view(seat), over if ended and not bot.forfeit else None)


def _winner(game: Game[Any], bots: Mapping[str, Bot[Any]]) -> str | None:
    left = [seat for seat in game.seats if not (seat in bots and bots[seat].forfeit)]
    if len(left) < len(game.seats):
        return left[0] if len(left) == 1 else None
    return game.result.winner if game.result else None


def in_rotation(bots: int, games: int, seed: int, label: str) -> Iterator[Pairing]:
    """All the bots in each game, moved on by a seat from one game to the next."""
    for number in range(games):
        seats = tuple((seat + number) % bots for seat in range(bots))
        yield Pairing(branch(seed, label, number), seats)


def play_out(game: Game[Any], bots: Sequence[str]) -> Game[Any]:
    """Let built-in bots play to the end, one in each seat."""
    seats = zip(game.seats, bots, strict=True)
    let_bots_play(game, {seat: game.bot(name, seat) for seat, name in seats})
    return game


def play_games(
    start: Start, bots: Sequence[str], pairings: Iterable[Pairing], jobs: Jobs = 1
) -> Iterator[PlayedGame]:
    """In the order of the pairings, and the same for any `jobs`."""
    return in_order(Contest(start, bots).play, pairings, jobs)
