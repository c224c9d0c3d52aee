"""A plan is what to do with one shop. These are the random changes that a search tries on it."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from core.chance import Chance
from core.errors import Refused
from core.warband.army import ZONE, Soldier, Tile
from core.warband.commands import Buy, Command, Move, Pick, Sell, Step
from core.warband.content import CHOICES
from core.warband.shopping import after, merges, partners, sensible_tile
from core.warband.view import SeatView

MERGING = 0.7  # the share of possible merges that a random plan makes

Shopping = Generator[Command, SeatView, SeatView]
"""A round but for its closing `fight`. It yields each command, and gets the view that follows."""

Deed = tuple[Step, ...]
"""Steps that stand or fall together, such as a merge and its pick."""


@dataclass(frozen=True, slots=True)
class Style:
    likes: tuple[str, ...] = ()  # units, perks and relics
    schooled: bool = False
    merges: Literal["by choice", "always", "never"] = "by choice"
    trades: bool = True  # If not, it only moves its units.


@dataclass(frozen=True, slots=True)
class Plan:
    view: SeatView  # once the deeds are done
    deeds: tuple[Deed, ...] = ()

    def then(self, *deeds: Deed) -> "Plan":
        """With those of the deeds that the rules allow."""
        plan = self
        for deed in filter(None, deeds):
            with suppress(Refused):
                view = plan.view
                for step in deed:
                    view = after(view, step)
                plan = Plan(view, (*plan.deeds, deed))
        return plan


class Planner:
    def __init__(self, view: SeatView, style: Style, chance: Chance) -> None:
        self._start, self._style, self._chance = Plan(view), style, chance

    def fresh(self) -> Plan:
        plan = self._start.then((self._any_pick(),))
        plan = self._spent(plan)
        while self._style.trades and self._wants_merge(full=False):
            if (merged := self._merged(plan)) is plan:
                break
            plan = self._spent(merged)
        return plan

    def varied(self, plan: Plan) -> Plan:
        changes = [self._placed_elsewhere] * 4 + [self._with_move] * 4 + [self._without_one]
        if self._style.trades:
            changes += [self._bought_otherwise] * 3
            changes += [self._with_merge, self._with_sale, self._picked_otherwise]
        return self._finished(self._chance.pick(changes)(plan))

    def _placed_elsewhere(self, plan: Plan) -> Plan:
        deeds = list(plan.deeds)
        if places := [n for n, deed in enumerate(deeds) if isinstance(deed[-1], Buy | Move)]:
            index = self._chance.pick(places)
            match deeds[index]:
                case (*earlier, Buy(offer, at)) if at:
                    deeds[index] = (*earlier, Buy(offer, self._other_tile(plan.view, at)))
                case (Move(start, to),):
                    deeds[index] = (Move(start, self._other_tile(plan.view, to)),)
        return self._start.then(*deeds)

    def _with_move(self, plan: Plan) -> Plan:
        unmoved = [s for s in self._start.view.band.soldiers if s in plan.view.band.soldiers]
        if not unmoved:
            return plan
        if not plan.view.moves_left:
            plan = self._without_one(plan, Move)
        start = self._chance.pick(unmoved).at
        return plan.then((Move(start, self._other_tile(plan.view, start)),))

    def _without_one(self, plan: Plan, kind: type = object) -> Plan:
        deeds = list(plan.deeds)
        loose = [d for d in deeds if isinstance(d[0], kind) and not isinstance(d[0], Pick)]
        if loose:
            deeds.remove(self._chance.pick(loose))
        return self._start.then(*deeds)

    def _bought_otherwise(self, plan: Plan) -> Plan:
        for _ in range(self._chance.between(1, 2)):
            plan = self._without_one(plan, Buy)
        return self._spent(plan)

    def _with_merge(self, plan: Plan) -> Plan:
        return plan if self._style.merges == "never" else self._spent(self._merged(plan))

    def _with_sale(self, plan: Plan) -> Plan:
        old = [s for s in plan.view.band.soldiers if s.homes and s.paid]
        if not old:
            return plan
        cheaper = min(self._chance.pick(old), self._chance.pick(old), key=lambda s: s.paid)
        return self._spent(plan.then((Sell(cheaper.at),)))

    def _picked_otherwise(self, plan: Plan) -> Plan:
        deeds = list(plan.deeds)
        if picks := [n for n, deed in enumerate(deeds) if isinstance(deed[-1], Pick)]:
            index = self._chance.pick(picks)
            deeds[index] = (*deeds[index][:-1], self._any_pick())
        return self._start.then(*deeds)

    def _spent(self, plan: Plan) -> Plan:
        """With offers bought in a random order, while the gold lasts."""
        offers = [(n, offer.unit) for n, offer in enumerate(plan.view.shop, 1) if offer]
        self._chance.shuffle(offers)
        for number, unit in offers if self._style.trades else ():
            view = plan.view
            if view.cost(unit) > view.gold:
                continue
            full = view.is_full
            twins = partners(view, Soldier(unit, (0, 0)))
            if twins and self._wants_merge(full):
                plan = plan.then((Buy(number, self._chance.pick(twins).at), self._any_pick()))
            elif not full and (tile := sensible_tile(view, unit)):
                if self._chance.below(3):
                    tile = self._other_tile(view, tile)
                plan = plan.then((Buy(number, tile),))
        return plan

    def _wants_merge(self, full: bool) -> bool:
        if self._style.merges == "by choice":
            return full or self._chance.happens(MERGING)
        return self._style.merges == "always"

    def _merged(self, plan: Plan) -> Plan:
        pairs = merges(plan.view)
        return plan.then((self._chance.pick(pairs), self._any_pick())) if pairs else plan

    def _finished(self, plan: Plan) -> Plan:
        while self._style.merges == "always" and (merged := self._merged(plan)) is not plan:
            plan = merged
        return plan

    def _any_pick(self) -> Pick:
        return Pick(self._chance.between(1, CHOICES))

    def _other_tile(self, view: SeatView, near: Tile) -> Tile:
        """Another column in this lane, a tile next to a friend, or one that faces an enemy."""
        chance, rows = self._chance, view.public.rows
        friends, foes = view.band.soldiers, view.rival_band.soldiers
        for _ in range(8):
            col, row = chance.pick(ZONE), near[1]
            match chance.below(4):
                case 0 if friends:
                    col, row = chance.pick(friends).at
                    col, row = col + chance.between(-2, 2), row + chance.pick((-1, 0, 0, 1))
                case 1 if foes:
                    row = chance.pick(foes).at[1]
                case 2:
                    row = chance.between(1, rows)
            if col in ZONE and 1 <= row <= rows and not view.band.at((col, row)):
                return col, row
        return near
