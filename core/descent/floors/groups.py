"""Who waits on a floor, and with what. The stairs above tell a part of it."""

from typing import NamedTuple

from core.chance import Chance, branch
from core.descent.content import DescentContent, Way
from core.dungeon.model.kinds import Kind

_LARGEST = 6


class Promise(NamedTuple):
    """A prize that lies on the floor, and those who sleep round it."""

    prize: tuple[Kind, ...]
    danger: tuple[str, ...]
    wares: tuple[str, ...] = ()
    """Those of the merchant on the stairs, if there is one."""


def promise(content: DescentContent, seed: int, number: int, way: Way) -> Promise | None:
    stairs, depth = content.stairs[way], content.depths[number - 1]
    if not (stairs.prizes and depth.groups and number > 1):
        return None
    chance = Chance(branch(seed, "promise", number, way))
    budget = int(depth.groups[0] * stairs.creatures)
    return Promise(chance.pick(stairs.prizes), group(content, number, budget, chance))


def group(
    content: DescentContent, number: int, budget: int, chance: Chance, newcomers: bool = False
) -> tuple[str, ...]:
    """Creatures of different kinds, whose points come to the budget at most."""
    breeds = content.creatures
    kinds = [kind for kind, breed in breeds.items() if 0 < breed.from_floor <= number]
    chance.shuffle(kinds)
    if newcomers:  # One of them leads.
        leader = [kind for kind in kinds if breeds[kind].from_floor == number][:1]
        kinds.sort(key=lambda kind: kind not in leader)
    members: list[str] = []
    for kind in kinds:
        cost = breeds[kind].points * breeds[kind].herd
        if cost <= budget or (newcomers and not members):
            members += [kind] * breeds[kind].herd
            budget -= cost
    return tuple(members[:_LARGEST])
