"""What a verb is aimed at before the player moves the aim."""

from functools import partial

from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.fray import Fray
from core.descent.fights.ground import square
from core.descent.fights.verbs import BY_A_BASH, DRINK, after, check, options
from core.dungeon.model.commands import Interact
from core.errors import Refused
from core.grid import DIRECTIONS, Tile, distance, step


def targets(fray: Fray, verb: type) -> list[Act]:
    """The likeliest comes first."""
    acts = (act for act in options(fray, verb is Throw) if isinstance(act, verb))
    return sorted(acts, key=partial(_rank, fray))


def _rank(fray: Fray, act: Act) -> tuple[int, ...]:
    at = tile_of(fray, act)
    foe, gap = fray.foe_at(at), distance(at, fray.at)
    is_awake = bool(foe and foe.is_hostile and not foe.asleep)
    match act:
        case Throw():  # The tile that catches most, safely.
            caught = _hostile_around(after(fray, act), at)
            is_inside = fray.at in square(at) and not fray.terms.rules.blast_proof
            bars = len(square(at) & fray.ground.bars)
            return not caught, is_inside, -caught, -bars, not foe, gap
        case Bash():  # The one that spares the player most, and then hurts most.
            later = after(fray, act)
            dealt = sum(deed.amount for deed in later.deeds if deed.means in BY_A_BASH)
            return later.harm, -dealt, not is_awake
    return not is_awake, not _hostile_around(fray, at), gap


def _hostile_around(fray: Fray, at: Tile) -> int:
    return sum(foe.is_hostile and foe.at in square(at) for foe in fray.foes)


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
