"""A battle's state, and the small changes that phases and abilities make to it."""

from collections import defaultdict
from heapq import heappush

from core.battle.effects.abilities import Power, Puddle
from core.battle.engine import events
from core.battle.engine.fighter import GONE, READY, Army, Blow, Profile, Unit
from core.battle.model.board import BIT, TILES, Side, spot, whole_board
from core.battle.numbers import SPEED_TICKS, whole_ticks
from core.chance import Chance


class Field:
    """Nothing is polled. Whatever will fall due is filed under its tick, and `agenda` is a heap
    of those ticks. An entry is not withdrawn when plans change: it is skipped if it no longer
    matches the unit's own due tick.
    """

    def __init__(self, kinds: dict[str, Profile], rows: int, seed: int) -> None:
        self.kinds = kinds
        self.board = whole_board(rows)
        self.chance = Chance(seed)
        self.events: list[events.Event] | None = None
        self.tick = 0
        self.last_progress = 0
        self.overtime = False

        self.player, self.opponent = Army(Side.PLAYER), Army(Side.OPPONENT)
        self.player.foes, self.opponent.foes = self.opponent, self.player
        self.roll: list[Unit] = []  # everyone who ever took part
        self.grid: list[Unit | None] = [None] * TILES
        self.puddles: dict[int, tuple[int, Puddle, Unit]] = {}  # until, the acid, its thrower
        self.wounded = 0
        self.changed = 0  # tiles entered or left, since speeds were last brought up to date
        self.dying: list[Unit] = []

        self.agenda: list[int] = []
        self.steps: dict[int, list[Unit]] = {}
        self.attacks: dict[int, list[Unit]] = {}
        self.landings: dict[int, list[Blow]] = {}
        self.thaws: dict[int, list[Unit]] = defaultdict(list)
        self.recharges: dict[int, list[tuple[Unit, Power]]] = defaultdict(list)

        self.held: dict[Unit, int] = {}  # ready to step, with the tiles whose change may free it
        self.idle: list[Unit] = []  # ready to attack, with nobody in reach
        self.charged: list[tuple[Unit, Power]] = []  # ready to heal or summon
        self.wary: list[Unit] = []  # slower near an enemy
        self.bystanders: list[Unit] = []  # in overtime: those who stand and let allies pass
        self.bombs: list[Unit] = []  # in overtime: those who seek to explode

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

    def tell(self, event: type[events.Event], *details: object) -> None:
        if self.events is not None:
            self.events.append(event(self.tick, *details))

    def wake(self, tick: int) -> None:
        heappush(self.agenda, tick)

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
            heappush(self.agenda, tick)

    def plan_power(self, unit: Unit, power: Power, tick: int) -> None:
        unit.powers_due[power.type] = tick
        self.recharges[tick].append((unit, power))
        self.wake(tick)

    def enlist(self, kind: Profile, army: Army, tile: int, summoner: Unit | None = None) -> Unit:
        now = self.tick
        unit = self.grid[tile] = Unit(len(self.roll), kind, army, tile, summoner, now)
        self.roll.append(unit)
        army.units.append(unit)
        army.mask |= BIT[tile]
        self.changed |= BIT[tile]
        self.plan_step(unit, now + unit.step_ticks)
        if kind.attack_ticks:
            self.plan_attack(unit, now + 1)
        if kind.wary_of:
            self.wary.append(unit)
        if kind.aura:
            army.leaders.append(unit)
            army.leader_tiles |= BIT[tile]
        for power in kind.powers:
            if power.stage != "opening":
                self.plan_power(unit, power, now + max(power.first_ready(), 1))
        if summoner:
            summoner.minions += 1
            self.attacks.setdefault(now + 1, [])  # It may be in someone's reach, or in acid.
            self.wake(now + 1)
        return unit

    def remove(self, unit: Unit) -> None:
        army, bit = unit.army, BIT[unit.tile]
        self.grid[unit.tile] = None
        army.units.remove(unit)
        army.mask ^= bit
        self.wounded &= ~bit
        self.changed |= bit
        self.release(unit)
        if unit.kind.attack_ticks and unit.attack_due == READY:
            self.idle.remove(unit)
        unit.step_due = unit.attack_due = GONE
        if unit.kind.wary_of:
            self.wary.remove(unit)
        if unit.kind.aura:
            army.leaders.remove(unit)
        if unit.summoner:
            unit.summoner.minions -= 1

    def move(self, unit: Unit, tile: int, event: type[events.Event] = events.Step) -> None:
        """Onto a free tile."""
        start = unit.tile
        both = BIT[start] | BIT[tile]
        self.grid[start], self.grid[tile], unit.tile = None, unit, tile
        unit.army.mask ^= both
        self.changed |= both
        if unit.hp < unit.kind.health:
            self.wounded ^= both
        if self.events is not None:
            self.tell(event, unit.who, spot(start), spot(tile))

    def swap(self, unit: Unit, ally: Unit) -> None:
        self.tell(events.Step, unit.who, unit.at, ally.at)
        self.tell(events.Step, ally.who, ally.at, unit.at)
        both = BIT[unit.tile] | BIT[ally.tile]
        if self.wounded & both != both and self.wounded & both:
            self.wounded ^= both
        self.changed |= both
        unit.tile, ally.tile = ally.tile, unit.tile
        self.grid[unit.tile], self.grid[ally.tile] = unit, ally

    def release(self, unit: Unit) -> None:
        """It is held up no longer."""
        self.held.pop(unit, None)
        if unit.blocked_since:
            unit.blocked_ticks += self.tick - unit.blocked_since
            unit.blocked_since = 0

    def set_pace(self, unit: Unit) -> None:
        """Work out its speed anew: its own pace, then an aura, then frost."""
        speed, ticks = unit.kind.slowed_pace if unit.slowed else unit.kind.pace
        if unit.bonus:
            speed += unit.bonus
            ticks = whole_ticks(SPEED_TICKS / speed)
        if unit.chill != 100:
            speed, ticks = speed * unit.chill / 100, whole_ticks(ticks * 100 / unit.chill)
        unit.speed, unit.step_ticks = speed, ticks
        self.release(unit)
        self.plan_step(unit, max(unit.last_step + ticks, self.tick + 1))

    def set_attack_ticks(self, unit: Unit, ticks: int) -> None:
        """A new period, which also holds for the wait that is running."""
        shorter, unit.attack_ticks = unit.attack_ticks - ticks, ticks
        if unit.attack_due > self.tick:
            due = max(unit.attack_due - shorter, self.tick + 1)
            self.plan_attack(unit, due)

    def strike(self, victim: Unit, damage: int, source: Unit, cause: events.Cause) -> None:
        """Damage that the victim's abilities may soften."""
        # A shooter that has left the board is adjacent to nobody; a blast is where it happens.
        if victim.kind.softens and (source.step_due != GONE or cause == "blast"):
            for ability in victim.kind.softens:
                damage = ability.softens(damage, victim, source)
        self.hurt(victim, damage, source, cause)

    def hurt(self, victim: Unit, damage: int, source: Unit, cause: events.Cause) -> None:
        if not damage:
            return
        lost = min(damage, victim.hp)
        if self.events is not None:
            self.tell(events.Hit, source.who, victim.who, victim.at, damage, lost, cause)
        if lost:
            victim.hp -= lost
            self.wounded |= BIT[victim.tile]
            if self.overtime or not victim.summoner:
                self.last_progress = self.tick
            if not victim.hp:
                victim.killer = source
                self.dying.append(victim)

    def heal(self, unit: Unit, amount: int, healer: Unit) -> None:
        amount = min(amount, unit.kind.health - unit.hp)
        unit.hp += amount
        if unit.hp == unit.kind.health:
            self.wounded &= ~BIT[unit.tile]
        self.tell(events.Heal, healer.who, unit.who, unit.at, amount)

    def stun(self, unit: Unit, ticks: int, source: Unit) -> None:
        unit.stunned_until = max(unit.stunned_until, self.tick + ticks)
        if unit.kind.powers:
            self.wake(unit.stunned_until)
        self.tell(events.Stun, source.who, unit.who, unit.at, unit.stunned_until)

    def chill(self, unit: Unit, percent: int, ticks: int, source: Unit) -> None:
        unit.chill, unit.chilled_until = percent, self.tick + ticks
        self.thaws[unit.chilled_until].append(unit)
        self.wake(unit.chilled_until)
        self.set_pace(unit)
        self.tell(events.Frost, source.who, unit.who, unit.at, unit.chilled_until)
