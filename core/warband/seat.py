"""One seat's round: what the seed deals it, and the commands that it has given."""

from dataclasses import replace
from typing import Protocol

from core.chance import Chance, branch
from core.errors import Refused
from core.warband.army import Band
from core.warband.commands import Buy, Command, Pick
from core.warband.rules import CHOICES, rules
from core.warband.shopping import after, check_nothing_due, sensible_tile
from core.warband.view import Due, Offer, PublicView, SeatView


class Shopper(Protocol):
    """All that a player, human or not, has of a match."""

    @property
    def view(self) -> SeatView: ...

    def send(self, command: Command) -> None: ...


class Seat:
    """Holds the seed, so it is never shown to a player: they get `view` and `send`."""

    def __init__(self, seed: int, opening: SeatView) -> None:
        self._seed = seed
        self.opening = self.view = opening
        self.commands: list[Command] = []
        self._undoable: list[SeatView] = []

    def restarted(self) -> "Seat":
        """Another seat at the start of this round, to think on."""
        return Seat(self._seed, self.opening)

    def send(self, command: Command) -> None:
        view = self.view
        if view.ready:
            raise Refused("You are ready, and wait for your rival.")
        match command:
            case "undo":
                if not self._undoable:
                    raise Refused("Nothing to undo: a reroll, a pick and a fight are final.")
                self.view = self._undoable.pop()
                self.commands.pop()
                return
            case "fight" | "resign":
                check_nothing_due(view)
                changed = replace(view, ready=True)
            case "reroll":
                changed = self._rerolled()
            case _:
                changed = after(view, command)
        if isinstance(command, Buy) and not command.at and (offer := view.shop[command.offer - 1]):
            # Recorded with its tile, so that a recording does not depend on what is sensible.
            command = Buy(command.offer, sensible_tile(view, offer.unit))
        final = isinstance(command, str | Pick)
        self._undoable = [] if final else [*self._undoable, view]
        self.view = replace(changed, can_undo=not final)
        self.commands.append(command)

    def _rerolled(self) -> SeatView:
        view = self.view
        check_nothing_due(view)
        if view.reroll_cost > view.gold:
            raise Refused(f"A reroll costs {view.reroll_cost} gold, and you have {view.gold}.")
        if all(offer and offer.frozen for offer in view.shop):
            raise Refused("Every offer is frozen, so a reroll would change nothing.")
        fresh = _offers(self._seed, view.public.round, view.rerolls + 1)
        shop = tuple(
            old if old and old.frozen else new for old, new in zip(view.shop, fresh, strict=True)
        )
        return replace(view, shop=shop, gold=view.gold - view.reroll_cost, rerolls=view.rerolls + 1)


def first_round(seed: int, seat: int, public: PublicView) -> Seat:
    view = SeatView(seat, public, rules().first_gold, Band(), _offers(seed, 1), _perks(seed, 1))
    return Seat(seed, view)


def next_round(seed: int, view: SeatView, public: PublicView) -> Seat:
    """The seat after a fight: paid, restocked, and with every unit back in its place."""
    terms = view.terms
    gold = view.gold + view.gold * terms.interest_percent // 100 + rules().income + terms.income
    if view.verdict(public.winners[-1]) == "lost":
        gold += rules().consolation
    soldiers = tuple(replace(soldier, homes=(soldier.at,)) for soldier in view.band.soldiers)
    shop = tuple(
        Offer(old.unit) if old and old.frozen else new
        for old, new in zip(view.shop, _offers(seed, public.round), strict=True)
    )
    band, perks = Band(soldiers, view.band.relics), _perks(seed, public.round)
    due = _relics(seed, public.round)
    return Seat(seed, SeatView(view.seat, public, gold, band, shop, perks, due))


def _offers(seed: int, round: int, rerolls: int = 0) -> tuple[Offer, ...]:
    chance = Chance(branch(seed, "shop", round, rerolls))
    return tuple(Offer(chance.pick(rules().units.placeable)) for _ in range(rules().offers))


def _perks(seed: int, round: int) -> dict[str, tuple[str, ...]]:
    chance = Chance(branch(seed, "perks", round))
    return {unit: _shuffled(perks, chance) for unit, perks in rules().perks_for.items()}


def _relics(seed: int, round: int) -> Due | None:
    """They are dealt from one deck, so none is offered twice in a match."""
    book = rules()
    deck = _shuffled(list(book.relic), Chance(branch(seed, "relics")))
    for turn in sorted(book.relic_rounds):
        dealt = tuple(name for name in deck if book.relic[name].offered_in(turn))[:CHOICES]
        if turn == round:
            return Due(dealt)
        deck = tuple(name for name in deck if name not in dealt)
    return None


def _shuffled(names: list[str], chance: Chance) -> tuple[str, ...]:
    deck = names.copy()
    chance.shuffle(deck)
    return tuple(deck)
