"""Computer players. They are given the public set-up and the messages, and nothing else."""

from core.terra.bots.bot import NotebookBot, RandomBot
from core.terra.bots.explorer import Explorer
from core.terra.bots.hunter import Hunter
from core.terra.model.things import Level, Setup

__all__ = ["NotebookBot", "bot_for"]

_BOTS: dict[Level, type[NotebookBot]] = {
    Level.RANDOM: RandomBot,
    Level.EXPLORER: Explorer,
    Level.HUNTER: Hunter,
}


def bot_for(level: Level, name: str, setup: Setup, seed: int) -> NotebookBot:
    return _BOTS[level](name, setup, seed)
