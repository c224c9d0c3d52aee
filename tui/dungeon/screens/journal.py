"""The whole goal, pack and log, for when the game's screen has no room for them."""

from rich.text import Text

from core.dungeon.model.level import Thing
from tui.dungeon.explain import about
from tui.dungeon.run import Run
from tui.dungeon.widgets.panels import goal_lines, icon, log_lines
from tui.dungeon.wording import item_name
from tui.kit import keys
from tui.kit.page import Page
from tui.kit.sheet import Sheet


class Journal(Page):
    HEADING = "Dungeon · Journal"
    ABOUT = (
        "The goal, the pack and the log, with the newest line first. In a battle's line each "
        "number after a minus is one round's blow."
    )
    BINDINGS = [
        keys.UP.does("scroll(-1)", "Scroll", "scroll"),
        keys.DOWN.does("scroll(1)", "Scroll", "scroll"),
        keys.PREVIOUS.does("scroll(-18)", "Scroll a page"),
        keys.NEXT.does("scroll(18)", "Scroll a page"),
        keys.SWITCH.does("back", "Back to the map"),
    ]

    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run, self._top = run, 0

    def action_scroll(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def paint(self, sheet: Sheet) -> None:
        palette, world = self.palette, self._run.game.world
        lines = [*goal_lines(self, world), Text(), Text("Pack", palette.title)]
        pack = world.player.inventory
        for item in dict.fromkeys(pack):
            count = f" ×{pack.count(item)}" * (pack.count(item) > 1)
            uses = f", {item.uses} left" if item.uses else ""
            text = about(Thing(item.kind, (0, 0), logic=item.logic), world.numbers)
            name = f" {item_name(item)}{count}{uses}  "
            lines.append(Text.assemble(icon(self, item.kind), name, (text, palette.dim)))
        lines += [] if pack else [Text("empty", palette.dim)]
        lines += [Text(), Text("Log", palette.title)]
        lines += log_lines(self, reversed(self._run.log), sheet.width - 2)
        self._top = min(self._top, max(0, len(lines) - sheet.height))
        for y, line in enumerate(lines[self._top : self._top + sheet.height]):
            sheet.line(1, y, line)
