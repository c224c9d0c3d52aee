"""Computer players. They are given the public set-up and the messages, and nothing else."""

from core.terra.bots.bot import Bot, RandomBot
from core.terra.bots.explorer import Explorer
from core.terra.bots.hunter import Hunter
from core.terra.model.things import Level

__all__ = ["BOTS", "Bot"]

BOTS: dict[Level, type[Bot]] = {
    Level.RANDOM: RandomBot,
    Level.EXPLORER: Explorer,
    Level.HUNTER: Hunter,
}
