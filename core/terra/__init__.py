"""TerraIncognita: find the treasure in a labyrinth that only the referee can see."""

from core.terra.commands import Command, parse
from core.terra.game import Terra
from core.terra.generator import generate
from core.terra.labyrinth import Labyrinth
from core.terra.messages import Message
from core.terra.notebook import Notebook

__all__ = ["Command", "Labyrinth", "Message", "Notebook", "Terra", "generate", "parse"]
