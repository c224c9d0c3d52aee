"""The pages that list the clans, and the perks and relics."""

from collections.abc import Sequence

from rich.text import Text

from core.text import joined
from core.warband.content import WarbandContent
from tui.kit.scroller import TextPage
from tui.kit.sheet import wrapped
from tui.warband import wording


class ClansPage(TextPage):
    HEADING = "Warband · clans"
    ABOUT = (
        "Your clans fill all but the last offer of your shop. So many members of one clan unlock "
        "a bond for all of them. The captain is a member, and a veteran counts as all that went "
        "into it."
    )

    def __init__(self, content: WarbandContent, first: Sequence[str] = ()) -> None:
        super().__init__()
        self._content, self._order = content, list(dict.fromkeys([*first, *content.clan]))

    def lines(self, width: int) -> Sequence[Text]:
        content, palette, lines = self._content, self.palette, []
        for clan in map(content.clan.__getitem__, self._order):
            paragraphs = [
                Text.assemble((f"{clan.name} ", palette.title), (clan.about, palette.strong)),
                Text(wording.roster(clan, content), palette.text),
                *(Text(b, palette.ink("purple")) for b in wording.bond_sentences(clan, content)),
                Text(f"Captain {wording.captain_sentence(clan, content)}", palette.dim),
            ]
            lines += [
                Text(),
                *(line for p in paragraphs for line in wrapped(p, min(width, 100) - 2)),
            ]
        return lines


class GiftsPage(TextPage):
    HEADING = "Warband · perks and relics"
    ABOUT = "A merge offers three of the perks that suit the unit. Relics come in set rounds."

    def __init__(self, content: WarbandContent) -> None:
        super().__init__()
        self._content = content

    def lines(self, width: int) -> Sequence[Text]:
        content, palette, lines = self._content, self.palette, []
        for title, gifts in (("Relics", content.relics), ("Perks", content.perks)):
            lines += [Text(), Text(title, palette.title)]
            for gift in gifts:
                entry = Text(wording.gift_sentence(gift, content), palette.text)
                if gift.id in content.perk:
                    suited = [
                        content.unit_name(u)
                        for u, ids in content.perks_for.items()
                        if gift.id in ids
                    ]
                    entry.append(f" For {joined(suited)}.", palette.dim)
                for number, line in enumerate(wrapped(entry, min(width, 100) - 16)):
                    name = "" if number else gift.name
                    lines.append(Text.assemble((f"{name:<16}", palette.bold("purple")), line))
        return lines
