"""What the explorers of both rules keep in mind."""

from core.grid import Direction
from core.terra.bots.bot import Bot
from core.terra.model.items import Item
from core.terra.model.messages import Message, MessageKind
from core.terra.model.things import Setup


class Mapper(Bot):
    def __init__(self, name: str, setup: Setup, seed: int) -> None:
        super().__init__(name, setup, seed)
        self.fired: list[Direction] = []  # in this turn
        self._treasure_dropped = 0  # Tiles visited before this message may hold it now.

    def hear(self, message: Message) -> None:
        super().hear(message)
        match message.kind:
            case MessageKind.TURN:
                self.fired = []
            case MessageKind.SHOT if message.direction:
                self.fired.append(message.direction)
            case MessageKind.DROPPED if Item.TREASURE in message.counts:
                self._treasure_dropped = self.notebook.heard
