"""Players that do not think: `random`, and the fixed habits that the balance is checked with."""

from collections.abc import Callable
from contextlib import suppress

from core.chance import Chance
from core.errors import Refused
from core.warband.commands import Buy, Merge, Pick, Sell
from core.warband.rules import CHOICES, rules
from core.warband.seat import Shopper
from core.warband.shopping import legal

MOST_WHIMS = 10


def at_random(shopper: Shopper, chance: Chance) -> None:
    """Any legal command is as likely as any other. A pick that is due is among its ten."""
    for left in range(MOST_WHIMS, 0, -1):
        if left == 1 and not shopper.view.due:
            return  # The last one could be a merge, with no command left for its pick.
        if (command := chance.pick(legal(shopper.view))) == "fight":
            return
        shopper.send(command)


def by_price(shopper: Shopper, chance: Chance, choose: Callable[..., int]) -> None:
    """Buys the dearest offer that it can afford (`choose` is max) or the cheapest, and again."""
    _pick_any(shopper, chance)
    while True:
        view = shopper.view
        costs = {n: view.cost(offer.unit) for n, offer in enumerate(view.shop, 1) if offer}
        affordable = [number for number, cost in costs.items() if cost <= view.gold]
        if not affordable or not _buy(shopper, choose(affordable, key=costs.get), chance):
            return


def only(shopper: Shopper, chance: Chance, unit: str) -> None:
    """Buys one kind of unit, and rerolls to find it."""
    _pick_any(shopper, chance)
    while shopper.view.gold >= shopper.view.cost(unit):
        shop = shopper.view.shop
        if found := [n for n, offer in enumerate(shop, 1) if offer and offer.unit == unit]:
            if not _buy(shopper, found[0], chance):
                return
        elif shopper.view.gold >= shopper.view.cost(unit) + shopper.view.reroll_cost:
            shopper.send("reroll")
        else:
            return


def _buy(shopper: Shopper, number: int, chance: Chance) -> bool:
    """In a full army it merges to make room, or else sells a unit that is cheaper."""
    view = shopper.view
    if len(view.band.soldiers) >= rules().army_size and (offer := view.shop[number - 1]):
        merges = [command for command in legal(view) if isinstance(command, Merge)]
        cheapest = min(view.band.soldiers, key=lambda soldier: soldier.worth)
        if merges:
            shopper.send(merges[0])
            _pick_any(shopper, chance)
        elif cheapest.worth < rules().price(offer.unit):
            shopper.send(Sell(cheapest.at))
    with suppress(Refused):
        shopper.send(Buy(number))
        return True
    return False


def _pick_any(shopper: Shopper, chance: Chance) -> None:
    if shopper.view.due:
        shopper.send(Pick(chance.between(1, CHOICES)))
