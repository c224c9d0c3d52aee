"""A view as JSON, with the commands that would be accepted."""

from collections.abc import Iterator
from typing import Any

from core.descent.trips import Trip
from core.descent.view import View
from core.dungeon.advice import interactions
from core.dungeon.model.commands import MOVES, WAIT, Build, Command, Interact, Move, Rewind, Use
from core.dungeon.model.kinds import Kind
from core.dungeon.rules.crafting import buildables
from core.dungeon.rules.items import EFFECTS, spare_gear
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
    }


def legal(view: View) -> Iterator[str]:
    """All but `travel X Y`."""
    if view.over or view.offer:
        yield from (f"pick {number}" for number in range(1, len(view.offer) + 1))
        return
    world, player = view.surroundings, view.player
    commands: list[Command] = [*MOVES.values(), WAIT]
    on_a_bomb = player.at in view.placed_bombs()
    commands += [Use(k) for k in EFFECTS if player.first(k) and not (k is Kind.BOMB and on_a_bomb)]
    commands += map(Build, buildables(world))
    commands += map(Interact, interactions(world))
    if player.first(Kind.TIME_TURNER):
        commands += map(Rewind, world.numbers.rewinds)
    yield from map(str, commands)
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
