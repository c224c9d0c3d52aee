"""One seat's round: what the seed deals it, and the commands that it has given."""

from copy import copy
from dataclasses import replace

from core.errors import Refused
from core.warband import deals
from core.warband.army import led_by
from core.warband.commands import Buy, Command, Pick
from core.warband.shopping import after, check_nothing_due, rehearsed, sensible_tile, undone
from core.warband.view import Due, Offer, PublicView, SeatView


class Seat:
    """Holds the seed, so it is never shown to a player: they get its `view`."""

    def __init__(self, seed: int, opening: SeatView) -> None:
        self._seed = seed
        self.opening = self.view = opening
        self.commands: list[Command] = []
        self._undoable: list[tuple[SeatView, int]] = []  # each with the commands until then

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
                self._undo()
                return
            case "rehearse":
                self.view = rehearsed(view)
                self.commands.append(command)
                return
            case "fight" | "resign":
                check_nothing_due(view)
                changed = replace(view, ready=True)
            case "reroll":
                changed = self._rerolled()
            case _:
                changed = after(view, command)
        if view.due and view.due.of:
            changed = self._joined(changed)
        if isinstance(command, Buy) and not command.at and (offer := view.shop[command.offer - 1]):
            # Recorded with its tile, so that a recording does not depend on what is sensible.
            command = Buy(command.offer, sensible_tile(view, offer.unit))
        final = isinstance(command, str | Pick)
        self._undoable = [] if final else [*self._undoable, (view, len(self.commands))]
        self.view = replace(changed, can_undo=not final)
        self.commands.append(command)

    def _undo(self) -> None:
        """A command that was rehearsed with stays in the record, and `undo` follows it."""
        if not self._undoable:
            raise Refused("Nothing to undo: a reroll, a pick and a fight are final.")
        earlier, given = self._undoable.pop()
        self.view = undone(self.view, earlier)
        if given == len(self.commands) - 1:
            self.commands.pop()
        else:
            self.commands.append("undo")

    def _joined(self, view: SeatView) -> SeatView:
        """A clan that has just been picked takes over its offers, but for frozen ones."""
        fresh = deals.offers(view.content, self._seed, view.band.clans, view.public.round)
        return replace(view, shop=_next_shop(view.shop, fresh, stay_frozen=False))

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
        rerolls = view.rerolls + 1
        fresh = deals.offers(view.content, self._seed, view.band.clans, view.public.round, rerolls)
        shop = _next_shop(view.shop, fresh, stay_frozen=True)
        return replace(view, shop=shop, gold=view.gold - view.reroll_cost, rerolls=rerolls)


def first_round(seed: int, seat: int, public: PublicView) -> Seat:
    content = public.content
    band = led_by(content, public.first_clans[seat])
    shop, perks = deals.offers(content, seed, band.clans, 1), deals.perks(content, seed, 1)
    due = Due(tuple(content.clan), of="captain") if content.clans and not band.clans else None
    return Seat(seed, SeatView(seat, public, content.first_gold, band, shop, perks, due))


def next_round(seed: int, view: SeatView, public: PublicView) -> Seat:
    """The seat after a fight: paid, restocked, and with every unit back in its place."""
    content, terms, clans = view.content, view.terms, view.band.clans
    gold = view.gold + view.gold * terms.interest_percent // 100 + content.income + terms.income
    if view.verdict(public.winners[-1]) == "lost":
        gold += content.consolation
    soldiers = tuple(replace(soldier, homes=(soldier.at,)) for soldier in view.band.soldiers)
    fresh = deals.offers(content, seed, clans, public.round)
    due = deals.pick(content, seed, clans, public.round)
    shop = _next_shop(view.shop, fresh, stay_frozen=bool(due and due.of))
    band, perks = replace(view.band, soldiers=soldiers), deals.perks(content, seed, public.round)
    return Seat(seed, SeatView(view.seat, public, gold, band, shop, perks, due))


def _next_shop(
    shop: tuple[Offer | None, ...], fresh: tuple[Offer, ...], stay_frozen: bool
) -> tuple[Offer, ...]:
    pairs = zip(shop, fresh, strict=True)
    return tuple(Offer(old.unit, stay_frozen) if old and old.frozen else new for old, new in pairs)
