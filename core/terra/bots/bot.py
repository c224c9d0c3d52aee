"""What all bots share, and the simplest of them."""

from abc import abstractmethod

from core.chance import Chance, branch
from core.grid import DIRECTIONS
from core.play.bots import Bot
from core.terra.model.commands import AIMED_VERBS, Command
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup
from core.terra.notebook.notebook import Notebook
from core.terra.referee.view import TerraView


class NotebookBot(Bot[TerraView]):
    """A bot's move follows from its seed and the messages, so a save need not store it."""

    joins_maps = False

    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        self.name = name
        self.notebook = Notebook(setup, joining=self.joins_maps)
        self.tally = self.notebook.tally
        self.me = self.tally.players[name]
        self._seed = seed
        self._events = 0

    def command(self, view: TerraView) -> str:
        for message in view.messages[self.notebook.heard :]:
            self.hear(message)
        return str(self.choose(Chance(branch(self._seed, "bot", self._events))))

    def hear(self, message: Message) -> None:
        self.notebook.hear(message)
        self._events += message.kind is not MessageKind.SAID  # Chat must not change its moves.

    @abstractmethod
    def choose(self, chance: Chance) -> Command: ...


class RandomBot(NotebookBot):
    def choose(self, chance: Chance) -> Command:
        verb = chance.pick(self.tally.allowed(self.name))
        return Command(verb, chance.pick(DIRECTIONS) if verb in AIMED_VERBS else None)
