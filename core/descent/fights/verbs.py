"""The player's half of a tick."""

from collections.abc import Iterator
from contextlib import suppress

from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.fray import BOMB, Did, Foe, Fray
from core.descent.fights.ground import square
from core.descent.fights.habits import answer
from core.dungeon.model.commands import MOVES, WAIT, Interact, Move, Use, Wait
from core.dungeon.model.kinds import Kind
from core.errors import Refused
from core.grid import DIRECTIONS, Direction, Tile, around, distance, step
from core.text import counted

DRINK = Use(Kind.HEALTH_POTION)
BY_A_BASH = "slam", "boulder"  # the means of the harm that it does
_SHOVE, _ROLL = 2, 4  # tiles


def after(before: Fray, act: Act) -> Fray:
    """The fight a tick later, or Refused. `before` stays as it is."""
    check(before, act)
    return played(before, act)


def played(before: Fray, act: Act) -> Fray:
    """Like `after`, for a move that is known to be allowed."""
    fray = before.copy()
    fray.fuses = ()
    match act:
        case Move(direction):
            _walk(fray, direction)
        case Fire(at):
            _fire(fray, at)
        case Throw(at):
            fray.bombs -= 1
            fray.light_fuse(at, fray.terms.rules.bomb, BOMB)
        case Bash(direction):
            _bash(fray, direction)
        case Use():
            fray.potions -= 1
            fray.health = min(fray.health + fray.terms.rules.potion, fray.terms.full_health)
        case Interact(at) if foe := fray.foe_at(at):
            fray.tell(Did.BRIBED, foe, fray.price)
            fray.treasure, fray.bribes = fray.treasure - fray.price, fray.bribes + 1
            foe.ally, foe.asleep, foe.marks = True, False, frozenset()
    answer(fray, before.at, before.fuses)
    fray.tick += 1
    fray.held, fray.winded = max(0, fray.held - 1), max(0, fray.winded - 1)
    return fray


def check(fray: Fray, act: Act) -> None:
    """Raises Refused if it cannot be done."""
    terms, ground, here = fray.terms, fray.ground, fray.at
    match act:
        case Move() | Wait():
            return
        case Fire(at):
            _need(terms.has_bow, "you have no bow")
            _need(fray.arrows, "you have no arrow")
            foe = fray.foe_at(at)
            _need(foe and not foe.ally, f"you see no enemy at {at[0]}, {at[1]}")
            clear = ground.flight(here, at, [each.at for each in fray.foes]) is not None
            _need(clear and ground.sees(here, at, terms.light), "there is no clear line to it")
        case Throw(at):
            _need(fray.bombs, "you have no bomb")
            reach = min(terms.rules.throw_range, terms.light)
            if not (at in ground.open and ground.sees(here, at, reach)):
                raise Refused(f"a bomb needs open floor in sight, within {counted(reach, 'tile')}")
        case Bash(direction):
            _need(terms.has_shield, "you have no shield")
            if fray.winded:
                raise Refused(f"you can bash again in {counted(fray.winded, 'tick')}")
            if foe := fray.foe_at(ahead := step(here, direction)):
                gives_way = terms.rules.staggers or not foe.breed.massive
                _need(gives_way, f"the {foe.breed.name} is too big to shove")
            _need(foe or ahead in ground.boulders, "there is no creature or boulder to bash")
        case Use(kind):
            _need(kind is not Kind.BOMB, "a bomb is thrown: write 'throw X Y'")
            _need(act == DRINK, f"only a health potion can be used, not the {kind.label}")
            _need(fray.potions, "you have no health potion")
        case Interact(at):
            foe = fray.foe_at(at)
            _need(foe and foe.breed.bribable and not foe.ally, "you see nobody to bribe there")
            _need(distance(here, at) <= terms.bribe_range, "it is too far away for a bribe")
            _need(fray.treasure >= fray.price, f"this bribe costs {fray.price} treasure")
        case _:
            raise Refused("nothing is built in this run, and time does not turn back")


