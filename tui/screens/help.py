"""The help page, built from the bindings of the screen that asked for it."""

from rich.text import Text

from tui.kit import keys
from tui.kit.page import Page
from tui.kit.sheet import Sheet, wrapped
from tui.kit.view import View


class Help(Page):
    HEADING = "Help"
    BINDINGS = [
        keys.UP.does("scroll(-1)", hint="scroll"),
        keys.DOWN.does("scroll(1)", hint="scroll"),
        keys.PREVIOUS.does("scroll(-18)"),
        keys.NEXT.does("scroll(18)"),
        keys.GO.does("scroll(18)"),
        keys.CHOOSE.does("back"),
        keys.HELP.does("back"),
    ]

    def __init__(self, subject: View) -> None:
        super().__init__()
        self._subject = subject
        self._top = 0

    def action_scroll(self, lines: int) -> None:
        self._top = max(0, self._top + lines)

    def paint(self, sheet: Sheet) -> None:
        width = min(sheet.width - 4, 110)
        about = self._subject.about()
        lines = [Text(), *wrapped(about, width), Text()] if about else []
        lines += self._key_lines(width)
        self._top = min(self._top, max(0, len(lines) - sheet.height))
        for y, line in enumerate(lines[self._top : self._top + sheet.height]):
            sheet.line((sheet.width - width) // 2, y, line)
        if self._top + sheet.height < len(lines):
            sheet.put(sheet.width - 8, sheet.height - 1, " more ↓", self.palette.key)

    def _key_lines(self, width: int) -> list[Text]:
        """Keys with one purpose share a line. Short entries stand in two columns."""
        purposes: dict[str, list[list[str]]] = {}
        for binding in self._subject.own_bindings():
            purposes.setdefault(binding.tooltip, []).append(self._subject.key_names(binding))
        entries = []
        for purpose, actions in purposes.items():
            firsts = " ".join(names[0] for names in actions)
            if len(actions) > 6:
                firsts = firsts.replace(" ", "")
            others = " ".join(filter(None, (_alternatives(actions, rank) for rank in (1, 2))))
            entries.append(
                Text.assemble(
                    (f"{firsts:<7} ", self.palette.key),
                    purpose,
                    (f" (or {others})" if others else "", self.palette.dim),
                )
            )
        half = width // 2
        lines = [entry for entry in entries if entry.cell_len >= half]
        short = [entry for entry in entries if entry.cell_len < half]
        middle = (len(short) + 1) // 2
        for index, entry in enumerate(short[:middle]):
            entry.align("left", half)
            lines.append(Text.assemble(entry, *short[middle + index : middle + index + 1]))
        return lines


def _alternatives(actions: list[list[str]], rank: int) -> str:
    """Each action's second or third key: 'kjhl', or 'pageup/pagedown'."""
    names = [names[rank] for names in actions if rank < len(names)]
    return ("" if all(len(name) == 1 for name in names) else "/").join(names)
