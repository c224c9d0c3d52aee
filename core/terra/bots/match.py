"""Bots against each other."""

from collections.abc import Iterator, Sequence

from core.chance import branch
from core.terra.generator import generate
from core.terra.model.things import CLASSIC, Level, Rules, seats_for
from core.terra.referee.game import Terra


def bot_games(
    bots: Sequence[Level],
    games: int,
    seed: int,
    size: tuple[int, int],
    bears: int = 1,
    rules: Rules = CLASSIC,
) -> Iterator[tuple[int | None, Terra]]:
    """Finished games, each with the index in `bots` of its winner. The seats rotate."""
    for number in range(games):
        order = [(seat + number) % len(bots) for seat in range(len(bots))]
        seats = seats_for([bots[index] for index in order])
        game_seed = branch(seed, "game", number)
        game = Terra(generate(game_seed, size, seats, bears, rules=rules), game_seed)
        while game.outcome is None:
            game.play_bot()
        winner = game.outcome.winner
        yield (order[game.setup.names.index(winner)] if winner else None), game