def options(fray: Fray, every_throw: bool = False) -> Iterator[Act]:
    """What would be accepted. With `every_throw`, bombs also aim beside things."""
    yield from MOVES.values()
    yield WAIT
    acts: list[Act] = [DRINK] if fray.potions else []
    targets = [foe.at for foe in fray.foes if not foe.ally]
    if fray.arrows and fray.terms.has_bow:
        acts += map(Fire, targets)
    if fray.bombs:
        near = square(fray.at, 2).union(*map(square, (*targets, *fray.ground.bars)))
        acts += map(Throw, sorted(near) if every_throw else targets)
    if fray.terms.has_shield and not fray.winded:
        for direction, at in zip(DIRECTIONS, around(fray.at), strict=True):
            if at in targets or at in fray.ground.boulders:
                acts.append(Bash(direction))
    if fray.treasure >= fray.price:
        acts += (Interact(foe.at) for foe in fray.foes if foe.breed.bribable)
    for act in acts:
        with suppress(Refused):
            check(fray, act)
            yield act


def is_bump(fray: Fray, act: Act) -> bool:
    """Whether it is a step into a wall, which only loses the tick."""
    if not isinstance(act, Move):
        return False
    ahead = step(fray.at, act.direction)
    return ahead not in fray.ground.open and ahead not in fray.ground.boulders


def _need(condition: object, refusal: str) -> None:
    if not condition:
        raise Refused(refusal)


def _walk(fray: Fray, direction: Direction) -> None:
    ahead = step(fray.at, direction)
    foe = fray.foe_at(ahead)
    if foe and not foe.ally:
        _strike(fray, foe)
        return
    if fray.held:
        return
    if ahead in fray.ground.boulders:
        _roll(fray, ahead, direction, 1)
    if ahead in fray.ground.open:
        if foe:
            foe.at = fray.at
        fray.at, fray.held = ahead, 2 * (ahead in fray.ground.water)
        met = fray.terms.rules.thrusts and fray.foe_at(step(ahead, direction))
        if met and met.is_hostile and not met.asleep:
            _strike(fray, met)


def _strike(fray: Fray, target: Foe) -> None:
    rules = fray.terms.rules
    arc = square(fray.at) if rules.cleaves else ()
    for foe in [f for f in fray.foes if f is target or (f.at in arc and f.is_hostile)]:
        off_guard = foe.is_off_guard and foe.is_hostile
        fray.hurt(foe, fray.terms.blow * (rules.off_guard if off_guard else 1), "blow")
        if off_guard and foe.health <= 0:
            fray.health = min(fray.health + rules.heals_per_kill, fray.terms.full_health)


def _fire(fray: Fray, at: Tile) -> None:
    if foe := fray.foe_at(at):
        fray.hurt(foe, fray.terms.rules.arrow, "arrow")
        foe.hold(fray.terms.rules.arrow_holds)
        fray.arrows -= not (fray.terms.rules.arrows_return and foe.health <= 0)


def _bash(fray: Fray, direction: Direction) -> None:
    ahead = step(fray.at, direction)
    fray.winded = fray.terms.rules.bash_every
    if foe := fray.foe_at(ahead):
        _shove(fray, foe, direction)
    else:
        _roll(fray, ahead, direction, _ROLL)


def _shove(fray: Fray, foe: Foe, direction: Direction) -> None:
    """What it was aiming at moves with it."""
    rules, flown = fray.terms.rules, 0
    while flown < _SHOVE and not foe.breed.massive and fray.is_free(step(foe.at, direction)):
        fray.put(foe, step(foe.at, direction))
        flown += 1
    fray.tell(Did.SHOVED, foe)
    fray.rouse(foe)
    foe.busy = True
    if foe.breed.massive:
        foe.marks = frozenset()
        fray.hurt(foe, rules.slam, "slam")
    elif flown < _SHOVE:
        for each in filter(None, (foe, fray.foe_at(step(foe.at, direction)))):
            fray.hurt(each, rules.slam, "slam")
            fray.stun(each, rules.stun)
    elif foe.marks and foe.breed.heavy:
        foe.marks = fray.ground.marked_by(foe.breed.heavy, foe.at, foe.aim)


def _roll(fray: Fray, boulder: Tile, direction: Direction, tiles: int) -> None:
    """It rolls on over those that it kills, and breaks on one that it does not."""
    at = boulder
    for to in fray.ground.ray(boulder, (direction.dx, direction.dy), tiles):
        if foe := fray.foe_at(to):
            fray.hurt(foe, fray.terms.rules.boulder, "boulder")
        if fray.foe_at(to):
            fray.ground = fray.ground.blasted(frozenset([boulder]))
            return
        at = to
    if at != boulder:
        fray.ground = fray.ground.rolled(boulder, at)
