"""The whole goal, pack and log, for when the game's screen has no room for them."""

from collections import Counter
from functools import cache

from rich.text import Text

from core.dungeon.model.level import Thing
from tui.dungeon.widgets.outlook import Outlook
from tui.dungeon.widgets.panels import log_lines
from tui.dungeon.widgets.pictures import icon
from tui.dungeon.wording import item_name
from tui.kit import keys
from tui.kit.scroller import TextPage
from tui.kit.sheet import wrapped


class JournalPage(TextPage):
    ABOUT = (
        "The goal, the pack and the log, with the newest line first. Where a battle is written as "
        "a sum, each number after a minus is one round's blow."
    )
    BINDINGS = [keys.SWITCH.does("back", "Back to the map")]

    def __init__(self, outlook: Outlook) -> None:
        super().__init__()
        self._outlook, self._lines_for = outlook, cache(self._written)

    def heading(self) -> str:
        return f"{self._outlook.GAME} · Journal"

    def lines(self, width: int) -> list[Text]:
        return self._lines_for(width)

    def _written(self, width: int) -> list[Text]:
        palette, outlook, world = self.palette, self._outlook, self._outlook.world
        texts = [*outlook.aims_in_full(), Text(), Text("Pack", palette.title)]
        for item, count in Counter(world.player.inventory).items():
            amount = f" ×{count}" * (count > 1) + (f", {item.uses} left" if item.uses else "")
            thing = Thing(item.kind, (0, 0), logic=item.logic)
            text = outlook.about(thing), palette.dim
            texts.append(
                Text.assemble(icon(self, item.kind), f" {item_name(item)}{amount}  ", text)
            )
        texts += [] if world.player.inventory else [Text("empty", palette.dim)]
        texts += [Text(), Text("Log", palette.title)]
        lines = [line for text in texts for line in wrapped(text, width)]
        return lines + log_lines(self, reversed(outlook.log), width)
