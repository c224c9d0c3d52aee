"""What is said of the offer, unit or relic under the cursor."""

from collections.abc import Iterable

from rich.text import Text

from core.errors import Refused
from core.text import counted, joined
from core.warband.army import ZONE, Band, Soldier
from core.warband.commands import Buy, Merge, Move
from core.warband.deals import awaits_clan
from core.warband.insight.forecast import forecast
from core.warband.shopping import after, perk_options
from core.warband.view import SeatView
from tui.battle.wording import explain, tile_name
from tui.kit.palette import Hue, Palette
from tui.warband.insight_wording import foretold
from tui.warband.shop.cursor import Cursor
from tui.warband.wording import (
    Names,
    as_it_fights,
    gift_sentence,
    helping,
    progress,
    the,
    whose,
)


class ShopNotes:
    """Paragraphs, the most needed first. With `whole`, also those that seldom have room."""

    def __init__(self, view: SeatView, names: Names, palette: Palette, whole: bool) -> None:
        self._view, self._names, self._palette, self._whole = view, names, palette, whole
        self._content = view.content

    def at(self, cursor: Cursor) -> list[Text]:
        view = self._view
        if held := cursor.in_hand(view):
            return self._held(cursor, held)
        if cursor.area == "relics":
            mine = cursor.relic < len(view.band.relics)
            name = (view.band.relics + view.rival_band.relics)[cursor.relic]
            return [self._gift(name, f" ({whose(self._names[not mine])} relic)")]
        if cursor.area == "shop":
            return self._offer(cursor)
        if not (soldier := cursor.soldier(view)):
            return [Text(f"Nobody is in {tile_name(cursor.tile)}.", self._palette.dim)]
        if cursor.tile[0] not in ZONE:
            whose_it_is = f"{whose(self._names[1])}, as it last stood"
            return self._unit(soldier, view.rival_band, "orange", whose_it_is)
        for_sale = soldier.unit not in self._content.captains
        price = f"sells for {view.refund(soldier.paid)}" * for_sale
        notes = self._unit(soldier, view.band, "blue", price)
        return notes + self._merge_preview(soldier, cursor)

    def _offer(self, cursor: Cursor) -> list[Text]:
        view = self._view
        if view.shop and awaits_clan(view, cursor.offer):
            return [Text("Your second clan will fill this offer.", self._palette.dim)]
        if not (unit := cursor.offered(view)):
            return [Text("Sold. A reroll fills the shop again.", self._palette.dim)]
        recruit = Soldier(unit, cursor.tile)
        notes = self._unit(recruit, view.band, "yellow", f"{view.cost(unit)} gold")
        merging = self._merge_preview(recruit, cursor)
        if not merging and any(soldier.unit == unit for soldier in view.band.soldiers):
            merging = [
                Text("Only equal levels merge, so it takes two of these.", self._palette.dim)
            ]
        return notes + merging + self._towards_bond(unit)

    def _towards_bond(self, unit: str) -> list[Text]:
        clan = self._content.clan_of.get(unit)
        members = self._view.band.members(self._content)[clan.id] if clan else 0
        if not (clan and (bond := clan.next_bond(members))):
            return []
        unlocks = bond.members == members + 1
        lead = f"Unlocks {bond.name}" if unlocks else f"Makes {progress(clan, members + 1)}"
        what = f": {gift_sentence(bond, self._content)}" if self._whole else "."
        ink = self._palette.bold("purple") if unlocks else self._palette.dim
        return [Text.assemble((lead, ink), (what, self._palette.dim))]

    def _foretold(self, cursor: Cursor) -> list[Text]:
        view, landing = self._view, cursor.landing(self._view)
        words = landing and foretold(view, forecast(view, *landing), self._names[1])
        return [Text(words, self._palette.ink("yellow"))] if words else []

    def _held(self, cursor: Cursor, held: Soldier) -> list[Text]:
        """What letting go would do, and then the unit as it would be."""
        view, palette = self._view, self._palette
        if not (step := cursor.putting_down(view)):
            title, *rest = self._unit(held, view.band, "blue", "choose its new tile")
            return [title, *self._foretold(cursor), *rest]
        try:
            then = after(view, step)
        except Refused as refusal:
            return [Text(str(refusal), palette.ink("orange")), *self._unit(held, view.band, "blue")]
        placed = then.band.at(cursor.tile) or held
        if then.due:
            notes = self._unit(placed, then.band, "green", "after the merge")
            # The choice of perks matters more here than the unit's familiar habits.
            perks = then.due.options
            return [notes[0], self._perks_to_pick(perks), *map(self._gift, perks), *notes[1:]]
        match step:
            case Buy():
                remark = f"leaves you {then.gold} gold"
            case Move() | Merge() if there := view.band.at(cursor.tile):
                moves = counted(then.moves_left, "move")
                remark = f"swaps with {the(view, there)}: {moves} left"
            case _:
                remark = f"leaves you {counted(then.moves_left, 'move')}"
        title, *rest = self._unit(placed, then.band, "blue", remark)
        return [title, *self._foretold(cursor), *rest, *self._merge_preview(held, cursor)]

    def _unit(self, soldier: Soldier, band: Band, hue: Hue, remark: str = "") -> list[Text]:
        unit, palette = as_it_fights(soldier, band, self._content), self._palette
        facts = [f"{unit.stats.health} HP", f"speed {unit.stats.pace[0]:.3g}", remark]
        clan = self._content.clan_of.get(soldier.unit)
        rank = "captain of the " * (soldier.unit in self._content.captains)
        facts = [f"level {soldier.level}"] * (soldier.level > 1) + facts
        facts = [rank + clan.name, *facts] if clan and (rank or self._whole) else facts
        notes = [
            Text.assemble(
                (unit.name, palette.bold(hue)),
                ("".join(f" · {fact}" for fact in facts if fact), palette.dim),
            ),
            Text(f"{explain(unit, self._content.units)}.", palette.text),
            *(self._gift(perk) for perk in soldier.perks),
        ]
        names = helping(soldier, band, self._content)
        if self._whole:
            return notes + [self._gift(name) for name in names]
        if names:
            notes.append(Text(f"Helped by {joined(self._titles(names))}.", palette.dim))
        return notes

    def _merge_preview(self, soldier: Soldier, cursor: Cursor) -> list[Text]:
        if not (tiles := cursor.merge_tiles(self._view)) or not self._view.perks:
            return []
        partner = self._view.band.at(tiles[0]) or soldier
        perks = perk_options(self._view, soldier.unit, soldier.perks + partner.perks)
        return [self._perks_to_pick(perks), *map(self._gift, perks if self._whole else ())]

    def _perks_to_pick(self, names: tuple[str, ...]) -> Text:
        choice = joined(self._titles(names), "or")
        return Text(f"This round a merge brings {choice}.", self._palette.good)

    def _titles(self, gifts: Iterable[str]) -> list[str]:
        return [self._content.gift(name).name for name in gifts]

    def _gift(self, name: str, remark: str = "") -> Text:
        found, palette = self._content.gift(name), self._palette
        return Text.assemble(
            (found.name, palette.bold("purple")),
            (f"{remark}: ", palette.dim),
            (gift_sentence(found, self._content), palette.text),
        )
