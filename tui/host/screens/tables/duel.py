"""Warband's own screens at a duel. The match is in the host's process."""

from dataclasses import replace
from functools import partial

from rich.text import Text

from core.warband.commands import Command, Pick
from core.warband.content import WarbandContent
from core.warband.record import NOTE, Record
from core.warband.shopping import after, rehearsed, undone
from core.warband.view import PublicView, SeatView
from tui.battle.widgets.sidebar import Panel
from tui.host.guest.client import Client
from tui.host.protocol.news import TableNews
from tui.host.protocol.requests import ShowDuel
from tui.host.screens.places import with_chat
from tui.host.screens.tables.seated import Seated
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.shell import NEXT
from tui.warband import wording
from tui.warband.shop import ShopPage
from tui.warband.watch import WatchPage


def page(client: Client, news: TableNews) -> Seated:
    return DuelPage(client, news) if news.seat else DuelWatchPage(client, news)


class DuelPage(ShopPage, Seated):
    BINDINGS = [
        keys.GO.does("fight", "Say that you are ready to fight, or take that back"),
        keys.LEND.does("lend"),
    ]
    FIGHT = "Ready"

    def __init__(self, client: Client, news: TableNews) -> None:
        super().__init__()
        content = WarbandContent.from_json(news.view["content"])
        self._told = SeatView.from_json(news.view["own"], content)
        self._ahead: list[SeatView] = []  # What the steps still on their way will lead to.
        self._undoable: list[SeatView] = []
        self._rival: str = news.view["names"][1 - self._told.seat]
        ending = self._told.public.ending
        self._missed_fight = news.unseen > bool(ending and ending.reason == "resigned")
        self.sit(client, news)

    @property
    def view(self) -> SeatView:
        return self._ahead[-1] if self._ahead else self._told

    @property
    def names(self) -> wording.Names:
        return wording.YOU, self._rival

    def on_mount(self) -> None:
        self.teaching = self.shell.store.recall_as(NOTE, Record).is_new

    def _open_camp(self) -> None:
        """Whoever was away during the last fight sees it first."""
        if self._missed_fight:
            self._missed_fight, self._fights_seen = False, len(self.view.public.winners) - 1
            self.view_changed()
        else:
            super()._open_camp()

    def send(self, command: Command) -> None:
        """Keys that come in a burst must each find the army as the last one left it."""
        self.send_line(str(command))
        view = self.view
        if command == "undo" and view.can_undo and self._undoable:
            self._ahead.append(undone(view, self._undoable.pop()))
        elif command == "rehearse":
            self._ahead.append(rehearsed(view))
        elif command == "fight":
            self._ahead.append(replace(view, ready=True, can_undo=False))
        elif isinstance(command, str | Pick):
            self._undoable.clear()
        else:
            self._undoable.append(view)
            self._ahead.append(replace(after(view, command), can_undo=True))

    def refused(self) -> None:
        self._ahead.clear()
        self._undoable.clear()

    def take_view(self, news: TableNews) -> None:
        before, view = self._told, SeatView.from_json(news.view["own"], self._told.content)
        if self._ahead and view == self._ahead[0]:
            del self._ahead[0]
        elif view != self._told:
            self.refused()
        self._told = view
        if before.ready and view.public != before.public:
            self.tell("")  # Any notice was about waiting for the rival.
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
        rival = self._rival
        if rival in self.seats.awaited:
            text = f"Your clock starts when {rival} sits down. The time above is theirs."
        elif self.lendable and self.view.ready:
            text = f"{rival} is away. {self.key_name(keys.LEND)} lets a bot play for them, unrated."
        elif self._may_leave:
            text = f"Ready. You can leave, and see the fight once {rival} has shopped."
        elif self.seat not in self.seats.rematch:
            return super().caption()
        elif self._rival_is_here:
            text = f"Waiting for {rival} to agree to a rematch…"
        else:
            text = f"{rival} has left the table, without a rematch."
        return Text(text, self.palette.title)

    def hints(self) -> list[tuple[str, str]]:
        hints = super().hints()
        if self.cursor.held is not None:
            return hints
        if self._waits_for_rival:
            hints.insert(0, (self.key_name(keys.GO), "not ready"))
        if self.lendable:
            hints.insert(0, (self.key_name(keys.LEND), "bot for rival"))
        if self._may_leave:
            hints.insert(0, (NEXT, "next duel"))
        return with_chat(hints, self.client, last=3)

    def sidebar_buttons(self, panel: Panel) -> None:
        super().sidebar_buttons(panel)
        if self._waits_for_rival:
            panel.y = panel.area.bottom - 1
            panel.buttons("", ("Not ready", self.action_fight))

    @property
    def _waits_for_rival(self) -> bool:
        return self.view.ready and not self.view.over

    @property
    def _may_leave(self) -> bool:
        return self._waits_for_rival and self.seats.by_days and not self._rival_is_here

    @property
    def _rival_is_here(self) -> bool:
        return self.seats.present > 1

    def time_is_short(self) -> None:
        """Whoever still looks at the last fight is taken to the shop."""
        if self._in_fight:
            self._clear_screens()
            self._back_in_camp()
        super().time_is_short()

    def action_fight(self) -> None:
        if self._waits_for_rival:
            self.send_line("unready")
            self._ahead.append(replace(self.view, ready=False, can_undo=bool(self._undoable)))
        else:
            super().action_fight()

    def action_lend(self) -> None:
        self.lend()

    def match_over(self) -> None:
        view = self.view
        title = {"won": "The duel is yours", "lost": "The duel is lost", "draw": "A draw"}
        lines = [wording.match_result(view.public, view.seat, self.names), ""]
        kept = self.seats.kept
        changes = kept.ratings if kept else ()
        ratings = [f"{name}: rated {now} ({moved:+})" for name, now, moved in changes]
        text = "\n".join([*lines, *(ratings or ["This duel is not rated."])])
        options = [Row("Rematch", self.ask_rematch)] if self._rival_is_here else []
        if kept and view.public.last:
            options.append(Row("Review the duel", partial(self._review, kept.number)))
        options.append(Row("Leave the table", self.close))
        self.app.push_screen(Choice(title[view.over or "draw"], text.strip(), options, sudden=True))

    def _review(self, number: int) -> None:
        self.client.ask(ShowDuel(duel=number, player=self.client.player, review=True))


class DuelWatchPage(WatchPage, Seated):
    ABOUT = f"{WatchPage.ABOUT} Like the rivals, you see each army only once it has fought."

    def __init__(self, client: Client, news: TableNews) -> None:
        content = WarbandContent.from_json(news.view["content"])
        self._public = [PublicView.from_json(view, content) for view in news.view["new"]]
        first, second = news.view["names"]
        super().__init__(self._public, (first, second))
        self.to_the_end()
        self.sit(client, news)

    def take_view(self, news: TableNews) -> None:
        if not news.arrival:
            # Whoever follows the duel live goes on to the next fight without pressing a key.
            following = self.controls.following
            while news.view["new"] and following and self in self.app.screen_stack[:-1]:
                self.app.pop_screen()
            self._public += (PublicView.from_json(it, self.view.content) for it in news.view["new"])
            self.show(self._public)

    def status(self) -> str:
        ready = [f"{name} is ready" for name in self.names if name not in self.seats.waiting_for]
        return " · ".join([*([] if self.seats.over else ready), *self.table_status()])
