"""The rules of buying and placing. `after` needs only a view, so anyone may try a step out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import permutations

from core.battle.model.unit_type import UnitType
from core.errors import Refused
from core.text import counted
from core.warband.army import ZONE, Soldier, Tile, led_by
from core.warband.commands import Buy, Command, Freeze, Merge, Move, Pick, Sell, Step
from core.warband.content import CHOICES
from core.warband.view import Due, Offer, SeatView


def after(view: SeatView, step: Step) -> SeatView:
    """The view once the step is taken, or Refused."""
    if isinstance(step, Pick):
        return _pick(view, step.option)
    check_nothing_due(view)
    match step:
        case Buy(number, tile):
            return _buy(view, number, tile)
        case Sell(tile):
            sold = _soldier(view, tile)
            if sold.unit in view.content.captains:
                raise Refused(f"{view.name(sold)} is your captain, and is not for sale.")
            return replace(_with(view, [sold]), gold=view.gold + view.refund(sold.paid))
        case Move(start, to):
            return _move(view, _soldier(view, start), to)
        case Merge(start, to):
            if start == to:
                raise Refused("A merge takes two units.")
            return _merge(view, _soldier(view, start), _soldier(view, to))
        case Freeze(number):
            offer = _offer(view, number)
            return _restocked(view, number, replace(offer, frozen=not offer.frozen))


def check_nothing_due(view: SeatView) -> None:
    if view.due:
        raise Refused(f"Pick a {view.due.kind} first.")


def rehearsed(view: SeatView) -> SeatView:
    """The view after `rehearse`. Whoever shows it works the fight out, so a host never waits."""
    check_nothing_due(view)
    if not view.content.rehearsals:
        raise Refused("This match is played without rehearsals.")
    if not view.public.last:
        raise Refused("A rehearsal is against your rival's last army, so it takes a fight first.")
    if not view.rehearsals_left:
        raise Refused(f"A round has {counted(view.content.rehearsals, 'rehearsal')}. None is left.")
    return replace(view, rehearsals=view.rehearsals + 1, rehearsed=view.band)


def undone(view: SeatView, earlier: SeatView) -> SeatView:
    """An undo goes back past a rehearsal, but does not give it back."""
    return replace(earlier, rehearsals=view.rehearsals, rehearsed=view.rehearsed)


def legal(view: SeatView) -> list[Command]:
    """What would be accepted now, but for `undo`, `resign`, and all but one tile for a unit."""
    if view.over or view.ready:
        return []
    if view.due:
        return [Pick(number) for number, _ in enumerate(view.due.options, 1)]
    commands: list[Command] = []
    for step in _candidates(view):
        with suppress(Refused):
            after(view, step)
            commands.append(step)
    if view.gold >= view.reroll_cost and not all(offer and offer.frozen for offer in view.shop):
        commands.append("reroll")
    if view.rehearsals_left:
        commands.append("rehearse")
    return [*commands, "fight"]


def is_melee(unit: UnitType) -> bool:
    return unit.attack is not None and unit.attack.type != "ranged"


def is_healer(unit: UnitType) -> bool:
    return any(ability.type == "heal" for ability in unit.abilities)


def is_fighter(unit: UnitType) -> bool:
    """Shooters and healers do their work from the back."""
    explodes = any(ability.type == "explode" for ability in unit.abilities)
    return explodes or (is_melee(unit) and not is_healer(unit))


def sensible_tile(view: SeatView, unit: str) -> Tile | None:
    """A free tile in or beside the lane where the rival most outweighs this army.

    Melee units go ahead of the others, and rather into the next lane than far back in a queue.
    """
    best_column, best_lane = _best_tile(view, unit)

    def distance(tile: Tile) -> tuple[int, int]:
        return 2 * abs(tile[0] - best_column) + 3 * abs(tile[1] - best_lane), -tile[0]

    return min(free_tiles(view), key=distance, default=None)


def _best_tile(view: SeatView, unit: str) -> Tile:
    shortfall = dict.fromkeys(range(1, view.public.rows + 1), 0)
    for soldier in view.rival_band.soldiers:
        shortfall[soldier.at[1]] += 2 * soldier.worth(view.content)
    for soldier in view.band.soldiers:
        shortfall[soldier.at[1]] -= soldier.worth(view.content)
    column = 9 if is_melee(view.content.units.by_id[unit]) else 7
    return column, max(shortfall, key=shortfall.__getitem__)


def suggested_tile(view: SeatView, unit: str) -> Tile | None:
    """For a player's cursor: near the best tile, where no fighter stands in a queue.

    Rivals and recordings depend on `sensible_tile`, so that cannot change with it.
    """
    tile, units = _best_tile(view, unit), view.content.units.by_id

    def jam(ahead: UnitType, behind: UnitType) -> int:
        if not is_fighter(behind):
            return 0
        return 3 if is_fighter(ahead) and ahead.stats.pace[0] >= behind.stats.pace[0] else 12

    def cost(at: Tile) -> tuple[int, int]:
        lane = [(s.at[0], units[s.unit]) for s in view.band.soldiers if s.at[1] == at[1]]
        new = units[unit]
        jams = [jam(other, new) if col > at[0] else jam(new, other) for col, other in lane]
        idle = 3 * all(foe.at[1] != at[1] for foe in view.rival_band.soldiers)
        return max(jams, default=0) + idle + abs(at[0] - tile[0]) + 2 * abs(at[1] - tile[1]), -at[0]

    return min(free_tiles(view), key=cost, default=None)


def free_tiles(view: SeatView) -> list[Tile]:
    taken = {soldier.at for soldier in view.band.soldiers}
    rows = range(1, view.public.rows + 1)
    return [(col, row) for row in rows for col in ZONE if (col, row) not in taken]


def partners(view: SeatView, soldier: Soldier) -> list[Soldier]:
    """The units that it could merge with."""
    return [
        s for s in view.band.soldiers if s is not soldier and s.merges_with(soldier, view.content)
    ]


def merges(view: SeatView) -> list[Merge]:
    pairs = permutations(view.band.soldiers, 2)
    return [Merge(a.at, b.at) for a, b in pairs if a.merges_with(b, view.content)]


def perk_options(view: SeatView, unit: str, held: tuple[str, ...] = ()) -> tuple[str, ...]:
    return tuple(perk for perk in view.perks[unit] if perk not in held)[:CHOICES]


def _candidates(view: SeatView) -> Iterator[Step]:
    offers = [(number, offer) for number, offer in enumerate(view.shop, 1) if offer]
    soldiers = view.band.soldiers
    for number, offer in offers:
        yield Buy(number)
        yield from (Buy(number, s.at) for s in soldiers if s.unit == offer.unit)
    yield from merges(view)
    yield from (Move(s.at, tile) for s in soldiers if (tile := sensible_tile(view, s.unit)))
    yield from (Sell(soldier.at) for soldier in soldiers)
    yield from (Freeze(number) for number, _ in offers)


def _buy(view: SeatView, number: int, tile: Tile | None) -> SeatView:
    unit = _offer(view, number).unit
    cost = view.cost(unit)
    if cost > view.gold:
        raise Refused(
            f"The {view.content.unit_name(unit)} costs {cost} gold, and you have {view.gold}."
        )
    tile = tile or sensible_tile(view, unit)
    if tile is None:
        raise Refused("No tile is free. Sell a unit, or buy into a merge.")
    _check_tile(view, tile)
    recruit = Soldier(unit, tile, cost)
    view = replace(_restocked(view, number, None), gold=view.gold - cost)
    if there := view.band.at(tile):
        if there.unit != unit:
            whose = "" if there.unit in view.content.captains else "Your "
            raise Refused(f"{whose}{view.name(there)} stands there. Choose a free tile.")
        return _merge(view, recruit, there)
    if view.is_full:
        raise Refused(f"An army holds {view.places}. Sell a unit, or buy into a merge.")
    return _with(view, [], recruit)


def _move(view: SeatView, soldier: Soldier, to: Tile) -> SeatView:
    _check_tile(view, to)
    if to == soldier.at:
        raise Refused(f"The {view.name(soldier)} stands there already.")
    if other := view.band.at(to):
        return _with(view, [soldier, other], replace(soldier, at=to), replace(other, at=soldier.at))
    return _with(view, [soldier], replace(soldier, at=to))


def _merge(view: SeatView, one: Soldier, other: Soldier) -> SeatView:
    if one.unit != other.unit:
        raise Refused(f"Only equal units merge, not {view.name(one)} and {view.name(other)}.")
    if one.level != other.level:
        raise Refused(f"Only units of one level merge, not levels {one.level} and {other.level}.")
    if not one.merges_with(other, view.content):
        raise Refused(f"Level {one.level} is the highest.")
    perks = tuple(dict.fromkeys(other.perks + one.perks))
    veteran = Soldier(
        other.unit, other.at, one.paid + other.paid, other.level + 1, perks, other.homes + one.homes
    )
    due = Due(perk_options(view, veteran.unit, perks), veteran.at)
    return replace(_with(view, [one, other], veteran), due=due)


def _pick(view: SeatView, number: int) -> SeatView:
    if not (due := view.due):
        raise Refused("There is nothing to pick now.")
    if not 1 <= number <= len(due.options):
        raise Refused(f"Pick a number from 1 to {len(due.options)}.")
    chosen = due.options[number - 1]
    view = replace(view, due=None)
    if due.of == "captain":
        return replace(view, band=led_by(view.content, chosen))
    if due.of == "clan":
        return replace(view, band=replace(view.band, clans=(*view.band.clans, chosen)))
    if due.at is None:
        return replace(view, band=replace(view.band, relics=(*view.band.relics, chosen)))
    veteran = _soldier(view, due.at)
    return _with(view, [veteran], replace(veteran, perks=(*veteran.perks, chosen)))


def _with(view: SeatView, gone: list[Soldier], *come: Soldier) -> SeatView:
    """The army with some units exchanged, if that stays within the round's moves."""
    left = {soldier.at for soldier in gone}
    soldiers = [soldier for soldier in view.band.soldiers if soldier.at not in left]
    soldiers = sorted([*soldiers, *come], key=lambda soldier: soldier.at[::-1])
    view = replace(view, band=replace(view.band, soldiers=tuple(soldiers)))
    if view.moves_left < 0:
        allowed = counted(view.content.moves + view.terms.moves, "unit")
        raise Refused(f"Only {allowed} of the last fight may change tile. Move one back first.")
    return view


def _restocked(view: SeatView, number: int, offer: Offer | None) -> SeatView:
    return replace(view, shop=(*view.shop[: number - 1], offer, *view.shop[number:]))


def _offer(view: SeatView, number: int) -> Offer:
    if not 1 <= number <= len(view.shop):
        raise Refused(f"The offers are numbered 1 to {len(view.shop)}.")
    if not (offer := view.shop[number - 1]):
        raise Refused(f"Offer {number} is already bought.")
    return offer


def _soldier(view: SeatView, tile: Tile) -> Soldier:
    if not (soldier := view.band.at(tile)):
        raise Refused(f"You have no unit at column {tile[0]}, row {tile[1]}.")
    return soldier


def _check_tile(view: SeatView, tile: Tile) -> None:
    if tile[0] not in ZONE:
        raise Refused(f"Your units stand in columns {ZONE[0]} to {ZONE[-1]}.")
    if not 1 <= tile[1] <= view.public.rows:
        raise Refused(f"The board has {counted(view.public.rows, 'row')} in this round.")
