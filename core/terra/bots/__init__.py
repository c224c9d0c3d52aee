"""Computer players. They are given the public set-up and the messages, and nothing else."""

from core.terra.bots.bot import Bot, RandomBot
from core.terra.bots.explorer import Explorer
from core.terra.bots.hunter import Hunter
from core.terra.model.things import Level, Setup

__all__ = ["Bot", "bot_for"]

_BOTS: dict[Level, type[Bot]] = {
    Level.RANDOM: RandomBot,
    Level.EXPLORER: Explorer,
    Level.HUNTER: Hunter,
}


def bot_for(level: Level, name: str, setup: Setup, seed: int) -> Bot:
    return _BOTS[level](name, setup, seed)
