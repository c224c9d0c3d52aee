"""What each placed unit did in a fight, read from its events."""

from dataclasses import dataclass
from functools import lru_cache

from core.battle.analysis.report import records
from core.battle.engine import events
from core.warband.army import Soldier
from core.warband.content import WarbandContent
from core.warband.fight import Fight, roll_of

LONG_WAIT = 1500  # ticks behind a friend


@dataclass(slots=True, eq=False)
class Deeds:
    """A summoned unit's damage counts for its summoner, and damage to one counts for nothing."""

    seat: int
    soldier: Soldier
    held_up: bool
    until: int  # the tick of its last death, or of the fight's end
    died: bool = False
    struck: int | None = None  # the tick of its first attack
    foe: Soldier | None = None  # the first enemy that it hurt, or that one's summoner
    damage: int = 0
    friendly_fire: int = 0
    helped: bool = False  # Did its summons do a part of the damage?

    @property
    def lane(self) -> int:
        return self.soldier.at[1]


@lru_cache(16)
def deeds(content: WarbandContent, fight: Fight) -> list[Deeds]:
    """Of a contested fight, in the engine's order."""
    replay = fight.replay(content)
    waited = {record.who.number: record.blocked for record in records(replay)}
    placed = [
        Deeds(seat, soldier, waited[number] >= LONG_WAIT, replay.final.tick)
        for number, (seat, soldier) in enumerate(roll_of(fight.bands))
    ]
    maker = dict(enumerate(placed))
    for event in replay.events:
        match event:
            case events.Summon(who=who, target=target):
                maker[target.number] = maker[who.number]
            case events.Launch(who=who) if who.number < len(placed):
                _strike(placed[who.number], event.tick)
            case events.Hit(who=who, target=target, lost=lost):
                doer, by_itself = maker[who.number], who.number < len(placed)
                lost *= target.number < len(placed)
                if who.side is target.side:
                    doer.friendly_fire += lost
                    continue
                doer.damage += lost
                doer.helped |= bool(lost) and not by_itself
                if by_itself:
                    _strike(doer, event.tick)
                    doer.foe = doer.foe or maker[target.number].soldier
            case events.Death(who=who) if who.number < len(placed):
                placed[who.number].until, placed[who.number].died = event.tick, True
    return placed


def _strike(doer: Deeds, tick: int) -> None:
    if doer.struck is None:
        doer.struck = tick
