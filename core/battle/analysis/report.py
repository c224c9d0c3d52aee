"""What each unit did in a battle, how the armies' health went, and why one side lost."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, fields

from core.battle.engine import events
from core.battle.engine.battle import Battle
from core.battle.engine.replay import Replay
from core.battle.model.board import Side


@dataclass(slots=True)
class Figures:
    """Damage counts the health really lost. `dealt` is to enemies, `friendly_fire` to allies."""

    hp: int = 0
    dealt: int = 0
    taken: int = 0
    kills: int = 0
    healed: int = 0
    missed: int = 0
    friendly_fire: int = 0
    blocked: int = 0  # ticks spent ready to step, behind an ally
    shielded: int = 0  # points that it gave
    absorbed: int = 0  # points that its own shield took
    stuns: int = 0
    slows: int = 0
    boosts: int = 0
    pushes: int = 0
    pulls: int = 0
    poisons: int = 0
    revivals: int = 0
    summons: int = 0


@dataclass(slots=True, kw_only=True)
class UnitRecord(Figures):
    who: events.Who
    lane: int  # where it began, or where its summoner did
    summoned: bool


@dataclass(frozen=True, slots=True)
class Causes:
    """What stands out about a defeat. Shares are of all the damage that the losers took."""

    worst_enemy: str | None  # the kind of unit that did the most
    their_number: int
    their_share: float
    friendly_share: float
    idle: int  # placed units that could attack, and hurt no enemy
    gold_behind: int


def total(tallies: Iterable[Figures]) -> Figures:
    listed = list(tallies)
    return Figures(
        *(sum(getattr(each, field.name) for each in listed) for field in fields(Figures))
    )


def strength(battle: Battle, side: Side) -> float:
    """What is left of an army, in gold. A wounded unit still fights, so it keeps a third."""
    army = battle.field.player if side is Side.PLAYER else battle.field.opponent
    return sum(
        unit.kind.price * (1 + 2 * unit.hp / unit.max_hp) / 3
        for unit in army.units
        if not unit.summoner
    )


def full_strength(battle: Battle, side: Side) -> int:
    return sum(u.kind.price for u in battle.field.roll if u.who.side is side and not u.summoner)


def causes(replay: Replay, loser: Side) -> Causes:
    everyone, units = records(replay), replay.units
    own = [record for record in everyone if record.who.side is loser]
    theirs = [record for record in everyone if record.who.side is not loser]
    damage: Counter[str] = Counter()
    for record in theirs:
        damage[record.who.unit] += record.dealt
    worst, most = damage.most_common(1)[0]
    taken = max(1, total(own).taken)
    fighters = [r for r in own if units.by_id[r.who.unit].attack and not r.summoned]
    return Causes(
        worst_enemy=worst if most else None,
        their_number=sum(record.who.unit == worst for record in theirs),
        their_share=most / taken,
        friendly_share=total(own).friendly_fire / taken,
        idle=sum(not (record.dealt or record.healed) for record in fighters),
        gold_behind=full_strength(replay.final, loser.other) - full_strength(replay.final, loser),
    )


def records(replay: Replay) -> list[UnitRecord]:
    """One for every unit that took part, the player's first."""
    end = replay.final.tick
    # The engine numbers the placed units side by side and row by row.
    lanes = [row for side in Side for row in sorted(p.row for p in replay.scenario.army(side))]
    rows: list[UnitRecord] = []
    for unit in replay.final.field.roll:
        lane = rows[unit.summoner.who.number].lane if unit.summoner else lanes[unit.who.number]
        blocked = unit.blocked_ticks + (end - unit.blocked_since if unit.blocked_since else 0)
        summoned = unit.summoner is not None
        rows.append(
            UnitRecord(hp=unit.hp, blocked=blocked, who=unit.who, lane=lane, summoned=summoned)
        )
    for event in replay.events:
        match event:
            case events.Hit(who=who, target=target, lost=lost):
                rows[target.number].taken += lost
                if who.side is target.side:
                    rows[who.number].friendly_fire += lost
                else:
                    rows[who.number].dealt += lost
            case events.Death(who=who, killer=killer) if killer and killer.side is not who.side:
                rows[killer.number].kills += 1
            case events.Heal(who=who, amount=amount):
                rows[who.number].healed += amount
            case events.Miss(who=who):
                rows[who.number].missed += 1
            case events.Shield(who=who, amount=amount):
                rows[who.number].shielded += amount
            case events.Absorb(target=target, amount=amount):
                rows[target.number].absorbed += amount
            case events.Stun(who=who):
                rows[who.number].stuns += 1
            case events.Frost(who=who):
                rows[who.number].slows += 1
            case events.Boost(who=who):
                rows[who.number].boosts += 1
            case events.Poison(who=who):
                rows[who.number].poisons += 1
            case events.Revive(who=who):
                rows[who.number].revivals += 1
            case events.Pull(who=who):
                rows[who.number].pulls += 1
            case events.Push(who=who):
                rows[who.number].pushes += 1
            case events.Summon(who=who):
                rows[who.number].summons += 1
    return sorted(rows, key=lambda row: row.who.side is Side.OPPONENT)


def health_over_time(replay: Replay, points: int) -> dict[Side, list[int]]:
    """Each army's total health at evenly spaced ticks, from the first to the last."""
    roll = replay.final.field.roll
    placed = [unit for unit in roll if not unit.summoner]
    health = {side: sum(u.kind.health for u in placed if u.who.side is side) for side in Side}
    series: dict[Side, list[int]] = {side: [] for side in Side}
    pending = replay.events[::-1]
    for point in range(points):
        while pending and pending[-1].tick * (points - 1) <= replay.final.tick * point:
            match pending.pop():
                case events.Hit(target=target, lost=lost):
                    health[target.side] -= lost
                case events.Heal(target=target, amount=amount):
                    health[target.side] += amount
                case events.Summon(target=target):
                    health[target.side] += roll[target.number].kind.health
                case events.Boost(target=target, stat="health", amount=amount):
                    health[target.side] += amount
                case events.Revive(who=who, health=regained):
                    health[who.side] += regained
                case events.Death(who=who, health=left):
                    health[who.side] -= left
        for side in Side:
            series[side].append(health[side])
    return series
