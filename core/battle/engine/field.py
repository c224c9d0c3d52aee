"""A battle's state, and the small changes that phases and abilities make to it."""

from dataclasses import dataclass, field
from functools import lru_cache
from heapq import heappush
from typing import NamedTuple

from core.batch import Stop
from core.battle.abilities import Power
from core.battle.engine import events, speed, statuses
from core.battle.engine.events import Cause, Event, Who
from core.battle.engine.fighter import GONE, READY, Army, Blow, Unit
from core.battle.engine.work import BETWEEN_CHECKS, check_work
from core.battle.model import named_abilities
from core.battle.model.board import BIT, TILES, Reach, Side, spot, tiles_in, within
from core.battle.model.effect import Trigger
from core.battle.model.profiles import Profile
from core.battle.numbers import NEVER
from core.chance import Chance

Charge = tuple[Unit, Power, Reach]  # a power that is ready, with its `tends()`

_who = lru_cache(maxsize=2048)(Who)  # A frozen class is slow to make.


class Cue(NamedTuple):
    """Something has happened to which `owner` has an effect."""

    trigger: Trigger
    owner: Unit
    other: Unit | None = None  # the victim or the attacker


@dataclass(slots=True, eq=False, repr=False)
class Field:
    """Nothing is polled. Whatever will fall due is filed under its tick, and `agenda` is a heap
    of those ticks, each with its list in `steps`. An entry is not withdrawn when plans change: it
    is skipped if it no longer matches the unit's own due tick. A tick ends after Move unless it is
    `eventful`, a step has touched a `minded` tile, or an enemy is on an army's `watched` tiles.

    `copying.py` must know every attribute that can change.
    """

    board: int  # all its tiles
    chance: Chance
    stop: Stop
    slows_merge: bool = True
    player: Army = field(default_factory=lambda: Army(Side.PLAYER))
    opponent: Army = field(default_factory=lambda: Army(Side.OPPONENT))
    events: list[Event] | None = None
    tick: int = 0
    last_progress: int = 0
    overtime: bool = False
    work: int = 0
    next_check: int = BETWEEN_CHECKS

    roll: list[Unit] = field(default_factory=list)  # everyone who ever took part
    grid: list[Unit | None] = field(default_factory=lambda: [None] * TILES)
    # By tile: until when it burns, how, and whose it is.
    puddles: dict[int, tuple[int, named_abilities.Puddle, Unit]] = field(default_factory=dict)
    acid: int = 0  # their tiles; dry ones are cleared only when someone stands in acid
    wounded: int = 0
    changed: int = 0  # tiles entered or left, since speeds were last brought up to date
    dying: list[Unit] = field(default_factory=list)

    agenda: list[int] = field(default_factory=list)
    eventful: set[int] = field(default_factory=set)  # those with more due than steps
    minded: int = 0  # acid, and the tiles that powers wait on
    steps: dict[int, list[Unit]] = field(default_factory=dict)
    attacks: dict[int, list[Unit]] = field(default_factory=dict)
    landings: dict[int, list[Blow]] = field(default_factory=dict)
    endings: dict[int, list[tuple[Unit, str, int]]] = field(default_factory=dict)  # of statuses
    recharges: dict[int, list[tuple[Unit, Power]]] = field(default_factory=dict)

    held: dict[Unit, int] = field(default_factory=dict)  # ready to step; the tiles that it waits on
    awaited: int = 0  # all those tiles, and maybe some more
    idle: list[Unit] = field(default_factory=list)  # ready to attack, with nobody in reach
    charged: list[Charge] = field(default_factory=list)
    wary: list[Unit] = field(default_factory=list)  # slower near an enemy
    flankers: list[Unit] = field(default_factory=list)  # those who change lanes
    bombs: list[Unit] = field(default_factory=list)  # in overtime: they hunt to explode

    has_effects: bool = False  # Until someone has one, the rest of these stay empty.
    has_auras: bool = False  # effects that are auras; the Bard's kind is kept by `Army`
    auras_have_conditions: bool = False
    aura_owners: list[Unit] = field(default_factory=list)
    covered: dict[tuple[str, int], int] = field(
        default_factory=dict
    )  # by aura: the tiles of those in it
    doses: dict[int, list[statuses.Dose]] = field(default_factory=dict)  # of poison
    cues: list[Cue] = field(default_factory=list)  # for the next wave
    newcomers: list[Unit] = field(default_factory=list)  # Their `start` is still to come.
    pulses: dict[int, list[tuple[Unit, int]]] = field(default_factory=dict)  # `every` effects
    harmed: dict[Unit, list[Unit]] = field(default_factory=dict)  # in this tick, and by whom

    # For abilities, which act through the field alone.
    stun, slow, set_attack_rate = statuses.stun, statuses.slow, speed.set_attack_rate

    def __post_init__(self) -> None:
        self.player.foes, self.opponent.foes = self.opponent, self.player

    def standing(self) -> list[Unit]:
        return self.player.units + self.opponent.units

    def taken(self) -> int:
        return self.player.mask | self.opponent.mask

    def free(self) -> int:
        return self.board ^ self.player.mask ^ self.opponent.mask

    def occupant(self, tile: int) -> Unit:
        unit = self.grid[tile]
        assert unit is not None
        return unit

    def tell(self, event: Event) -> None:
        if self.events is not None:
            self.events.append(event)

    def spend(self, work: int) -> None:
        """Count some work. A battle that is over the limit, or told to stop, ends here."""
        self.work += work
        if self.work > self.next_check:
            self.next_check = check_work(self.work, self.stop)

    def wake(self, tick: int) -> None:
        """Play that tick in full."""
        self.eventful.add(tick)
        if tick not in self.steps and tick > self.tick:
            self.steps[tick] = []
            heappush(self.agenda, tick)

    def look_again(self) -> None:
        """Play the next tick in full: someone may now have a target, or stand in acid."""
        self.landing_at(self.tick + 1)

    def landing_at(self, tick: int) -> list[Blow]:
        """Gives that tick a Land phase. Returns the shots that land in it."""
        self.wake(tick)
        return self.landings.setdefault(tick, [])

    def plan_step(self, unit: Unit, tick: int) -> None:
        unit.step_due = tick
        if tick in self.steps:
            self.steps[tick].append(unit)
        else:
            self.steps[tick] = [unit]
            heappush(self.agenda, tick)

    def plan_attack(self, unit: Unit, tick: int) -> None:
        unit.attack_due = tick
        if tick in self.attacks:
            self.attacks[tick].append(unit)
        else:
            self.attacks[tick] = [unit]
            self.wake(tick)

    def plan_power(self, unit: Unit, power: Power, tick: int) -> None:
        unit.powers_due = {**unit.powers_due, power.type: tick}
        self.recharges.setdefault(tick, []).append((unit, power))
        self.wake(tick)

    def enlist(self, kind: Profile, army: Army, tile: int, summoner: Unit | None = None) -> Unit:
        now, number, health = self.tick, len(self.roll), kind.health
        unit = Unit(  # Naming these would take as long as all the rest.
            number,
            _who(number, kind.id, army.side),
            kind,
            army,
            army.foes,
            tile,
            health,
            health,
            kind.pace[0],
            kind.pace[1],
            kind.attack_ticks,
            kind.reach[army.side],
            now,
            now,
            summoner,
        )
        self.roll.append(unit)
        self._enter(unit)
        for power in kind.powers:
            if power.stage != "opening":
                self.plan_power(unit, power, now + max(power.first_ready(), 1))
        if kind.effects:
            self.has_effects = True
            if kind.auras:
                self.has_auras = True
                self.auras_have_conditions |= any(aura.condition for _, aura in kind.auras)
            self.newcomers.append(unit)
        return unit

    def _enter(self, unit: Unit) -> None:
        """The opposite of `remove`."""
        now, army, kind, tile = self.tick, unit.army, unit.kind, unit.tile
        self.grid[tile] = unit
        army.units.append(unit)
        army.mask |= BIT[tile]
        self.changed |= BIT[tile]
        if kind.rooted:
            unit.step_due = NEVER
        else:
            self.plan_step(unit, now + unit.step_ticks)
        if kind.attack_ticks:
            self.plan_attack(unit, now + 1)
        if kind.wary_of:
            self.wary.append(unit)
        if kind.changes_lane:
            self.flankers.append(unit)
        if kind.aura:
            army.leaders.append(unit)
            army.leader_tiles |= BIT[tile]
            army.inspired |= BIT[tile]
        if kind.auras:
            self.aura_owners.append(unit)

    def summon(self, summoner: Unit, name: str, tile: int) -> Unit:
        unit = self.enlist(summoner.kind.summons(name), summoner.army, tile, summoner)
        unit.safe_in = self.tick
        self.work += 10
        self.look_again()
        self.tell(events.Summon(self.tick, summoner.who, unit.who, spot(tile)))
        return unit

    def revive(self, unit: Unit, tile: int, health: int) -> None:
        """One that fell in this tick. Its steps and attacks begin anew; its other timers run on."""
        now, kind = self.tick, unit.kind
        statuses.clear(self, unit)
        unit.tile, unit.hp, unit.killer = tile, min(health, unit.max_hp), None
        unit.safe_in = unit.last_step = now
        unit.last_attack = -NEVER
        self._enter(unit)
        speed.set_pace(self, unit)
        speed.set_attack_rate(self, unit, now + 1)
        if unit.hp < unit.max_hp:
            self.wounded |= BIT[tile]
        if kind.is_bomb and self.overtime:
            self.bombs.append(unit)
        if unit.summoner and unit.is_minion:
            unit.summoner.minions += 1
        for power in kind.powers:  # Those that were ready left with it.
            due = unit.powers_due.get(power.type)
            if due and due <= now and (unit, power) not in self.recharges.get(now, ()):
                self.plan_power(unit, power, now + 1)
        self.look_again()
        self.tell(events.Revive(now, unit.who, unit.at, unit.hp))

    def remove(self, unit: Unit) -> None:
        army, kind, bit = unit.army, unit.kind, BIT[unit.tile]
        self.grid[unit.tile] = None
        army.units.remove(unit)
        army.mask ^= bit
        self.wounded &= ~bit
        self.changed |= bit
        self.release(unit)
        if kind.attack_ticks and unit.attack_due == READY:
            self.idle.remove(unit)
        unit.step_due = unit.attack_due = GONE
        if kind.wary_of:
            self.wary.remove(unit)
        if kind.changes_lane:
            self.flankers.remove(unit)
        if kind.is_bomb and self.overtime:
            self.bombs.remove(unit)
        if unit.powers_due:
            self.charged = [charge for charge in self.charged if charge[0] is not unit]
        if kind.aura:
            army.leaders.remove(unit)
        if kind.auras:
            self.aura_owners.remove(unit)
        if unit.summoner and unit.is_minion:
            unit.summoner.minions -= 1

    def move(self, unit: Unit, tile: int) -> None:
        """Onto a free tile. The caller tells how it got there."""
        start, army, grid = unit.tile, unit.army, self.grid
        both = BIT[start] | BIT[tile]
        grid[start] = None
        grid[tile] = unit
        unit.tile = tile
        army.mask ^= both
        if unit.attack_due == READY:
            army.watched |= unit.reach[tile]
        self.changed |= both
        if unit.hp < unit.max_hp:
            self.wounded ^= both

    def teleport(self, unit: Unit, tile: int) -> None:
        self.tell(events.Teleport(self.tick, unit.who, unit.at, spot(tile)))
        self.move(unit, tile)

    def hold(self, unit: Unit, tiles: int) -> None:
        """It cannot step before one of these tiles is entered or left."""
        unit.step_due = READY
        self.held[unit] = tiles
        self.awaited |= tiles

    def stirred(self, changed: int) -> list[Unit]:
        """Those who wait on one of these tiles. Each must then be released, or held anew."""
        stirred, awaited = [], 0
        for unit, tiles in self.held.items():
            if tiles & changed:
                stirred.append(unit)
            else:
                awaited |= tiles
        self.awaited = awaited
        return stirred

    def release(self, unit: Unit) -> None:
        """It is held up no longer."""
        self.held.pop(unit, None)
        if unit.blocked_since:
            unit.blocked_ticks += self.tick - unit.blocked_since
            unit.blocked_since = 0

    def retry_step(self, unit: Unit) -> None:
        """If it is held up, it tries again in the next tick."""
        if unit.step_due == READY:
            self.release(unit)
            self.plan_step(unit, self.tick + 1)

    def strike(self, victim: Unit, damage: int, source: Unit, cause: Cause) -> None:
        """An attack, a pierce or a blast: damage that the victim's abilities may soften."""
        # A shooter that has left the board is adjacent to nobody; a blast is where it happens.
        if victim.kind.softens and (source.step_due != GONE or cause == "blast"):
            for soften in victim.kind.softens:
                damage = soften(damage, victim, source)
        self.hurt(victim, damage, source, cause)

    def blast(self, unit: Unit, damage: int, reach: int) -> None:
        self.tell(events.Blast(self.tick, unit.who, unit.at, reach))
        for tile in tiles_in(within(reach)[unit.tile] & self.taken()):
            self.spend(1)
            self.strike(self.occupant(tile), damage, unit, "blast")

    def spill(self, tile: int, acid: named_abilities.Puddle, thrower: Unit) -> None:
        until = self.tick + acid.duration_ticks
        if (old := self.puddles.get(tile)) and old[0] < self.tick:
            del self.puddles[tile]  # Puddles burn oldest first, and this one is new.
        self.puddles[tile] = until, acid, thrower
        self.acid |= BIT[tile]
        self.tell(events.Puddle(self.tick, thrower.who, spot(tile), until))

    def hurt(self, victim: Unit, damage: int, source: Unit, cause: Cause) -> None:
        now = self.tick
        if not damage or victim.safe_in == now:
            return
        absorbed = self._note_harm(victim, damage, source, cause) if self.has_effects else 0
        lost = damage - absorbed
        if lost > victim.hp:
            lost = victim.hp
        if self.events is not None:
            self.tell(events.Hit(now, source.who, victim.who, victim.at, damage, lost, cause))
        if (lost or absorbed) and (self.overtime or not victim.summoner):
            self.last_progress = now
        if lost:
            victim.hp -= lost
            self.wounded |= BIT[victim.tile]
            if not victim.hp:
                victim.killer = source
                self.dying.append(victim)

    def heal(self, unit: Unit, amount: int, healer: Unit) -> None:
        amount = min(amount, unit.max_hp - unit.hp)
        unit.hp += amount
        if unit.hp == unit.max_hp:
            self.wounded &= ~BIT[unit.tile]
        if self.events is not None:
            self.tell(events.Heal(self.tick, healer.who, unit.who, unit.at, amount))

    def _note_harm(self, victim: Unit, damage: int, source: Unit, cause: Cause) -> int:
        """Cue the effects that answer harm. Returns what the victim's shield takes of it."""
        if cause not in ("acid", "poison"):
            if cause != "effect" and "hurt" in victim.kind.effects:
                self.cues.append(Cue("hurt", victim, source))
            if "kill" in source.kind.effects and source.army is victim.foes:
                self.harmed.setdefault(victim, []).append(source)
        if absorbed := min(damage, victim.shield):
            victim.shield -= absorbed
            self.tell(events.Absorb(self.tick, source.who, victim.who, victim.at, absorbed))
        return absorbed
