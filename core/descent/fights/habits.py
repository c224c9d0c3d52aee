"""The creatures' half of a tick: marks land, light attacks follow, and then they move and aim.

All harm comes before any creature moves. So no unseen creature can change what a seen one does to
the player in this tick, and the forecast holds.
"""

from collections.abc import Iterable

from core.descent.fights.forms import Heavy
from core.descent.fights.fray import Deed, Did, Foe, Fray, Threat
from core.descent.fights.ground import Tiles
from core.grid import Tile, around, distance

_FAR = 999
_DETOUR = 5  # steps that a creature looks for a way round its fellows
_CROWD = 7  # Nobody answers a call while this many are awake.
_MOST = 60
_HEARD = 10  # steps that the sound of a blast carries


def answer(fray: Fray, was: Tile, fuses: Iterable[Threat]) -> None:
    """The player `was` on a tile before their move, and the `fuses` were burning then."""
    _land(fray, [*fuses, *(threat for threat in fray.threats() if threat.by)])
    ready = [f for f in fray.foes if not (f.asleep or f.busy or f.stunned)]
    strikers = [foe for foe in ready if not foe.ally and fray.is_in_reach(foe, was)]
    for foe in strikers:
        fray.hurt_player(foe.breed.damage, foe.kind, by=foe)
    if fray.health <= 0:
        return
    for foe in strikers if fray.terms.rules.thorns else ():
        fray.hurt(foe, fray.terms.rules.thorns, "briar")
    steps = fray.ground.steps_to(fray.at) if ready else {}
    has_allies = any(foe.ally for foe in fray.foes)
    for foe in sorted(ready, key=lambda foe: steps.get(foe.at, _FAR)):
        if foe.health <= 0:
            continue
        if foe not in strikers and not (has_allies and _brawl(fray, foe)):
            _move(fray, foe)
        if not (foe.rest or foe.ally):
            _wind_up(fray, foe)
    for foe in fray.foes:
        if foe.asleep:
            is_near = foe.guard or distance(foe.at, was) <= fray.terms.wakes_within
            if is_near and _sees_player(fray, foe.at):
                fray.rouse(foe)
        elif foe.stunned or foe.held or foe.rest:
            foe.stunned, foe.held = max(0, foe.stunned - 1), max(0, foe.held - 1)
            foe.rest = max(0, foe.rest - 1)


def _land(fray: Fray, threats: list[Threat]) -> None:
    """All at once: one that is killed by a mark still lands its own."""
    for threat in threats:
        tiles, damage, kind, by = threat
        heavy = by.breed.heavy if by else None
        means, holds = (heavy.name, heavy.holds) if heavy else ("blast", 0)
        if not by:
            fray.ground = fray.ground.blasted(tiles)
            fray.deeds.append(Deed(Did.BLAST, kind, _middle(tiles)))
        if fray.at in tiles and not fray.spares_player(threat):
            fray.hurt_player(damage, kind, means, by)
            fray.held = max(fray.held, holds and holds + 1)
        elif by:
            fray.tell(Did.MISSED, by, means=means)
        for foe in [foe for foe in fray.foes if foe.at in tiles and foe is not by]:
            if foe.ally or not by or fray.terms.rules.friendly_fire:
                fray.hurt(foe, damage, means)
                foe.hold(holds and holds + 1)
    for tiles, _, _, by in threats:
        for foe in () if by else fray.foes:
            fray.stun(foe, fray.terms.rules.blast_stuns if foe.at in tiles else 0)
            if foe.hears and fray.ground.steps_to(_middle(tiles)).get(foe.at, _FAR) <= _HEARD:
                fray.rouse(foe)
        if by and (heavy := by.breed.heavy):
            by.marks, by.rest, by.busy = frozenset(), heavy.rest + 1, True
            if heavy.lunges and by.health > 0:
                _lunge(fray, by, heavy)
            fray.stun(by, 0 if fray.at in tiles else fray.terms.rules.dodge_stuns)


