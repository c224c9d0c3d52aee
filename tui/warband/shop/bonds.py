"""The line below the board that shows how near both armies are to their bonds."""

from rich.text import Text

from core.warband.army import Band
from core.warband.content import Clan, WarbandContent
from tui.kit.palette import Palette


def own_bonds(band: Band, content: WarbandContent, palette: Palette) -> Text:
    """'Wardens ■■■◆■··◇': a mark for each member, and a diamond where one unlocks a bond."""
    members, line = band.members(content), Text()
    for clan in _clans(band, content):
        steps, count = {bond.members for bond in clan.bonds}, members[clan.id]
        marks = [
            ("◆" if n <= count else "◇") if n in steps else ("■" if n <= count else "·")
            for n in range(1, max(steps, default=0) + 1)
        ]
        line.append(f"{clan.name} ", palette.ink("blue"))
        line.append("".join(marks[:count]), palette.ink("purple"))
        line.append("".join(marks[count:]) + " ", palette.dim)
    return line


def rivals_bonds(band: Band, content: WarbandContent, palette: Palette) -> Text:
    """'Rangers◆ Shades'"""
    bonds = band.bonds(content)
    names = [clan.name + "◆" * len(bonds.get(clan.id, ())) for clan in _clans(band, content)]
    return Text(" ".join(names), palette.ink("orange"))


def _clans(band: Band, content: WarbandContent) -> list[Clan]:
    """Its own, and any other in which it has a bond."""
    bonded = [clan for clan, bonds in band.bonds(content).items() if bonds]
    return [content.clan[clan] for clan in dict.fromkeys([*band.clans, *bonded])]
