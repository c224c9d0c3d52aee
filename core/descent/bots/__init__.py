"""Bots that play by the player's commands and sight, to measure the game's balance."""

from core.descent.bots.careful import Careful
from core.descent.bots.rusher import Rusher
from core.descent.game import Descent

BOTS = {"rusher": Rusher, "careful": Careful}


def played_by(name: str, seed: int) -> Descent:
    game, bot = Descent(seed), BOTS[name]()
    while not game.over:
        game.play(bot.command(game.view))
    return game


def outcome(task: tuple[str, int]) -> tuple[bool, int]:
    """Whether a bot wins on a seed, and its last floor. For `core.batch.in_order`."""
    game = played_by(*task)
    return game.over == "won", game.view.floor
