"""Looks a few ticks ahead with every verb, on a fray of what is in sight."""

from collections.abc import Iterator
from operator import itemgetter

from core.descent.bots.routines import Careful
from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.fray import Fray
from core.descent.fights.verbs import DRINK, is_bump, options, played
from core.descent.view import View
from core.dungeon.model.commands import Move

_TICKS, _LINES = 3, 4  # how far it looks, and how many lines of play it keeps
_ENGAGES_WITHIN = 6
# What things are worth, in points of its own health.
_WOUND, _LIFE, _STEP, _ARROW, _BOMB, _TREASURE = 0.4, 1.2, 0.12, 0.9, 3.2, 0.9


class Tactician(Careful):
    """One that never `dodges` is blind to heavy attacks."""

    def __init__(self, dodges: bool = True, has_verbs: bool = True) -> None:
        super().__init__()
        self._dodges, self._has_verbs = dodges, has_verbs

    def fight(self, view: View, fray: Fray) -> Act | None:
        steps = fray.ground.steps_to(fray.at) if fray.foes else {}
        near = (steps.get(f.at, 99) <= _ENGAGES_WITHIN for f in fray.foes if f.is_hostile)
        if not (view.in_danger or any(near)):
            return None
        thrift = 0.3 if any(foe.breed.massive for foe in fray.foes) else 1
        lines: list[tuple[float, Act | None, Fray]] = [(0, None, self._as_it_thinks(fray))]
        for tick in range(_TICKS):
            best: dict[object, tuple[float, Act | None, Fray]] = {}
            for so_far, first, now in lines:
                for act in self._choices(now, tick):
                    later = played(now, act)
                    worth = _worth(later, thrift)
                    # Of equal ends, the one that gains sooner is better.
                    line = so_far / 5 + worth, first or act, later
                    if (key := (later.at, worth)) not in best or line[0] > best[key][0]:
                        best[key] = line
            ranked = sorted(best.values(), key=itemgetter(0), reverse=True)
            lines = [line for line in ranked if line[2].health > 0][: _LINES + (not tick)]
            if not lines:
                return ranked[0][1]
        return lines[0][1]

    def _as_it_thinks(self, fray: Fray) -> Fray:
        if self._dodges:
            return fray
        fray = fray.copy()
        for foe in fray.foes:
            foe.marks, foe.rest = frozenset(), _TICKS + 1
        return fray

    def _choices(self, fray: Fray, tick: int) -> Iterator[Act]:
        for act in options(fray):
            if isinstance(act, Move):
                is_sensible = not is_bump(fray, act)
            elif isinstance(act, Fire | Throw | Bash):
                is_sensible = self._has_verbs and not (tick and isinstance(act, Throw))
            else:
                is_sensible = act != DRINK or fray.health <= fray.terms.full_health // 2
            if is_sensible:
                yield act


def _worth(fray: Fray, thrift: float) -> float:
    if fray.health <= 0:
        return -1000 + fray.health
    terms, steps = fray.terms, fray.ground.steps_to(fray.at)
    worth = fray.health + (terms.rules.potion - 0.5) * fray.potions - 6 / fray.health
    stock = _ARROW * _hoard(fray.arrows, 6) + _BOMB * _hoard(fray.bombs, 3)
    worth += thrift * (stock + _TREASURE * fray.treasure) - 0.05 * fray.winded
    nearest = 0
    for foe in fray.foes:
        if not foe.is_hostile:
            worth += 0.3 * foe.health * foe.ally
            continue
        breed, health = foe.breed, foe.health
        for fuse in fray.fuses:
            health -= fuse.damage * (foe.at in fuse.tiles)
        if foe.kind in terms.rules.heads:
            later = terms.rules.heads[terms.rules.heads.index(foe.kind) + 1 :]
            health += sum(terms.breeds[head].health + 2 for head in later)
            worth -= _WOUND * health
        if health > 0:
            menace = _LIFE * (1 + len(breed.splits) * 1.4 + 2 * bool(breed.calls))
            worth -= menace + _WOUND * (1 + breed.damage / 3) * health - 0.5 * bool(foe.stunned)
        gap = steps.get(foe.at, 12)
        nearest = min(nearest or gap, gap)
    for threat in fray.threats():
        if fray.at in threat.tiles and not fray.spares_player(threat):
            worth -= threat.damage * (0.8 if fray.held or not threat.by else 0.1)
    return worth - _STEP * nearest


def _hoard(count: int, plenty: int) -> float:
    """Those beyond plenty count for half."""
    return (count + min(count, plenty)) / 2
