"""Computer players. They are given the public set-up and the messages, and nothing else."""

from core.terra.bots.bot import NotebookBot, RandomBot
from core.terra.bots.explorer import Explorer
from core.terra.bots.hunter import Hunter
from core.terra.model.things import Level

__all__ = ["BOTS", "NotebookBot"]

BOTS: dict[Level, type[NotebookBot]] = {
    Level.RANDOM: RandomBot,
    Level.EXPLORER: Explorer,
    Level.HUNTER: Hunter,
}
