"""The box in which a perk or a relic is picked."""

from rich.text import Text
from textual.app import ComposeResult

from core.warband.content import Gift, Relic
from core.warband.view import SeatView
from tui.kit import dialogs, keys
from tui.kit.canvas import SMALLEST
from tui.kit.dialogs import Card
from tui.kit.palette import Palette
from tui.warband.wording import gift_sentence


def card(gift: Gift, view: SeatView, palette: Palette) -> Card:
    """A relic for some kinds of unit also says how many of those the army has."""
    text = Text(gift_sentence(gift, view.content))
    if isinstance(gift, Relic) and "all" not in gift.units:
        suited = [gift.suits(view.content.units.by_id[s.unit]) for s in view.band.soldiers]
        text.append(f"\nSuits {sum(suited)} of your {len(suited)}.", palette.dim)
    return Card(gift.name, text)


class GiftBox(dialogs.Pick):
    ABOUT = "Take a card, or press its number. Go back to look at the board and the shop first."
    CARD_WIDTH = 25

    def compose(self) -> ComposeResult:
        """It stands low, below the armies, and hides the smallest screen's shop entirely."""
        self.add_class("low")
        for box in super().compose():
            box.styles.min_width = SMALLEST[0]
            yield box

    def hints(self) -> list[tuple[str, str]]:
        return [*super().hints()[:-1], (self.key_name(keys.BACK), "look around first")]
