"""Shopping and placing, by keys and by mouse."""

from functools import partial

from rich.text import Text
from textual import events
from textual.geometry import Region

from core.errors import Refused
from core.warband.army import ZONE, Tile
from core.warband.commands import Buy, Command, Freeze, Sell, Step
from core.warband.content import MOST_OFFERS
from core.warband.insight.rehearsal import GUESSES, guesses_beaten, rehearsal
from core.warband.shopping import after, rehearsed
from core.warband.view import SeatView
from tui.battle.widgets.board import Board
from tui.battle.widgets.sidebar import Panel
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row
from tui.kit.sheet import Sheet
from tui.warband import wording
from tui.warband.fights import billing, fight_screen, past_fight
from tui.warband.insight_wording import outlook, since_last_rehearsal
from tui.warband.shop import coach
from tui.warband.shop.board import Marks
from tui.warband.shop.rounds import MatchPage

_NUMBERS = keys.SLOTS[:MOST_OFFERS]


class ShopPage(MatchPage):
    """Supply `view`, `names` and `send`, and call `view_changed` whenever the view has changed."""

    ABOUT = (
        "Buy units and place them on the left; then both armies fight by themselves, and the "
        "loser loses a life. Every unit comes back whole, and unspent gold is kept. Each round "
        "pays {income} gold, and {consolation} more after a lost fight.\n\n"
        "Your rival has the same gold and the same luck, and shops in secret. Each of you sees "
        "the other's army as it stood in the last fight, so answer that army, and expect an "
        "answer to yours. New units may stand anywhere, but only a few old ones may change tile; "
        "» marks those that have.\n\n"
        "A unit in hand shows its reach (░), where it would meet the enemy (▾), whom (×), and "
        "which friends it would hold up (=). ! and + mark the units that lost and won the last "
        "fight. Below the board, each mark is a member of your clan, and each diamond a bond.\n\n"
        "Put a unit on one of its kind and level to merge them: the veteran, marked with a star, "
        "is {gain}% stronger and takes a perk. With the mouse, drag or "
        "click; the right button sells."
    )
    BINDINGS = [
        keys.CHOOSE.does("choose", "Take an offer or a unit, or put it down"),
        keys.MOVE.does("choose", "Take an offer or a unit, or put it down"),
        *(key.does(f"take({n})", "Take that offer") for n, key in enumerate(_NUMBERS, 1)),
        keys.GO.does("fight", "Fight"),
        keys.TIP.does("rehearse", "Try your army against the rival's last one"),
        keys.NEW.does("reroll", "Reroll the shop"),
        keys.FREEZE.does("freeze"),
        keys.REMOVE.does("sell", "Sell the unit"),
        keys.UNDO.does("undo", "Undo, as far as the last reroll or pick"),
        keys.VIEW.does("last_fight", "Watch the last fight or rehearsal"),
        keys.RESIGN.does("resign"),
    ]

    FIGHT = "Fight"  # The word for ending one's shopping. A duel has another.
    teaching = False
    _reached_with: events.Key | None = None  # the key that last asked for an offer

    def about(self) -> str:
        content = self.view.content
        return self.ABOUT.format(**dict(content), gain=content.level_percent - 100)

    def caption(self) -> Text | str:
        view = self.view
        if view.ready and not view.over:
            return Text(f"Ready. Waiting for {self.names[1]}…", self.palette.title)
        if advice := self.lesson():
            return Text(advice, self.palette.ink("yellow"))
        return coach.news(view, self.names)

    def lesson(self) -> str:
        view = self.view
        if not self.teaching or view.over or view.due:
            return ""
        return coach.lesson(view, self.cursor, self.names[1], self.key_name)

    def marks(self) -> Marks:
        """Those of a result stand only while the caption explains them."""
        if self.cursor.held is not None:
            return Marks.of_hand(self.view, self.cursor)
        explained = not (self.view.ready or self.view.over or self.lesson())
        return Marks.of_result(self.view) if explained else Marks()

    def paint_rehearsals(self, sheet: Sheet, x: int) -> None:
        view = self.view
        if view.rehearsals_left and not (view.over or view.ready):
            end = sheet.put(x, 0, f"[Rehearse ×{view.rehearsals_left}]", self.palette.key)
            sheet.button(Region(x, 0, end - x, 1), self.action_rehearse)

    def hints(self) -> list[tuple[str, str]]:
        view, cursor = self.view, self.cursor
        mine = cursor.area == "board" and view.band.at(cursor.tile)
        shown: list[tuple[keys.Key, str]] = []
        if view.over:
            shown += [(keys.GO, "result"), (keys.VIEW, "last fight")]
        elif view.due:
            shown += [(keys.CHOOSE, f"pick the {view.due.kind}")]
        elif cursor.held is not None:
            merges = cursor.merge_tiles(view)
            shown += [(keys.CHOOSE, "merge" if cursor.tile in merges else "put down")]
            shown += [(keys.SWITCH, "to a merge")] * bool(merges)
            cancel = [(self.key_name(key), word) for key, word in (*shown, (keys.BACK, "cancel"))]
            return [("arrows", "choose a tile"), *cancel]
        elif not view.ready:
            if cursor.area == "shop":
                shown += [(keys.CHOOSE, "take"), (keys.FREEZE, "freeze")]
            elif mine:
                shown += [(keys.CHOOSE, "move")]
                shown += [(keys.REMOVE, "sell")] * (mine.unit not in view.content.captains)
            shown += [(keys.NEW, "reroll")]
            shown += [(keys.TIP, "rehearse")] * bool(view.rehearsals_left)
            shown += [(keys.GO, self.FIGHT.lower())]
        shown += [(keys.UNDO, "undo")] * view.can_undo + [(keys.SWITCH, "next")]
        return [(self.key_name(key), word) for key, word in shown] + super().hints()[-2:]

    def sidebar_buttons(self, panel: Panel) -> None:
        view = self.view
        if view.over or view.ready:
            return
        trade = ("Freeze", self.action_freeze)
        if self.cursor.area == "board" and not isinstance(self.cursor.held, int):
            trade = ("Sell", self.action_sell)
        rows = [
            [(f"Reroll {view.reroll_cost}", self.action_reroll), ("Undo", self.action_undo)],
            [trade, (self.FIGHT, self.action_fight)],
        ]
        panel.y = panel.area.bottom - len(rows)
        for buttons in rows:
            panel.sheet.put(panel.area.x, panel.y, " " * panel.area.width)
            panel.buttons("", *buttons)

    def _open_for_business(self) -> bool:
        """False if a pick is due, which is then asked for. Refused if shopping is over."""
        if self.view.over:
            raise Refused("The match is over.")
        if self.view.ready:
            raise Refused(f"You are ready. {self.names[1]} is still shopping.")
        return not self.ask_for_pick()

    def _step(self, step: Step) -> None:
        after(self.view, step)  # A refusal need not wait for a distant match.
        self.cursor.held = None
        self.send(step)

    def action_take(self, number: int) -> None:
        """The same number again puts the unit down."""
        if self.cursor.held == number:
            self.action_choose()
            return
        if not self._open_for_business():
            return
        view, self._reached_with = self.view, self.shell.last_key
        if number > len(view.shop):
            raise Refused(f"The offers are numbered 1 to {len(view.shop)}.")
        super().offer_pressed(number)
        if not (offer := view.shop[number - 1]):
            raise Refused(f"Offer {number} is already bought.")
        if (cost := view.cost(offer.unit)) > view.gold:
            raise Refused(
                f"It costs {cost} gold, and you have {view.gold}. "
                f"{self.key_name(keys.FREEZE)} keeps it for the next round."
            )
        full = view.is_full
        if full and not self.cursor.merge_tiles(view):
            after(view, Buy(number))  # Refuses it, before the player looks for a tile.
        self.cursor.hold_offer(view, number, offer.unit)
        if full:
            self.cursor.jump(view)

    def action_choose(self) -> None:
        view, cursor = self.view, self.cursor
        if not self._open_for_business():
            return
        if cursor.held is not None:
            bought = isinstance(cursor.held, int)
            if step := cursor.putting_down(view):
                self._step(step)
            cursor.held = None
            if bought:
                cursor.to_next_offer(view)
        elif cursor.area == "shop":
            self.action_take(cursor.offer)
        elif cursor.area == "board" and view.band.at(cursor.tile):
            cursor.held = cursor.tile
        elif cursor.area == "relics" or cursor.soldier(view):
            self.action_details()
        else:
            raise Refused("Nobody is here. Take an offer from the shop below, by its number.")

    def action_freeze(self) -> None:
        if self._open_for_business():
            self.cursor.let_go()
            if self.cursor.area != "shop":
                raise Refused("Put the cursor on an offer, to freeze it.")
            self._step(Freeze(self.cursor.offer))

    def action_sell(self) -> None:
        view, cursor = self.view, self.cursor
        if not self._open_for_business():
            return
        tile = cursor.held if isinstance(cursor.held, tuple) else cursor.tile
        sold = cursor.area == "board" and not isinstance(cursor.held, int) and view.band.at(tile)
        if not sold:
            raise Refused("Put the cursor on one of your units, to sell it.")
        self._step(Sell(tile))
        self.tell(f"Sold the {wording.titled(view, sold)} for {view.refund(sold.paid)} gold.")

    def action_reroll(self) -> None:
        if self._open_for_business():
            self.cursor.let_go()
            self.send("reroll")

    def action_rehearse(self) -> None:
        """With a unit in hand, that is put down first."""
        if self.cursor.held is not None:
            self.action_choose()
        if not self.view.due and self._open_for_business():
            before = self.view
            tried = rehearsed(before)
            self.send("rehearse")
            self._tell_of_rehearsal(before, tried)

    def _tell_of_rehearsal(self, before: SeatView, tried: SeatView) -> None:
        is_safe = 2 * (guesses_beaten(tried) or 0) > GUESSES
        ink = self.palette.good if is_safe else self.palette.ink("orange")
        change = since_last_rehearsal(before, tried, self.names)
        self.notice = Text.assemble(
            (f"{change}\n" * bool(change), self.palette.ink("yellow")),
            (outlook(tried, self.names[1]), ink),
            (f" {self.key_name(keys.VIEW)} shows the rehearsal.", self.palette.dim),
        )

    def action_undo(self) -> None:
        if self.cursor.held is None:
            self.send("undo")
        self.cursor.let_go()

    def action_fight(self) -> None:
        view = self.view
        if view.over:
            self.match_over()
        elif self.cursor.held is not None:
            self.action_choose()
        elif self._open_for_business():
            affordable = any(offer and view.cost(offer.unit) <= view.gold for offer in view.shop)
            idle = not view.rerolls and all(view.shop) and not view.can_undo
            if not view.band.soldiers:
                self._confirm("Your army is empty, and would lose.", self.FIGHT, "fight")
            elif idle and affordable:
                warning = f"You have bought nothing, with {view.gold} gold."
                self._confirm(warning, self.FIGHT, "fight")
            else:
                self.send("fight")

    def action_resign(self) -> None:
        if not self.view.over:
            self._confirm("It counts as a lost match.", "Resign", "resign")

    def _confirm(self, warning: str, verb: str, command: Command) -> None:
        options = [Row("Back to the shop", lambda: None), Row(verb, partial(self.send, command))]
        self.app.push_screen(Choice(f"{verb}?", warning, options))

    def action_last_fight(self) -> None:
        view = self.view
        if tried := rehearsal(view):
            shown = billing("Warband · rehearsal", view.seat, self.names)
            self.app.push_screen(fight_screen(view.content, tried, shown))
        else:
            self.app.push_screen(past_fight(view.public, view.seat, self.names))

    def is_stray(self, key: events.Key, previous: events.Key | None) -> bool:
        """Whoever cancels an offer that was refused does not mean to leave the match."""
        refused = self.notice and self.cursor.held is None and previous is self._reached_with
        if previous and refused and key.key in keys.BACK.names(self.shell.settings.keys):
            with self.acting():
                self.notice = Text()
            return True
        return super().is_stray(key, previous)

    def action_back(self) -> None:
        if self.cursor.held is None:
            self.close()
        self.cursor.let_go()

    def offer_pressed(self, number: int) -> None:
        self.cursor.held = None
        self.action_take(number)

    def tile_pressed(self, tile: Tile, button: int) -> None:
        cursor = self.cursor
        if tile[0] not in ZONE or button != 1:
            cursor.held = None
        cursor.point_at(tile)
        if button != 1 and self.view.band.at(tile):
            self.action_sell()
        elif cursor.held is not None or self.view.band.at(tile):
            self.action_choose()

    def on_board_dragged(self, pointed: Board.Dragged) -> None:
        if self.cursor.held is not None and pointed.spot[0] in ZONE:
            with self.acting():
                self.cursor.point_at(pointed.spot)

    def on_board_released(self, pointed: Board.Released) -> None:
        """A drag ends here. After a plain click the unit stays in hand, for a second click."""
        if self.cursor.held not in (None, pointed.spot) and pointed.spot[0] in ZONE:
            with self.acting():
                self.tile_pressed(pointed.spot, 1)