def _middle(blast: Tiles) -> Tile:
    return sorted(blast)[len(blast) // 2]


def _lunge(fray: Fray, foe: Foe, heavy: Heavy) -> None:
    line = fray.ground.ray(foe.at, foe.aim, heavy.reach)
    for at in line:
        if not fray.is_free(at):
            return
        fray.put(foe, at)
    if len(line) < heavy.reach:
        fray.stun(foe, 3)


def _brawl(fray: Fray, foe: Foe) -> bool:
    """An ally and an enemy who stand side by side trade blows."""
    for other in fray.foes:
        beside = other.ally != foe.ally and distance(other.at, foe.at) == 1
        if beside and not other.asleep and foe.breed.damage:
            fray.hurt(other, foe.breed.damage, foe.kind)
            return True
    return False


def _move(fray: Fray, foe: Foe) -> None:
    pace, goal = foe.breed.pace, fray.at
    if foe.ally:
        near = [f.at for f in fray.foes if not (f.ally or f.asleep) and distance(f.at, goal) <= 6]
        goal = min(near, key=lambda at: distance(at, foe.at), default=goal)
    for _ in range(2 if pace == "quick" else fray.tick % 2 if pace == "slow" else pace == "even"):
        if not foe.held and (to := _next_step(fray, foe, goal)):
            fray.put(foe, to)


def _next_step(fray: Fray, foe: Foe, goal: Tile) -> Tile | None:
    steps, here = fray.ground.steps_to(goal), foe.at
    gap = steps.get(here, _FAR)
    if gap == 1:
        return None
    free = [at for at in around(here) if fray.is_free(at)]
    if foe.breed.keeps_off and not foe.ally:
        heavy = foe.breed.heavy
        for at in here, *free:
            if _can_aim(fray, heavy, at) if heavy else _sees_player(fray, at):
                return None if at == here else at
    if nearer := [at for at in free if steps.get(at, _FAR) < gap]:
        return min(nearer, key=lambda at: (at[0] - goal[0]) ** 2 + (at[1] - goal[1]) ** 2)
    return _way_round(fray, free, goal) if gap <= 3 else None


def _way_round(fray: Fray, firsts: list[Tile], goal: Tile) -> Tile | None:
    """The first step to a free side of the goal. Without this they would only queue."""
    seen = {goal, *firsts, *(foe.at for foe in fray.foes)}
    queue = [(at, at, 1) for at in firsts]
    for at, first, steps in queue:
        if (gap := distance(at, goal)) == 1:
            return first
        if steps + gap - 1 <= _DETOUR:
            onward = [to for to in around(at) if to in fray.ground.open and to not in seen]
            seen.update(onward)
            queue += [(to, first, steps + 1) for to in onward]
    return None


def _wind_up(fray: Fray, foe: Foe) -> None:
    breed = foe.breed
    if breed.heavy and _can_aim(fray, breed.heavy, foe.at):
        foe.aim = fray.at[0] - foe.at[0], fray.at[1] - foe.at[1]
        foe.marks = fray.ground.marked_by(breed.heavy, foe.at, foe.aim)
    elif breed.calls and _sees_player(fray, foe.at):
        foe.rest = breed.calls_every
        has_room = sum(not f.asleep for f in fray.foes) < _CROWD and len(fray.foes) < _MOST
        if has_room and (helper := fray.add(breed.calls, foe.at)):
            fray.tell(Did.CAME, helper, means="call")


def _can_aim(fray: Fray, heavy: Heavy, origin: Tile) -> bool:
    dx, dy = fray.at[0] - origin[0], fray.at[1] - origin[1]
    gap = max(abs(dx), abs(dy))
    if heavy.shape == "line":
        run_up = heavy.lunges and not heavy.point_blank
        aimed = not (dx and dy) and run_up < gap <= heavy.reach
        aimed = aimed and fray.at in fray.ground.ray(origin, (dx, dy), gap)
    else:
        aimed = gap == heavy.reach if heavy.shape == "ring" else abs(dx) + abs(dy) <= heavy.reach
    return aimed and _sees_player(fray, origin)


def _sees_player(fray: Fray, at: Tile) -> bool:
    return fray.ground.sees(fray.at, at, fray.terms.light)
