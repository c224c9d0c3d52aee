"""What each unit did in a battle, and how the armies' health went."""

from dataclasses import dataclass

from core.battle.engine import events
from core.battle.engine.replay import Replay
from core.battle.model.board import Side


@dataclass(slots=True)
class Record:
    """Damage counts the health really lost. `dealt` is to enemies, `friendly_fire` to allies."""

    who: events.Who
    blocked: int  # ticks spent ready to step, behind an ally
    hp: int
    dealt: int = 0
    taken: int = 0
    kills: int = 0
    healed: int = 0
    missed: int = 0
    friendly_fire: int = 0


def records(replay: Replay) -> list[Record]:
    """One for every unit that took part, the player's first."""
    end = replay.final.tick
    rows = [
        Record(u.who, u.blocked_ticks + (end - u.blocked_since if u.blocked_since else 0), u.hp)
        for u in replay.final.field.roll
    ]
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
    return sorted(rows, key=lambda row: row.who.side is Side.OPPONENT)


def health_over_time(replay: Replay, points: int) -> dict[Side, list[int]]:
    """Each army's total health at evenly spaced ticks, from the first to the last."""
    kinds = replay.units.kinds
    health = {side: sum(kinds[p.unit].health for p in replay.scenario.army(side)) for side in Side}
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
                    health[target.side] += kinds[target.unit].health
                case events.Death(who=who, health=left):
                    health[who.side] -= left
        for side in Side:
            series[side].append(health[side])
    return series
