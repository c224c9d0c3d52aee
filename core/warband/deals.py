"""What the seed deals: captains, offers, perks, relics and second clans."""

from collections.abc import Sequence

from core.chance import Chance, branch
from core.errors import BadInput, unknown
from core.text import as_name
from core.warband.content import CHOICES, WarbandContent
from core.warband.view import Due, Offer, SeatView

PICKED = "pick"  # In place of a captain: the seat picks one as the match begins.

FirstClans = tuple[str | None, str | None]


def first_clans(
    content: WarbandContent, seed: int, wanted: Sequence[str | None], liked: Sequence[str] = ()
) -> FirstClans:
    """By seat. A captain that is not `wanted` differs from the other, and for seat 1 is `liked`."""
    clans = [None if name in (None, PICKED) else _clan_named(content, str(name)) for name in wanted]
    deck = Chance(branch(seed, "captains")).shuffled(content.clan)
    for seat, favourites in (0, ()), (1, liked):
        if wanted[seat] is None and deck:
            clans[seat] = min(deck, key=lambda clan: (clan in clans, clan not in favourites))
    return clans[0], clans[1]


def _clan_named(content: WarbandContent, name: str) -> str:
    """By its captain's id, or by its own."""
    if not content.clans:
        raise BadInput("no clan is left with these units, so there is no captain to choose")
    if clan := content.captains.get(as_name(name)) or content.clan.get(as_name(name)):
        return clan.id
    raise BadInput(unknown("captain", name, content.captains))


def stocks(content: WarbandContent, clans: Sequence[str]) -> list[list[str]]:
    """What each offer is drawn from: the clans share all but the last, which may be any unit."""
    own = content.offers - 1 if clans else 0
    shared = [content.stock[clans[place * len(clans) // own]] for place in range(own)]
    return shared + [content.for_sale] * (content.offers - own)


def awaits_clan(view: SeatView, number: int) -> bool:
    """Will the second clan, which is still to be picked, take this offer over?"""
    offer, own = view.shop[number - 1], view.content.offers - 1
    undecided = view.due is not None and view.due.of == "clan" and not (offer and offer.frozen)
    return undecided and own <= 2 * (number - 1) < 2 * own


def offers(
    content: WarbandContent, seed: int, clans: Sequence[str], round: int, rerolls: int = 0
) -> tuple[Offer, ...]:
    """Both seats get the same draws, each from the stock of its own clans."""
    chance = Chance(branch(seed, "shop", round, rerolls))
    return tuple(Offer(chance.pick(stock)) for stock in stocks(content, clans))


def perks(content: WarbandContent, seed: int, round: int) -> dict[str, tuple[str, ...]]:
    chance = Chance(branch(seed, "perks", round))
    return {unit: tuple(chance.shuffled(suited)) for unit, suited in content.perks_for.items()}


def pick(content: WarbandContent, seed: int, clans: Sequence[str], round: int) -> Due | None:
    """The one with which a round after the first opens."""
    if round != content.clan_round:
        return _relics(content, seed, round)
    deck = Chance(branch(seed, "clans")).shuffled(content.clan)
    others = tuple(clan for clan in deck if clan not in clans)
    return Due(others[:CHOICES], of="clan") if others else None


def _relics(content: WarbandContent, seed: int, round: int) -> Due | None:
    """They are dealt from one deck, so none is offered twice in a match."""
    deck = Chance(branch(seed, "relics")).shuffled(content.relic)
    for turn in sorted(content.relic_rounds):
        dealt = tuple(name for name in deck if content.relic[name].offered_in(turn))[:CHOICES]
        if turn == round:
            return Due(dealt)
        deck = [name for name in deck if name not in dealt]
    return None
