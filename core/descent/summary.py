"""A view as JSON, with the commands that would be accepted."""

from collections.abc import Iterator
from typing import Any

from core.descent.fights.forecast import harms
from core.descent.fights.fray import Foe
from core.descent.fights.verbs import options
from core.descent.trips import Trip
from core.descent.view import View
from core.dungeon.model.commands import Move
from core.dungeon.model.kinds import Kind
from core.dungeon.rules.items import spare_gear
from core.dungeon.rules.legal import possible_commands
from core.dungeon.view import Seen, entity, player_summary
from core.grid import Tile


def summary(view: View) -> dict[str, Any]:
    return {
        "floor": view.floor,
        "tick": view.tick,
        "score": sum(view.score),
        "over": view.over,
        **player_summary(view.player),
        "light": view.rules.descent.light,
        "hunters_in": view.hunters_in,
        "boons": list(view.boons),
        "offer": list(view.offer),
        "entities": list(_entities(view)),
        "legal": list(legal(view)),
        "threats": [{"x": x, "y": y, "damage": harm} for (x, y), harm in view.marks.items()],
        **_of_the_fight(view),
    } | ({"killed_by": view.killer and str(view.killer)} if view.over == "dead" else {})


def _of_the_fight(view: View) -> dict[str, Any]:
    if not (fray := view.fray):
        return {}
    fields = {
        **view.start._asdict(),
        "forecast": {} if view.over else {str(act): harm for act, harm in harms(fray).items()},
        "blow": fray.terms.blow,
        "bash_in": fray.winded,
        "held": fray.held,
        "bribe": fray.price,
        "prices": [*map(view.price, view.offer)],
    }
    if view.escape:
        fields["avoidable"] = view.escape._asdict()
    return fields


def legal(view: View) -> Iterator[str]:
    """All but `travel X Y`, and a `throw` at a tile with no creature."""
    if view.over or view.offer:
        offers = enumerate(view.offer, 1)
        yield from (f"pick {n}" for n, offer in offers if view.price(offer) <= view.treasure)
        return
    if view.fray:
        yield from map(str, options(view.fray))
    else:
        yield from map(str, possible_commands(view.surroundings, view.placed_bombs()))
        yield from (f"ready {kind}" for kind in spare_gear(view.surroundings))
    if isinstance(Trip().next_move(view), Move):
        yield "explore"


def _entities(view: View) -> Iterator[dict[str, Any]]:
    for at in sorted(view.known, key=lambda at: (at[1], at[0])):
        for thing, on in view.known[at]:
            below = _below(view, at) if thing.kind is Kind.EXIT else {}
            yield entity(Seen(thing._replace(at=at), on)) | below | {"in_sight": at in view.visible}
    if view.fray:
        yield from (_foe(view, foe) for foe in view.foes)
        for (x, y), kind in view.sleepers.items():
            if (x, y) not in view.visible:
                yield {"type": kind, "x": x, "y": y, "in_sight": False, "asleep": True}
        return
    asleep = {creature.at for creature in view.creatures if creature.asleep}
    for seen in view.beings():
        if seen.thing.kind is not Kind.PLAYER:
            heads = {"heads": view.heads} if view.is_boss(seen.thing.kind) else {}
            yield entity(seen) | heads | {"in_sight": True, "asleep": seen.thing.at in asleep}


def _below(view: View, at: Tile) -> dict[str, Any]:
    way = view.stairs[at]
    if not (promise := view.promises.get(way)):
        return {"below": way}
    fields = {"prize": [*map(str, promise.prize)], "danger": list(promise.danger)}
    return {"below": way, **fields, "wares": list(promise.wares)}


def _foe(view: View, foe: Foe) -> dict[str, Any]:
    assert view.fray
    heads = view.fray.terms.rules.heads
    return {
        "type": heads[0] if foe.kind in heads else foe.kind,
        "x": foe.at[0],
        "y": foe.at[1],
        "in_sight": True,
        "asleep": foe.asleep,
        "ally": foe.ally,
        "health": foe.health,
        "damage": foe.breed.damage,
        "stunned": foe.stunned,
        "marks": [{"x": x, "y": y} for x, y in sorted(foe.marks)],
    } | ({"heads": view.heads} if foe.kind in heads else {})
