"""What a match is played with, and how it is read from the data files and packs."""

from core.warband.content.loading import SECTIONS, load_content
from core.warband.content.parts import CHOICES, MOST_OFFERS, Bond, Clan, Gift, Relic, Rival, Terms
from core.warband.content.whole import WarbandContent

__all__ = [
    "CHOICES",
    "MOST_OFFERS",
    "SECTIONS",
    "Bond",
    "Clan",
    "Gift",
    "Relic",
    "Rival",
    "Terms",
    "WarbandContent",
    "load_content",
]
