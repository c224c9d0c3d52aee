"""Advice in the log, given once a game at the moment when it is needed."""

from core.terra import Message
from core.terra.model.items import Item
from core.terra.model.messages import MessageKind
from core.terra.model.things import NotebookLevel, Setup
from core.terra.referee.tally import Player

_CONCRETE = "To pour after a move, type both: 'up; concrete down'. Or 'hold' waits for you."
_SNORE = "The treasure is under the dragon, and taking it wakes it. Do you know the exit?"
_AWAKE = "It flies over walls, and kills the carrier. Keep moving; a bullet makes it skip a flight."
_GHOST = "Find a Hospital to live again. Nothing can harm you, and you can still scout."
_FRAGMENT = "You do not know where you are, so a new fragment begins. 'map' shows them all."


def tip_for(message: Message, player: Player, setup: Setup) -> str | None:
    """For the person who plays `player`, after a message about them or about nobody."""
    match message.kind:
        case MessageKind.SNORE:
            return _SNORE
        case MessageKind.DRAGON_WOKE if player.has(Item.TREASURE):
            return _AWAKE
        case MessageKind.KILLED if any(location.site.revives for location in setup.locations):
            return _GHOST
        case MessageKind.FELL | MessageKind.SWEPT if setup.notebook is not NotebookLevel.OFF:
            return _FRAGMENT
        case MessageKind.TOOK | MessageKind.RESTOCKED if Item.CONCRETE in message.counts:
            return _CONCRETE
    return None
