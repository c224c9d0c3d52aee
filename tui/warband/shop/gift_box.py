"""The boxes in which a captain, a clan, a perk or a relic is picked."""

from collections.abc import Callable, Sequence
from functools import partial

from rich.text import Text
from textual.app import ComposeResult

from core.warband.content import Clan, Gift, Relic
from core.warband.view import SeatView
from tui.battle.glyphs import unit_glyph
from tui.kit import dialogs
from tui.kit.canvas import SMALLEST
from tui.kit.dialogs import Card
from tui.kit.palette import Palette
from tui.kit.rows import Row
from tui.kit.view import View
from tui.warband.wording import bond_sentences, captain_sentence, gift_sentence, roster


def card(gift: Gift, view: SeatView, palette: Palette) -> Card:
    """A relic for some kinds of unit also says how many of those the army has."""
    text = Text(gift_sentence(gift, view.content))
    if isinstance(gift, Relic) and "all" not in gift.units:
        suited = [gift.suits(view.content.units.by_id[s.unit]) for s in view.band.soldiers]
        text.append(f"\nSuits {sum(suited)} of your units.", palette.dim)
    return Card(gift.name, text)


def clan_card(clan: Clan, view: SeatView, palette: Palette) -> Card:
    text = Text.assemble(clan.about, "\n", (roster(clan, view.content), palette.dim))
    return Card(clan.name, text)


class CaptainBox(dialogs.Choice):
    ABOUT = "Your captain fights in every round, and the captain's clan fills your shop."

    def __init__(self, page: View, view: SeatView, rival: str, pick: Callable[[int], None]) -> None:
        content, rows = view.content, []
        for number, clan in enumerate(content.clans, 1):
            captain = content.units.by_id[clan.captain]
            label = f"{page.glyph(unit_glyph(captain))} {captain.name}, {clan.name}"
            about = [roster(clan, content), *bond_sentences(clan, content)[:1]]
            about.append(captain_sentence(clan, content))
            rows.append(Row(label, partial(pick, number), clan.about, about="\n".join(about)))
        text = "".join(f"{rival} leads the {content.clan[c].name}." for c in view.rival_band.clans)
        super().__init__("Choose your captain", text, rows, width=SMALLEST[0], sudden=True)


class GiftBox(dialogs.Pick):
    ABOUT = "Take a card, or press its number. Go back to look at the board and the shop first."
    CARD_WIDTH = 25

    def __init__(
        self, title: str, cards: Sequence[Card], pick: Callable[[int], None], shop_height: int
    ) -> None:
        super().__init__(title, cards, pick)
        self._shop_height = shop_height

    def compose(self) -> ComposeResult:
        """It stands below the armies, and hides the whole shop: half a card is only clutter."""
        self.add_class("low")
        for box in super().compose():
            box.styles.width, box.styles.min_height = "100%", self._shop_height
            yield box
