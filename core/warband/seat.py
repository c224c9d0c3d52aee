"""One seat's round: what the seed deals it, and the commands that it has given."""

from copy import copy
from dataclasses import replace

from core.chance import Chance, branch
from core.errors import Refused
from core.warband.army import Band
from core.warband.commands import Buy, Command, Pick
from core.warband.content import CHOICES, WarbandContent
from core.warband.shopping import after, check_nothing_due, sensible_tile
from core.warband.view import Due, Offer, PublicView, SeatView


class Seat:
    """Holds the seed, so it is never shown to a player: they get its `view`."""

    def __init__(self, seed: int, opening: SeatView) -> None:
        self._seed = seed
        self.opening = self.view = opening
        self.commands: list[Command] = []
        self._undoable: list[SeatView] = []

    def restarted(self) -> "Seat":
        """Another seat at the start of this round, to think on."""
        return Seat(self._seed, self.opening)

    def copy(self) -> "Seat":
        twin = copy(self)
        twin.commands, twin._undoable = self.commands.copy(), self._undoable.copy()
        return twin

    def send(self, command: Command) -> None:
        view = self.view
        if command == "unready":
            self._take_back_ready()
            return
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

    def _take_back_ready(self) -> None:
        """The round is played again without its `fight`, so that undo works as it did."""
        if not self.view.ready:
            raise Refused("Too late to take that back: the round has been fought.")
        *commands, _ = self.commands
        self.view, self.commands, self._undoable = self.opening, [], []
        for command in commands:
            self.send(command)

    def _rerolled(self) -> SeatView:
        view = self.view
        check_nothing_due(view)
        if view.reroll_cost > view.gold:
            raise Refused(f"A reroll costs {view.reroll_cost} gold, and you have {view.gold}.")
        if all(offer and offer.frozen for offer in view.shop):
            raise Refused("Every offer is frozen, so a reroll would change nothing.")
        fresh = _offers(view.content, self._seed, view.public.round, view.rerolls + 1)
        shop = tuple(
            old if old and old.frozen else new for old, new in zip(view.shop, fresh, strict=True)
        )
        return replace(view, shop=shop, gold=view.gold - view.reroll_cost, rerolls=view.rerolls + 1)


def first_round(seed: int, seat: int, public: PublicView) -> Seat:
    content = public.content
    shop, perks = _offers(content, seed, 1), _perks(content, seed, 1)
    return Seat(seed, SeatView(seat, public, content.first_gold, Band(), shop, perks))


def next_round(seed: int, view: SeatView, public: PublicView) -> Seat:
    """The seat after a fight: paid, restocked, and with every unit back in its place."""
    content, terms = view.content, view.terms
    gold = view.gold + view.gold * terms.interest_percent // 100 + content.income + terms.income
    if view.verdict(public.winners[-1]) == "lost":
        gold += content.consolation
    soldiers = tuple(replace(soldier, homes=(soldier.at,)) for soldier in view.band.soldiers)
    shop = tuple(
        Offer(old.unit) if old and old.frozen else new
        for old, new in zip(view.shop, _offers(content, seed, public.round), strict=True)
    )
    band, perks = Band(soldiers, view.band.relics), _perks(content, seed, public.round)
    due = _relics(content, seed, public.round)
    return Seat(seed, SeatView(view.seat, public, gold, band, shop, perks, due))


def _offers(content: WarbandContent, seed: int, round: int, rerolls: int = 0) -> tuple[Offer, ...]:
    chance = Chance(branch(seed, "shop", round, rerolls))
    return tuple(Offer(chance.pick(content.units.placeable)) for _ in range(content.offers))


def _perks(content: WarbandContent, seed: int, round: int) -> dict[str, tuple[str, ...]]:
    chance = Chance(branch(seed, "perks", round))
    return {unit: _shuffled(perks, chance) for unit, perks in content.perks_for.items()}


def _relics(content: WarbandContent, seed: int, round: int) -> Due | None:
    """They are dealt from one deck, so none is offered twice in a match."""
    deck = _shuffled(list(content.relic), Chance(branch(seed, "relics")))
    for turn in sorted(content.relic_rounds):
        dealt = tuple(name for name in deck if content.relic[name].offered_in(turn))[:CHOICES]
        if turn == round:
            return Due(dealt)
        deck = tuple(name for name in deck if name not in dealt)
    return None


def _shuffled(names: list[str], chance: Chance) -> tuple[str, ...]:
    deck = names.copy()
    chance.shuffle(deck)
    return tuple(deck)
