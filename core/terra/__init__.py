"""TerraIncognita: find the treasure in a labyrinth that only the referee can see."""

from core.terra.bots.match import starter
from core.terra.generator import generate
from core.terra.model.commands import Command
from core.terra.model.messages import Message
from core.terra.notebook.notebook import Notebook
from core.terra.referee.game import Terra
from core.terra.referee.labyrinth import Labyrinth
from core.terra.talk.grammar import parse

__all__ = ["Command", "Labyrinth", "Message", "Notebook", "Terra", "generate", "parse", "starter"]
