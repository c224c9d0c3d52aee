"""A seat's view on the screen, to be looked around in. `ShopPage` adds the commands."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text
from textual.geometry import Region
from textual.widget import Widget

from core.battle.model.board import Side, zone_of
from core.errors import Refused
from core.records import unusual
from core.warband.army import Band, Tile, across
from core.warband.content import WarbandContent
from core.warband.insight.rehearsal import GUESSES, guesses_beaten
from core.warband.view import SeatView
from tui.battle.drawing.layout import board_width
from tui.battle.glyphs import HUES
from tui.battle.widgets.board import Board, BoardColumn, BoardRow, Piece, Placing
from tui.battle.widgets.sidebar import Panel, Sidebar
from tui.kit import keys
from tui.kit.canvas import Canvas
from tui.kit.page import Page
from tui.kit.scroller import TextPage
from tui.kit.sheet import Sheet, wrapped
from tui.warband import wording
from tui.warband.glossary import ClansPage
from tui.warband.shop import stall
from tui.warband.shop.board import CampBoard, Marks
from tui.warband.shop.bonds import own_bonds, rivals_bonds
from tui.warband.shop.cursor import Cursor
from tui.warband.shop.notes import ShopNotes


class CampPage(Page):
    """Supply `view` and `names`. The page knows nothing else of the match."""

    BINDINGS = [
        *keys.arrows("step", "Move the cursor: over both armies, the shop and the relics"),
        keys.SWITCH.does("jump", "To the next unit or relic; with a unit in hand, to a merge"),
        keys.INFO.does("details", "All about the unit under the cursor"),
        keys.BROWSE.does("clans", "The clans and their bonds"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.cursor = Cursor()
        self._stall = stall.Stall(lambda: self.view, self._chosen_offer, self.offer_pressed)
        self._bonds = Canvas(self._paint_bonds)
        self._notes = Canvas(self._paint_notes)

    @property
    def view(self) -> SeatView:
        raise NotImplementedError

    def packs(self) -> tuple[str, ...]:
        return unusual(self.view.content)

    @property
    def names(self) -> wording.Names:
        """This seat's and the other's."""
        raise NotImplementedError

    def caption(self) -> Text | str:
        """Words in the sky above the board."""
        return ""

    def sidebar_buttons(self, panel: Panel) -> None:
        """The end of the sidebar."""

    def marks(self) -> Marks:
        return Marks()

    def paint_rehearsals(self, sheet: Sheet, x: int) -> None:
        """The end of the line of bonds, below the sidebar."""

    def heading(self) -> str:
        return f"Warband · round {self.view.public.round} of {len(self.view.content.lanes)}"

    def body(self) -> Iterable[Widget]:
        yield BoardRow(
            BoardColumn(CampBoard(self._placing, self.marks)), Sidebar(self._fill_sidebar)
        )
        yield self._bonds
        yield self._stall
        yield self._notes

    def redraw(self) -> None:
        """The board comes first: as it gains lanes, the cards lose their frames."""
        view = self.view
        self.cursor.fit(view)
        sidebar = 7 + len(view.band.relics + view.rival_band.relics)
        self._bonds.styles.height = bonds = int(bool(view.content.clans))
        spare = self.app.size.height - 3 - max(2 * view.public.rows + 2 + bonds, sidebar) - bonds
        cards = stall.FRAMED if spare >= stall.FRAMED + 4 - bonds else stall.BARE
        if self.app.size.width >= 110 and spare >= stall.TALL + 5 + view.public.rows:
            cards = stall.TALL
        cards = cards if view.shop and not (view.over or _lacks_captain(view)) else 0
        self._stall.styles.height = cards
        self._notes.styles.height = min(spare - cards, max(5 - bonds, self.app.size.height // 6))
        super().redraw()

    def _placing(self) -> Placing:
        view, cursor = self.view, self.cursor
        held = cursor.in_hand(view)
        return Placing(
            view.public.rows,
            [
                *pieces(view.content, view.band, Side.PLAYER, cursor.held),
                *pieces(view.content, view.rival_band, Side.OPPONENT),
            ],
            cursor=cursor.tile if cursor.area == "board" else None,
            held=view.content.units.by_id[held.unit] if held else None,
            lit=cursor.merge_tiles(view),
            caption=self.caption(),
            names=(self.names[0][:12], self.names[1][:12]),
        )

    def _chosen_offer(self) -> int | None:
        cursor = self.cursor
        return cursor.offer if cursor.area == "shop" or isinstance(cursor.held, int) else None

    def _fill_sidebar(self, panel: Panel) -> None:
        """Each side's name and lives, with what it has below them."""
        view, content = self.view, self.view.content
        self._lives(panel, self.names[0], view.lives, Side.PLAYER)
        if view.shop and not view.over:
            pay = content.income + view.terms.income
            panel.fact(f"Gold (+{pay})", str(view.gold), self.palette.title)
            panel.fact("Army", f"{view.band.size(content)} of {view.places}")
            if view.public.last:
                panel.fact("Moves left", str(view.moves_left))
            if (beaten := guesses_beaten(view)) is not None:
                panel.fact("Guesses", f"{beaten} of {GUESSES}")
        self._relics(panel, view.band.relics, 0, Side.PLAYER)
        panel.y += panel.room > len(view.rival_band.relics) + 3
        self._lives(panel, self.names[1], view.rival_lives, Side.OPPONENT)
        self._relics(panel, view.rival_band.relics, len(view.band.relics), Side.OPPONENT)
        if panel.area.width > 20:
            _list_army(panel, view, self.names[1])
        self.sidebar_buttons(panel)

    def _lives(self, panel: Panel, name: str, lives: int, side: Side) -> None:
        hearts = "♥" * lives + "·" * (self.view.content.lives - lives)
        ink = self.palette.bold(HUES[side])
        panel.sheet.put(panel.area.right - len(hearts), panel.y, hearts, ink)
        panel.sheet.line(panel.area.x, panel.y, Text(name, ink), panel.area.width - len(hearts) - 1)
        panel.y += 1

    def _relics(self, panel: Panel, relics: tuple[str, ...], first: int, side: Side) -> None:
        for index, relic in enumerate(relics, first):
            line = Region(panel.area.x - 1, panel.y, panel.area.width + 1, 1)
            panel.sheet.button(line, partial(self._relic_pressed, index))
            if (self.cursor.area, self.cursor.relic) == ("relics", index):
                panel.sheet.tint(line, self.palette.wash("yellow", 0.18))
                panel.sheet.put(line.x, line.y, "▸", self.palette.title)
                panel.sheet.point(line.x, line.y)
            panel.line(
                Text(f"◇ {self.view.content.gift(relic).name}", self.palette.ink(HUES[side]))
            )

    def _paint_bonds(self, sheet: Sheet) -> None:
        """Each side's stand below its end of the board."""
        view, width = self.view, board_width(sheet.width)
        own = own_bonds(view.band, view.content, self.palette)
        theirs = rivals_bonds(view.rival_band, view.content, self.palette)
        sheet.line(1, 0, own, width - 1)
        x = max(own.cell_len + 1, width - theirs.cell_len)
        sheet.line(x, 0, theirs, max(0, width - x))
        sheet.button(Region(0, 0, width, 1), self.action_clans)
        self.paint_rehearsals(sheet, width + 1 + (sheet.width - width > 20))

    def _paint_notes(self, sheet: Sheet) -> None:
        """The whole note if it fits. Else the short one, and the key for the rest."""
        if _lacks_captain(self.view):
            return
        for whole in (True, False):
            notes = ShopNotes(self.view, self.names, self.palette, whole).at(self.cursor)
            lines = [line for note in notes for line in wrapped(note, sheet.width - 2)]
            if len(lines) <= sheet.height:
                break
        if len(lines) > sheet.height and not lines[sheet.height - 1].plain.rstrip().endswith("."):
            lines[sheet.height - 1].truncate(sheet.width - 3)
            lines[sheet.height - 1].append("…")
        for y, line in enumerate(lines):
            sheet.line(1, y, line)
        if not whole:
            more = Text.assemble(" ", (self.key_name(keys.INFO), self.palette.key), " more ")
            sheet.line(sheet.width - more.cell_len, 0, more)
            sheet.button(Region(0, 0, sheet.width, sheet.height), self.action_details)

    def action_step(self, dx: int, dy: int) -> None:
        self.cursor.step(self.view, dx, dy)

    def action_jump(self) -> None:
        self.cursor.jump(self.view)

    def action_details(self) -> None:
        notes = ShopNotes(self.view, self.names, self.palette, whole=True).at(self.cursor)
        self.app.push_screen(Details(notes))

    def action_clans(self) -> None:
        view = self.view
        if not view.content.clans:
            raise Refused("This match is played without clans.")
        self.app.push_screen(ClansPage(view.content, view.band.clans + view.rival_band.clans))

    def offer_pressed(self, number: int) -> None:
        self.cursor.area, self.cursor.offer, self.cursor.held = "shop", number, None

    def tile_pressed(self, tile: Tile, button: int) -> None:
        self.cursor.point_at(tile)

    def _relic_pressed(self, index: int) -> None:
        self.cursor.area, self.cursor.relic, self.cursor.held = "relics", index, None

    def on_board_pressed(self, pointed: Board.Pressed) -> None:
        if zone_of(pointed.spot[0]):
            self.notice = Text()
            with self.acting():
                self.tile_pressed(pointed.spot, pointed.button)


