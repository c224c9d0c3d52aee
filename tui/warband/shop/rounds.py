"""A match's course on the screen: what is shown or asked when the seat's view changes."""

from core.warband.commands import Command, Pick
from tui.warband import wording
from tui.warband.fights import new_fight
from tui.warband.shop.camp import CampPage
from tui.warband.shop.gift_box import CaptainBox, GiftBox, card, clan_card


class MatchPage(CampPage):
    """Shows each new fight, asks for each pick, and tells its subclass when the match is over."""

    def __init__(self) -> None:
        super().__init__()
        self._fights_seen: int | None = None  # None until the page is mounted.
        self._asked: object = None  # The pick that the player was last asked for.
        self._in_fight = self._ended = False

    def send(self, command: Command) -> None:
        """Give the command to the match. It may raise Refused, or be answered later."""
        raise NotImplementedError

    def round_opened(self) -> None:
        """The player has the shop before them."""

    def remark(self) -> str:
        """A word from the rival, to go with the last fight's result."""
        return ""

    def match_over(self) -> None:
        """The last fight has been shown, or someone has resigned."""

    def on_mount(self) -> None:
        self._fights_seen = len(self.view.public.winners)
        self.call_after_refresh(self._open_camp)

    def view_changed(self) -> None:
        view = self.view
        if self._fights_seen is None:
            return
        if len(view.public.winners) > self._fights_seen:
            self._fights_seen, self._in_fight = len(view.public.winners), True
            self.cursor.held, self.cursor.area, self.cursor.offer = None, "shop", 1
            self._clear_screens()
            self.app.push_screen(
                new_fight(view.public, view.seat, self.names, self._back_in_camp, self.remark())
            )
        elif not self._in_fight:
            self._follow_up()
        self.redraw()

    def _back_in_camp(self) -> None:
        self._in_fight = False
        self.ignore_keys_under_way()
        self._open_camp()

    def _open_camp(self) -> None:
        with self.acting():
            if not self.view.over:
                self.round_opened()
            self._follow_up()

    def _follow_up(self) -> None:
        view = self.view
        if view.over and not self._ended:
            self._ended = True
            self._clear_screens()
            self.match_over()
        elif view.due != self._asked and not view.over:
            self._asked = view.due
            if isinstance(self.app.screen, GiftBox | CaptainBox):  # A clock has picked.
                self.app.screen.close()
            self.ask_for_pick()

    def _clear_screens(self) -> None:
        """In a duel, the match goes on while a box is open."""
        while self in self.app.screen_stack[:-1]:
            self.app.pop_screen()

    def ask_for_pick(self) -> bool:
        """False if none is due."""
        view = self.view
        if not (due := view.due):
            return False
        if due.of == "captain":
            self.app.push_screen(CaptainBox(self, view, self.names[1], self._pick))
            return True
        if due.of:
            title = "Choose a second clan, to share your shop"
            cards = [clan_card(view.content.clan[name], view, self.palette) for name in due.options]
        else:
            unit = due.at and view.band.at(due.at)
            title = f"A perk for your {wording.titled(view, unit)}" if unit else "Take a relic"
            cards = [card(view.content.gift(name), view, self.palette) for name in due.options]
        shop_height = self.size.height - self._stall.region.y
        self.app.push_screen(GiftBox(title, cards, self._pick, shop_height))
        return True

    def _pick(self, number: int) -> None:
        self.send(Pick(number))
