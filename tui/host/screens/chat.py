"""The club's chat: its lines, and the box that opens over any screen."""

from rich.text import Text
from textual.binding import Binding

from tui.host.guest.client import Client
from tui.host.limits import CHAT_KEPT, LONGEST_CHAT
from tui.host.protocol.news import Said
from tui.host.protocol.requests import SendChat
from tui.host.screens.preferences import PreferencesPage
from tui.host.times import when
from tui.kit import keys
from tui.kit.dialogs import Prompt
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet, wrapped


def spoken(said: Said, palette: Palette) -> Text:
    """The operator's words are in a colour of their own."""
    if not said.player:
        return Text(f"{said.name}: {said.text}", palette.title)
    return Text.assemble((said.name, palette.key), (f": {said.text}", palette.text))


def chat_lines(client: Client, width: int, palette: Palette, most: int) -> list[Text]:
    """The latest messages, each with its time, and a dot if it is unread."""
    lines, unread = [], {said.number for said in client.unread}
    for said in client.chat[-most:]:
        mark = ("•", palette.title) if said.number in unread else " "
        lead = Text.assemble((when(said.time), palette.dim), mark)
        first, *rest = wrapped(spoken(said, palette), width - lead.cell_len - 1)
        lines.append(Text.assemble(lead, " ", first))
        lines += (Text.assemble(" " * (lead.cell_len + 1), line) for line in rest)
    return lines or [Text("All is quiet.", palette.dim)]


def chat_title(client: Client) -> str:
    return f"Chat · {count} unread" if (count := len(client.unread)) else "Chat"


class ChatBox(Prompt):
    ABOUT = (
        "Everyone on this host reads what you say, wherever they are. Your settings can mute "
        "a guest, forbid watchers and turn the bell off."
    )
    BINDINGS = [
        keys.SWITCH.does("settings", "Your settings on this host"),
        Binding("up,pageup", "scroll(3)", priority=True),
        Binding("down,pagedown", "scroll(-3)", priority=True),
    ]
    SHOWS_CHAT = True
    DEFAULT_CSS = """
    ChatBox { align: center bottom; }
    ChatBox > Vertical { width: 80; height: 13; }
    ChatBox Input { offset: 4 11; width: 74; }
    """

    def __init__(self, client: Client) -> None:
        super().__init__("Chat", self._say, hint="Say something to everyone", longest=LONGEST_CHAT)
        self._client = client
        self._back = 0  # lines that it is scrolled

    def on_unmount(self) -> None:
        self._client.mark_read()

    def action_scroll(self, lines: int) -> None:
        self._back = max(0, self._back + lines)

    def hints(self) -> list[tuple[str, str]]:
        settings = self.key_name(keys.SWITCH), "mute, watchers"
        return [("enter", "send"), ("↑/↓", "scroll"), settings, ("esc", "close")]

    def action_settings(self) -> None:
        self.answer(lambda: self.app.push_screen(PreferencesPage(self._client)))

    def paint(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, chat_title(self._client))
        lines = chat_lines(self._client, inside.width, self.palette, CHAT_KEPT)
        room = inside.height - 2
        self._back = min(self._back, max(0, len(lines) - room))
        for y, line in enumerate(lines[: len(lines) - self._back][-room:], inside.y):
            sheet.line(inside.x, y, line, inside.width + 1)
        sheet.put(inside.x, inside.bottom - 2, "─" * inside.width, self.palette.faint)
        sheet.put(inside.x, inside.bottom - 1, ">", self.palette.key)

    def _say(self, text: str) -> None:
        if text:
            self._client.ask(SendChat(text=text))
