"""Players that do not think: `random`, and the fixed habits that the balance is checked with."""

from collections.abc import Callable, Generator

from core.chance import Chance
from core.errors import Refused
from core.warband.commands import Buy, Command, Merge, Pick, Sell
from core.warband.content import CHOICES
from core.warband.rivals.plans import Shopping
from core.warband.shopping import after, legal
from core.warband.view import SeatView

MOST_WHIMS = 10


def at_random(view: SeatView, chance: Chance) -> Shopping:
    """Any legal command is as likely as any other. A pick that is due is among its ten."""
    for left in range(MOST_WHIMS, 0, -1):
        if left == 1 and not view.due:
            break  # The last one could be a merge, with no command left for its pick.
        if (command := chance.pick([c for c in legal(view) if c != "rehearse"])) == "fight":
            break
        view = yield command
    return view


def by_price(view: SeatView, chance: Chance, choose: Callable[..., int]) -> Shopping:
    """Buys the dearest offer that it can afford (`choose` is max) or the cheapest, and again."""
    view, bought = (yield from _pick_any(view, chance)), True
    while bought:
        costs = {n: view.cost(offer.unit) for n, offer in enumerate(view.shop, 1) if offer}
        if not (affordable := [number for number, cost in costs.items() if cost <= view.gold]):
            break
        view, bought = yield from _buy(view, choose(affordable, key=costs.get), chance)
    return view


def only(view: SeatView, chance: Chance, unit: str) -> Shopping:
    """Buys one kind of unit, and rerolls to find it."""
    view, bought = (yield from _pick_any(view, chance)), True
    while bought and view.gold >= view.cost(unit):
        if found := [n for n, offer in enumerate(view.shop, 1) if offer and offer.unit == unit]:
            view, bought = yield from _buy(view, found[0], chance)
        elif view.gold >= view.cost(unit) + view.reroll_cost:
            view = yield "reroll"
        else:
            break
    return view


def _buy(
    view: SeatView, number: int, chance: Chance
) -> Generator[Command, SeatView, tuple[SeatView, bool]]:
    """In a full army it merges to make room, or else sells a unit that is cheaper."""
    content = view.content
    if view.is_full and (offer := view.shop[number - 1]):
        merges = [command for command in legal(view) if isinstance(command, Merge)]
        bought = [soldier for soldier in view.band.soldiers if soldier.unit not in content.captains]
        cheapest = min(bought, key=lambda soldier: soldier.worth(content))
        if merges:
            view = yield from _pick_any((yield merges[0]), chance)
        elif cheapest.worth(content) < content.price(offer.unit):
            view = yield Sell(cheapest.at)
    try:
        after(view, Buy(number))
    except Refused:
        return view, False
    return (yield Buy(number)), True


def _pick_any(view: SeatView, chance: Chance) -> Shopping:
    return (yield Pick(chance.between(1, CHOICES))) if view.due else view
