"""Advice in the log, given once a game at the moment when it is needed."""

from core.terra import Message, Notebook
from core.terra.model.items import Item
from core.terra.model.messages import MessageKind
from core.terra.model.things import NotebookLevel

_CONCRETE = "To pour after a move, type both: 'up; concrete down'. Or 'hold' waits for you."
_SNORE = "The treasure is under the dragon, and taking it wakes it. Do you know the exit?"
_AWAKE = "Be two tiles away each time it flies, or die. Walls do not stop it; bullets delay it."
_GHOST = "Find a Hospital to live again. Nothing can harm you, and you can still scout."
_FRAGMENT = "You do not know where you are, so a new fragment begins. 'map' shows them all."


def tip_for(message: Message, name: str, notebook: Notebook) -> str | None:
    """For the person who plays `name`, after a message about them or about nobody."""
    setup, player = notebook.setup, notebook.tally.players[name]
    match message.kind:
        case MessageKind.SNORE:
            return _SNORE
        case MessageKind.DRAGON_WOKE if player.has(Item.TREASURE):
            return _AWAKE
        case MessageKind.KILLED if any(location.site.revives for location in setup.locations):
            return _GHOST
        case MessageKind.FELL | MessageKind.SWEPT if setup.notebook is not NotebookLevel.OFF:
            return _FRAGMENT if len(notebook.spot(name).page.visited) == 1 else None
        case MessageKind.TOOK | MessageKind.RESTOCKED if Item.CONCRETE in message.counts:
            return _CONCRETE
    return None
