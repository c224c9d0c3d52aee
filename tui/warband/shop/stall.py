"""The shop's offers, as a row of cards."""

from collections.abc import Callable
from functools import partial

from rich.text import Text
from textual.geometry import Region

from core.battle.model.catalogue import UnitType
from core.warband.army import Soldier
from core.warband.deals import awaits_clan
from core.warband.shopping import is_healer, partners
from core.warband.view import Offer, SeatView
from tui.battle.glyphs import unit_glyph
from tui.battle.widgets.part import Part
from tui.battle.wording import explain
from tui.kit.sheet import Sheet
from tui.warband.wording import as_it_fights

BARE, FRAMED, TALL = 2, 4, 9  # a card's lines

_WORK = {
    "heal": "heals",
    "puddle": "acid",
    "explode": "explodes",
    "summon": "summons",
    "aura": "hastens",
}


class Stall(Part):
    def __init__(
        self,
        view: Callable[[], SeatView],
        chosen: Callable[[], int | None],
        pressed: Callable[[int], object],
    ) -> None:
        super().__init__()
        self._view, self._chosen, self._pressed = view, chosen, pressed
        self._cards: dict[object, Sheet] = {}
        self._drawn_for: object = None

    def paint(self, sheet: Sheet) -> None:
        """Most keys change one card or two, so the others are copied."""
        view = self._view()
        state = view.band, view.gold, view.due, self.palette, self.glyph_set, self.size
        if state != self._drawn_for:
            self._cards, self._drawn_for = {}, state
        for number, offer in enumerate(view.shop, 1):
            width = sheet.width // len(view.shop)
            area = Region((number - 1) * width, 0, width, sheet.height)
            sheet.button(area, partial(self._pressed, number))
            if (key := (number, offer, number == self._chosen())) not in self._cards:
                self._cards[key] = Sheet(*area.size)
                self._card(self._cards[key], area.reset_offset, number, offer)
            sheet.inset(area.x, self._cards[key])

    def _card(self, sheet: Sheet, area: Region, number: int, offer: Offer | None) -> None:
        palette, chosen = self.palette, number == self._chosen()
        framed = area.height >= FRAMED
        inside = area.shrink((framed, 1, framed, 1))
        edge = palette.ink("cyan") if offer and offer.frozen else palette.faint
        if framed:
            sheet.box(area, palette.title if chosen else edge)
        inside = inside.shrink((0, 1, 0, 1)) if area.width > 20 else inside
        if chosen:
            sheet.tint(area.shrink((framed, 1, framed, 1)), palette.wash("yellow", 0.18))
        top = area.y if framed else inside.y + 1  # The key and the price share a line.
        if chosen:
            sheet.point(area.x + framed, top)
        key = f"{'▸' if chosen else ' '}{number} "
        sheet.put(area.x + framed, top, key, palette.key if offer else palette.dim)
        if awaits_clan(self._view(), number):
            sheet.put(inside.x + 1, inside.y, "second clan", palette.dim)
            return
        if not offer:
            sheet.put(inside.x + 3, inside.y, "sold", palette.dim)
            return

        view, recruit = self._view(), Soldier(offer.unit, (0, 0))
        unit, cost = as_it_fights(recruit, view.band, view.content), view.cost(offer.unit)
        affordable = cost <= view.gold
        x = sheet.put(inside.x, inside.y, unit_glyph(unit).drawn_in(self.glyph_set), palette.text)
        name = unit.name if len(unit.name) < inside.right - x else unit.name.split()[0]
        sheet.put(x + 1, inside.y, name, palette.strong if affordable else palette.dim)
        price = Text(f"{cost} gold", palette.title if affordable else palette.dim)
        tags = [Text("merges", palette.bold("green"))] * bool(partners(view, recruit))
        clan = view.content.clan_of.get(offer.unit)
        members = view.band.members(view.content)[clan.id] if clan else 0
        if clan and any(bond.members == members + 1 for bond in clan.bonds):
            tags.insert(0, Text("bond", palette.bold("purple")))
        tags += [Text("frozen", palette.bold("cyan"))] * offer.frozen
        if framed:
            sheet.line(area.right - price.cell_len - 3, top, Text.assemble(" ", price, " "))
            sheet.line(inside.x, inside.y + 1, Text(_numbers(unit), palette.dim), inside.width)
            habits = Text(f"{explain(unit, view.content.units)}.", palette.text)
            sheet.paragraph(inside.shrink((2, 0, 0, 0)), habits)
            tags = tags[-2:] or ([Text(clan.name, palette.dim)] if clan else [])
            if tags:
                line = Text.assemble(
                    " " * (len(tags) < 2 or area.width > 16), Text(", ").join(tags), " "
                )
                sheet.line(area.x + 1, area.bottom - 1, line, area.width - 2)
        else:
            price.truncate(len(str(cost)) + 2 if tags else inside.width)
            dash = Text("─", palette.faint)  # Without it, offer 1 for 9 gold reads as 19.
            sheet.line(area.x + 3, top, Text(" ").join([dash, price, *tags[-1:]]), area.width - 3)


def _numbers(unit: UnitType) -> str:
    """Health and damage a second. For a unit that deals none, what it does instead."""
    attack = unit.attack
    work = _WORK.get(unit.abilities[0].type, "") if unit.abilities else ""
    damages = [attack.damage, *(rule.damage for rule in attack.rules)] if attack else []
    if attack and any(damages) and not is_healer(unit):
        rates = [damage * 1000 / attack.frequency_ticks for damage in damages if damage is not None]
        low, high = round(min(rates)), round(max(rates))
        work = f"{high} dmg/s" if low == high else f"{low}-{high}/s"
    return f"{unit.stats.health:>2} HP {work:>8}"
