"""What a verb is aimed at before the player moves the aim."""

from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.fray import Fray
from core.descent.fights.ground import square
from core.descent.fights.verbs import DRINK, after, check, options
from core.dungeon.model.commands import Interact
from core.errors import Refused
from core.grid import DIRECTIONS, Tile, distance, step


def targets(fray: Fray, verb: type) -> list[Act]:
    """The nearest who is awake comes first; for a bomb, the tile that catches most safely."""

    def rank(act: Act) -> tuple[object, ...]:
        foe, gap = fray.foe_at(at := tile_of(fray, act)), distance(tile_of(fray, act), fray.at)
        foes = after(fray, act).foes if isinstance(act, Throw) else fray.foes
        caught = sum(each.is_hostile and each.at in square(at) for each in foes)
        if not isinstance(act, Throw):
            return not (foe and foe.is_hostile and not foe.asleep), not caught, gap
        is_inside = fray.at in square(at) and not fray.terms.rules.blast_proof
        return not caught, is_inside, -caught, -len(square(at) & fray.ground.bars), not foe, gap

    return sorted((act for act in options(fray, verb is Throw) if isinstance(act, verb)), key=rank)


def first_aim(fray: Fray, verb: type) -> Act:
    """With no target, the nearest thing to one is tried, so that the rules say what is lacking."""
    foes = sorted((f for f in fray.foes if not f.ally), key=lambda f: distance(f.at, fray.at))
    acts: list[Act] = [*targets(fray, verb), *(Fire(foe.at) for foe in foes), Throw(fray.at), DRINK]
    acts += map(Bash, sorted(DIRECTIONS, key=lambda way: not fray.foe_at(step(fray.at, way))))
    acts += map(Interact, [*(foe.at for foe in foes if foe.breed.bribable), fray.at])
    if not (act := next((act for act in acts if isinstance(act, verb)), None)):
        raise Refused("there is nobody to shoot")
    check(fray, act)
    return act


def tile_of(fray: Fray, act: Act) -> Tile:
    if isinstance(act, Bash):
        return step(fray.at, act.direction)
    return act.at if isinstance(act, Fire | Throw | Interact) else fray.at
