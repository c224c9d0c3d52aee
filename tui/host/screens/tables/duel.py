"""Warband's own screens at a duel. The match is in the host's process."""

from dataclasses import replace

from rich.text import Text

from core.battle.modes.warband.commands import Command, Pick
from core.battle.modes.warband.record import NOTE, Record
from core.battle.modes.warband.shopping import after
from core.battle.modes.warband.view import PublicView, SeatView
from tui.battle.warband import wording
from tui.battle.warband.shop import ShopPage
from tui.battle.warband.watch import WatchPage
from tui.host.guest.client import Client
from tui.host.protocol.news import TableNews
from tui.host.screens.chat import ChatBox
from tui.host.screens.tables.seated import Seated
from tui.kit.dialogs import Choice
from tui.kit.keys import Key
from tui.kit.rows import Row
from tui.terra.keys import CHAT

LEND = Key("club.lend", "L", "Let a bot play for a rival who is away")


def duel_page(client: Client, news: TableNews) -> Seated:
    return DuelPage(client, news) if news.seat else DuelWatchPage(client, news)


class DuelPage(ShopPage, Seated):
    BINDINGS = [LEND.does("lend"), CHAT.does("chat", "Open the chat")]

    def __init__(self, client: Client, news: TableNews) -> None:
        super().__init__()
        self._told = SeatView.from_json(news.view["own"])
        self._ahead: list[SeatView] = []  # What the steps still on their way will lead to.
        self._undoable: list[SeatView] = []
        self._rival: str = news.view["names"][1 - self._told.seat]
        self.sit(client, news)

    @property
    def view(self) -> SeatView:
        return self._ahead[-1] if self._ahead else self._told

    @property
    def names(self) -> wording.Names:
        return wording.YOU, self._rival

    def on_mount(self) -> None:
        self.teaching = self.shell.store.recall_as(NOTE, Record).is_new

    def send(self, command: Command) -> None:
        """Keys that come in a burst must each find the army as the last one left it."""
        self.send_line(str(command))
        view = self.view
        if command == "undo" and self._undoable:
            self._ahead.append(self._undoable.pop())
        elif isinstance(command, str | Pick):
            self._undoable.clear()
        else:
            self._undoable.append(view)
            self._ahead.append(replace(after(view, command), can_undo=True))

    def refused(self) -> None:
        self._ahead.clear()
        self._undoable.clear()

    def take_view(self, news: TableNews) -> None:
        before, view = self._told, SeatView.from_json(news.view["own"])
        if self._ahead and view == self._ahead[0]:
            del self._ahead[0]
        elif view != self._told:
            self.refused()
        self._told = view
        if (view.public, view.due) != (before.public, before.due):
            self.view_changed()  # For anything less, the redraw that follows is enough.

    def status(self) -> str:
        rival, seats = self._rival, self.seats
        if rival in seats.away:
            standing = "a bot plays for {}" if rival in seats.lent else "{} is away"
        else:
            standing = "against {}" if rival in seats.waiting_for or seats.over else "{} is ready"
        return " · ".join([standing.format(rival), *self.table_status()])

    def caption(self) -> Text | str:
        if self.lendable and self.view.ready:
            text = f"{self._rival} is away. {self.key_name(LEND)} lets a bot play for them."
            return Text(text, self.palette.title)
        if self.seat in self.seats.rematch:
            return Text(f"Waiting for {self._rival} to agree to a rematch…", self.palette.title)
        return super().caption()

    def hints(self) -> list[tuple[str, str]]:
        hints = [(key, "ready" if word == "fight" else word) for key, word in super().hints()]
        if self.cursor.held is None:
            hints.insert(-2, (self.key_name(CHAT), "chat"))
        return [(self.key_name(LEND), "bot for rival")] * bool(self.lendable) + hints

    def time_is_short(self) -> None:
        """Whoever still looks at the last fight is taken to the shop."""
        if self._in_fight:
            self._clear_screens()
            self._back_in_camp()
        super().time_is_short()

    def action_chat(self) -> None:
        self.app.push_screen(ChatBox(self.client))

    def action_lend(self) -> None:
        self.lend()

    def match_over(self) -> None:
        view = self.view
        title = {"won": "The duel is yours", "lost": "The duel is lost", "draw": "A draw"}
        lines = [wording.match_result(view.public, view.seat, self.names), ""]
        lines += (f"{name}: rated {now} ({moved:+})" for name, now, moved in self.seats.ratings)
        text = "\n".join(lines)
        options = [Row("Rematch", self.ask_rematch), Row("Leave the table", self.close)]
        self.app.push_screen(Choice(title[view.over or "draw"], text.strip(), options, sudden=True))


class DuelWatchPage(WatchPage, Seated):
    ABOUT = f"{WatchPage.ABOUT} Like the rivals, you see each army only once it has fought."

    def __init__(self, client: Client, news: TableNews) -> None:
        self._public = [PublicView.from_json(view) for view in news.view["new"]]
        first, second = news.view["names"]
        super().__init__(self._public, (first, second))
        self.to_the_end()
        self.sit(client, news)

    def take_view(self, news: TableNews) -> None:
        if not news.arrival:
            # Whoever follows the duel live goes on to the next fight without pressing a key.
            following = self.index == len(self._public) - 1 and not self.paused
            while news.view["new"] and following and self in self.app.screen_stack[:-1]:
                self.app.pop_screen()
            self._public += map(PublicView.from_json, news.view["new"])
            self.show(self._public)

    def status(self) -> str:
        ready = [f"{name} is ready" for name in self.names if name not in self.seats.waiting_for]
        return " · ".join([*([] if self.seats.over else ready), *self.table_status()])