class Details(TextPage):
    HEADING = "Warband"
    ABOUT = "Everything about what the cursor was on."

    def __init__(self, notes: list[Text]) -> None:
        super().__init__()
        self._notes = notes

    def lines(self, width: int) -> Sequence[Text]:
        return [line for note in self._notes for line in (Text(), *wrapped(note, min(width, 90)))]


def _lacks_captain(view: SeatView) -> bool:
    return bool(view.due and view.due.of == "captain")


def _list_army(panel: Panel, view: SeatView, name: str) -> None:
    """In a large window: the rival's units by name, the dearest first, as far as there is room."""
    band, content = view.rival_band, view.content
    kinds = Counter(replace(soldier, at=(0, 0), paid=0, homes=()) for soldier in band.soldiers)
    if not kinds or panel.room < 7:
        return
    panel.heading(f"{name}'s army")
    room = panel.room - 3
    shown = sorted(kinds, key=lambda soldier: -soldier.worth(content))[: room - (len(kinds) > room)]
    for soldier in shown:
        x = panel.picture(panel.area.x, content.units.by_id[soldier.unit], Side.OPPONENT) + 1
        count = f"{kinds[soldier]} × " * (kinds[soldier] > 1)
        perks = ", ".join(content.gift(perk).name for perk in soldier.perks)
        line = Text.assemble(count + view.name(soldier), (f" {perks}", panel.palette.ink("purple")))
        panel.sheet.line(x, panel.y, line, panel.area.right - x)
        panel.y += 1
    if rest := len(band.soldiers) - sum(kinds[soldier] for soldier in shown):
        panel.line(Text(f"and {rest} more", panel.palette.dim))


def pieces(content: WarbandContent, band: Band, side: Side, lifted: object = None) -> list[Piece]:
    """The rival's are faded, since they may have moved; so is a unit that is picked up."""
    mine = side is Side.PLAYER
    return [
        Piece(
            content.units.by_id[soldier.unit],
            side,
            soldier.at if mine else across(soldier.at),
            soldier.level,
            ghost=soldier.at == lifted or not mine,
            note="»" if mine and soldier.moved and soldier.level < 3 else "",
        )
        for soldier in band.soldiers
    ]
