"""Working a unit's data out into the tables that the engine reads."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from core.battle.abilities import Ability, Power
from core.battle.model.board import COLUMNS, Reach, Side, in_lane, within
from core.battle.model.conditions import parse_condition
from core.battle.model.effect import Effect, Trigger
from core.battle.model.named_abilities import Aura, Explode
from core.battle.model.unit_type import Behavior, UnitType

if TYPE_CHECKING:
    from core.battle.engine.field import Field
    from core.battle.engine.fighter import Blow, Unit


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """A unit type and its upgrade, worked out once into the tables that the engine reads."""

    id: str
    level: int
    price: int
    health: int
    summons: Callable[[str], Profile]  # what it calls, by id

    pace: tuple[float, int]  # speed, and ticks a tile
    slowed_pace: tuple[float, int]
    wary_of: Reach  # where enemies slow it down
    stops: Reach  # where enemies stop it
    rooted: bool
    changes_lane: bool

    attack_ticks: int  # 0 without an attack
    damage: int
    rules: list[tuple[Callable[[Unit, Unit], bool], int]]
    rules_work: int  # about the number of comparisons in them
    targeting: str
    shot_speed: float  # 0 in melee
    reach: Mapping[Side, Reach]
    hunting_reach: Reach
    hunts: bool
    is_bomb: bool

    aura: tuple[float, Reach] | None  # the Bard's kind: its bonus, and where it holds
    auras: list[tuple[tuple[str, int], Effect]]  # effects, each after its stat and amount
    effects: Mapping[Trigger, list[tuple[int, Effect]]]  # each with its number
    powers: list[Power]
    on_attack: list[Callable[[Blow], None]]
    blocks: list[Callable[[Unit], bool]]
    softens: list[Callable[[int, Unit, Unit], int]]
    on_land: list[Callable[[Field, Blow, Unit | None], None]]
    on_kill: list[Callable[[Field, Unit], None]]
    on_death: list[Callable[[Field, Unit], None]]


def profile(data: UnitType, level: int, summons: Callable[[str], Profile]) -> Profile:
    attack, pace, slow_down = data.attack, data.stats.pace, data.behavior.slow_down
    rooted = pace[0] == 0
    abilities = [each for each in data.abilities if isinstance(each, Ability)]
    effects: dict[Trigger, list[tuple[int, Effect]]] = {}
    for number, effect in enumerate(each for each in data.abilities if isinstance(each, Effect)):
        effects.setdefault(effect.on, []).append((number, effect))
    aura = next((each for each in abilities if isinstance(each, Aura)), None)
    is_bomb = not attack and any(isinstance(each, Explode) for each in abilities)
    targeting = attack.picks if attack else "lowest_health"
    least, most = (attack.min_range_manhattan or 1, attack.reach) if attack else (1, 1)
    reach, hunting_reach = _reaches(least, most, targeting == "first_in_lane")

    def hooks(name: str) -> list[Any]:
        return [getattr(each, name) for each in abilities if _overrides(type(each), name)]

    return Profile(
        id=data.id,
        level=level,
        price=data.price,
        health=data.stats.health,
        summons=summons,
        pace=pace,
        slowed_pace=slow_down.pace if slow_down else pace,
        wary_of=within(slow_down.condition_range_manhattan) if slow_down else (),
        stops=_stops(data.behavior),
        rooted=rooted,
        changes_lane=data.behavior.change_lane and not rooted,
        attack_ticks=attack.frequency_ticks if attack else 0,
        damage=(attack and attack.damage) or 0,
        rules=[(parse_condition(r.condition), r.damage) for r in attack.rules] if attack else [],
        rules_work=sum(len(rule.condition) for rule in attack.rules) // 25 if attack else 0,
        targeting=targeting,
        shot_speed=attack.projectile_speed if attack and attack.type == "ranged" else 0,
        reach=reach,
        hunting_reach=hunting_reach,
        hunts=bool(attack) or is_bomb,
        is_bomb=is_bomb,
        aura=(aura.speed_bonus, within(aura.range_manhattan)) if aura else None,
        auras=[((str(e.stat), e.amount or 0), e) for _, e in effects.get("aura", ())],
        effects=effects,
        powers=[each for each in abilities if isinstance(each, Power)],
        on_attack=hooks("on_attack"),
        blocks=hooks("blocks"),
        softens=hooks("softens"),
        on_land=hooks("on_land"),
        on_kill=hooks("on_kill"),
        on_death=hooks("on_death"),
    )


@cache
def _overrides(ability: type[Ability], hook: str) -> bool:
    return getattr(ability, hook) is not getattr(Ability, hook)


@cache
def _stops(behavior: Behavior) -> Reach:
    lane = min(behavior.stop_on_enemy_in_lane or 0, COLUMNS)
    if not behavior.stops_adjacent:
        return in_lane(lane, lane)
    if not lane:
        return within(1)
    return tuple(far | near for far, near in zip(in_lane(lane, lane), within(1), strict=True))


@cache
def _reaches(least: int, most: int, only_lane: bool) -> tuple[Mapping[Side, Reach], Reach]:
    """Where its targets may stand: on each side, and in overtime, when it aims both ways."""

    def reach(left: int, right: int) -> Reach:
        tiles = in_lane(left, right) if only_lane else within(most)
        if least == 1:
            return tiles
        return tuple(far & ~near for far, near in zip(tiles, within(least - 1), strict=True))

    return {Side.PLAYER: reach(0, most), Side.OPPONENT: reach(most, 0)}, reach(most, most)
