"""Computer players. They are given the public set-up and the messages, and nothing else."""

from core.terra.bots.bot import Bot, RandomBot
from core.terra.bots.explorer import Explorer
from core.terra.bots.hunter import Hunter
from core.terra.bots.wilds.explorer import WildExplorer
from core.terra.bots.wilds.hunter import WildHunter
from core.terra.model.things import Level, Setup

__all__ = ["Bot", "bot_for"]

_BOTS: dict[Level, tuple[type[Bot], type[Bot]]] = {
    Level.RANDOM: (RandomBot, RandomBot),
    Level.EXPLORER: (Explorer, WildExplorer),
    Level.HUNTER: (Hunter, WildHunter),
}


def bot_for(level: Level, name: str, setup: Setup, seed: int) -> Bot:
    classic, wild = _BOTS[level]
    return (wild if setup.rules.wild else classic)(name, setup, seed)
