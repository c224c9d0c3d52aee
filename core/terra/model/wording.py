"""Counts and the public set-up, in words."""

from core.terra.model.items import Item, Pile
from core.terra.model.locations import Location
from core.terra.model.things import CLASSIC, Setup
from core.text import counted, indefinite, joined


def introduction(setup: Setup) -> str:
    """The public set-up."""
    rules = setup.rules
    things = [some(setup.bears, "bear"), *setup.other_beasts]
    things += [
        some(count, location.site.name, location.site.plural)
        for location in Location
        if (count := setup.locations.count(location))
    ]
    if rules.pits:
        things.append(f"a loop of {rules.pits} pits")
    if rules.river:
        things.append(f"a river {rules.river} tiles long")
    sentences = [f"A labyrinth {setup.width} wide and {setup.height} high, with {joined(things)}."]
    if rules.pace:
        sentences.append(
            f"A dragon sleeps on the treasure; awake, it flies every {rules.pace} rounds."
        )
    if rules.supplies != CLASSIC.supplies:
        sentences.append(f"Everyone starts with {listed(rules.supplies)}.")
    return " ".join(sentences)


def listed(pile: Pile) -> str:
    """'the treasure, 5 bullets and 1 grenade'."""
    return joined([_amount(item, pile[item]) for item in Item if item in pile] or ["nothing"])


def some(count: int, noun: str, plural: str = "") -> str:
    """'no bears', 'an Arsenal', '2 Concrete Factories'."""
    return indefinite(noun) if count == 1 else f"{count or 'no'} {plural or noun + 's'}"


def _amount(item: Item, count: int) -> str:
    if item is Item.TREASURE:
        return "the treasure"
    if item is Item.CONCRETE:
        return f"{counted(count, 'bag')} of concrete"
    return counted(count, item.removesuffix("s"))
