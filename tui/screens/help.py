"""The help page, built from the bindings of the screen that asked for it."""

from rich.text import Text

from tui.kit import keys
from tui.kit.scroller import TextPage
from tui.kit.sheet import wrapped
from tui.kit.view import View


class Help(TextPage):
    HEADING = "Help"
    DEFAULT_CSS = """
    Help { align-horizontal: center; }
    Help > Scroller { max-width: 114; padding: 0 2; }
    """
    BINDINGS = [
        keys.GO.does("scroll_pages(1)", "Scroll a page"),
        keys.CHOOSE.does("back"),
        keys.HELP.does("back"),
    ]

    def __init__(self, subject: View) -> None:
        super().__init__()
        self._subject = subject

    def lines(self, width: int) -> list[Text]:
        about = self._subject.about()
        opening = [Text(), *wrapped(about, width), Text()] if about else []
        return opening + self._key_lines(width)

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
        long = [entry for entry in entries if entry.cell_len >= half]
        lines = [line for entry in long for line in wrapped(entry, width)]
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
