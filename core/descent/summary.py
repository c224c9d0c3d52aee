"""A view as JSON, with the commands that would be accepted."""

from collections.abc import Iterator
from typing import Any

from core.descent.trips import Trip
from core.descent.view import View
from core.dungeon.model.commands import Move
from core.dungeon.model.kinds import Kind
from core.dungeon.rules.items import spare_gear
from core.dungeon.rules.legal import possible_commands
from core.dungeon.view import Seen, entity, player_summary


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
    } | ({"killed_by": view.killer and view.killer.value} if view.over == "dead" else {})


def legal(view: View) -> Iterator[str]:
    """All but `travel X Y`."""
    if view.over or view.offer:
        yield from (f"pick {number}" for number in range(1, len(view.offer) + 1))
        return
    yield from map(str, possible_commands(view.surroundings, view.placed_bombs()))
    yield from (f"ready {kind}" for kind in spare_gear(view.surroundings))
    if isinstance(Trip().next_move(view), Move):
        yield "explore"


def _entities(view: View) -> Iterator[dict[str, Any]]:
    for at in sorted(view.known, key=lambda at: (at[1], at[0])):
        for thing, on in view.known[at]:
            below = {"below": view.stairs[at]} if thing.kind is Kind.EXIT else {}
            yield entity(Seen(thing._replace(at=at), on)) | below | {"in_sight": at in view.visible}
    asleep = {creature.at for creature in view.creatures if creature.asleep}
    for seen in view.beings():
        if seen.thing.kind is not Kind.PLAYER:
            heads = {"heads": view.heads} if view.is_boss(seen.thing.kind) else {}
            yield entity(seen) | heads | {"in_sight": True, "asleep": seen.thing.at in asleep}
