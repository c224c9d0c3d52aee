"""The club's chat: its lines, and the box that opens over any screen."""

from collections.abc import Sequence

from rich.text import Text
from textual.geometry import Region

from tui.host.guest.client import Client
from tui.host.limits import LONGEST_CHAT
from tui.host.protocol.news import Said
from tui.host.protocol.requests import Chat
from tui.host.screens.preferences import PreferencesPage
from tui.kit import keys
from tui.kit.dialogs import Prompt
from tui.kit.palette import Palette
from tui.kit.sheet import Sheet, wrapped


def spoken(said: Said, palette: Palette) -> Text:
    """The operator's words are in a colour of their own."""
    if not said.player:
        return Text(f"{said.name}: {said.text}", palette.title)
    return Text.assemble((said.name, palette.key), (f": {said.text}", palette.text))


def paint_chat(sheet: Sheet, area: Region, chat: Sequence[Said], palette: Palette) -> None:
    latest = chat[-area.height :]
    lines = [line for said in latest for line in wrapped(spoken(said, palette), area.width)]
    for y, line in enumerate(lines[-area.height :] or [Text("All is quiet.", palette.dim)], area.y):
        sheet.line(area.x, y, line, area.width + 1)


class ChatBox(Prompt):
    ABOUT = (
        "Everyone on this host reads what you say, wherever they are. Your settings can mute "
        "a guest, forbid watchers and turn the bell off."
    )
    BINDINGS = [keys.SWITCH.does("settings", "Your settings on this host")]
    SHOWS_CHAT = True
    DEFAULT_CSS = """
    ChatBox { align: center bottom; }
    ChatBox > Vertical { width: 80; height: 13; }
    ChatBox Input { offset: 4 11; width: 74; }
    """

    def __init__(self, client: Client) -> None:
        super().__init__("Chat", self._say, hint="Say something to everyone", longest=LONGEST_CHAT)
        self._client = client

    def hints(self) -> list[tuple[str, str]]:
        settings = self.key_name(keys.SWITCH), "mute, watchers"
        return [("enter", "send"), settings, ("esc", "close")]

    def action_settings(self) -> None:
        self.answer(lambda: self.app.push_screen(PreferencesPage(self._client)))

    def _paint(self, sheet: Sheet) -> None:
        inside = self.frame(sheet, "Chat")
        paint_chat(sheet, inside.shrink((0, 0, 2, 0)), self._client.chat, self.palette)
        sheet.put(inside.x, inside.bottom - 2, "─" * inside.width, self.palette.faint)
        sheet.put(inside.x, inside.bottom - 1, ">", self.palette.key)

    def _say(self, text: str) -> None:
        if text:
            self._client.ask(Chat(text=text))
