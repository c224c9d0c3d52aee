"""The plain engine with effects, which it takes from each placement's upgrade."""

from tests.core.battle.plain_engine import LONG_AGO, TABLE, NeedsChance, PlainBattle, apart, only

KINDS = "shield", "boost", "damage", "heal", "stun", "slow", "poison"
CONDITIONS = {
    "own_health_percent < 80": lambda battle, own, it: own.hp < 0.8 * own.health,
    "own_health_percent == 100": lambda battle, own, it: own.hp == own.health,
    "target_health_percent < 100 or distance > 3": lambda battle, own, it: (
        it.hp < it.health or apart(own, it) > 3
    ),
    "target_speed > 20": lambda battle, own, it: battle.pace(it)[0] > 20,
}


def tie_order(owner, unit):
    return -unit.col * owner.ahead, unit.row


class PlainEffects(PlainBattle):
    QUICKEST = 100

    def __init__(self, scenario):
        super().__init__(scenario)
        self.due, self.harms = [], []
        for unit, placed in zip(self.units, scenario.player + scenario.opponent, strict=True):
            self.equip(unit, placed.upgrade.abilities, placed.upgrade.summon_abilities)
            unit.flanks = placed.upgrade.change_lane
        self.support_wave()

    def equip(self, unit, effects, for_summons=()):
        unit.effects, unit.uses, unit.for_summons = effects, [0] * len(effects), for_summons
        unit.shield, unit.boosts, unit.started, unit.flanks = 0, [], False, False
        unit.arrived, unit.safe, unit.doses = self.tick, unit.master and self.tick, []

    def summon(self, master, tile):
        unit = super().summon(master, tile)
        self.equip(unit, master.for_summons)
        return unit

    @property
    def over(self):
        slow_ones = (
            not unit.master
            and unit.speed
            and self.tick - unit.stepped < self.pace(unit)[1] > 5000
            and self.ahead_of(unit)
            for unit in self.units
        )
        if len({unit.ahead for unit in self.units}) < 2:
            return True
        return self.tick - self.progress >= 5000 and not any(slow_ones)

    def play_tick(self):
        self.harms = []
        super().play_tick()
        self.support_wave()

    def ahead_of(self, unit):
        return [foe for foe in self.foes(unit) if (foe.col - unit.col) * unit.ahead > 0]

    def goal(self, unit):
        ahead = self.ahead_of(unit)
        if unit.flanks and ahead and all(foe.row != unit.row for foe in ahead):
            nearest = min(ahead, key=lambda foe: (apart(foe, unit), tie_order(unit, foe)))
            turn = 1 if nearest.row > unit.row else -1
            if self.is_free(unit.col, unit.row + turn) and unit.turn != -turn:
                return unit.col, unit.row + turn
        return super().goal(unit)

    def boost(self, unit, stat):
        auras = {
            effect.amount
            for owner in self.units
            for effect in owner.effects
            if effect.on == "aura" and effect.stat == stat
            if unit in self.search(owner, effect, owner)
        }
        timed = (amount for name, amount, end in unit.boosts if name == stat and end > self.tick)
        return sum(auras) + sum(timed)

    def hurt(self, victim, damage, source=None, struck=False):
        if not damage or victim.safe == self.tick:
            return
        if struck:
            self.due.append(("hurt", victim, source))
        self.harms.append((source, victim))
        taken = min(damage, victim.shield)
        victim.shield -= taken
        if taken and not victim.master:
            self.progress = self.tick
        super().hurt(victim, damage - taken)

    def landed(self, blow, victim):
        self.due.append(("hit", blow.by, victim))

    def burn(self):
        super().burn()
        for unit in self.units:
            for began, effect in unit.doses:
                passed = self.tick - began
                if passed <= effect.duration_ticks and passed % effect.frequency_ticks == 0:
                    self.hurt(unit, effect.amount)

    def land(self, blows):
        super().land(blows)
        self.wave()

    def fell(self, dead):
        for fallen in dead:
            self.due.append(("death", fallen, None))
            for unit in self.units:
                if unit.ahead == fallen.ahead:
                    self.due.append(("ally_death", unit, fallen))
                elif (unit, fallen) in self.harms:
                    self.due.append(("kill", unit, fallen))
        self.wave()

    def support_wave(self):
        for unit in self.units:
            if not unit.started:
                unit.started = True
                self.due.append(("start", unit, None))
            if unit.stunned <= self.tick and unit.arrived < self.tick:
                self.due.append(("every", unit, None))
        self.wave()
        self.die()

    def search(self, owner, effect, centre):
        sides = {"ally": [1], "enemy": [-1], "any": [1, -1]}[effect.target.side]
        return [
            unit
            for unit in self.units
            if (unit.hp or effect.on == "aura")
            and unit.ahead * owner.ahead in sides
            and 0 < apart(unit, centre) <= (effect.target.within or 99)
            and (effect.do != "heal" or unit.hp < unit.health)
            and (unit.row == centre.row or not effect.target.lane)
            and any(self.is_a(unit, name) for name in effect.target.units or [unit.kind])
            and self.holds(effect, owner, unit)
        ]

    def is_a(self, unit, name):
        groups = {
            "melee": unit.period and not unit.range,
            "ranged": unit.range,
            "summoned": unit.master,
        }
        return groups.get(name, name == unit.kind)

    def holds(self, effect, owner, unit):
        return not effect.condition or CONDITIONS[effect.condition](self, owner, unit)

    def find(self, owner, effect, other):
        if isinstance(effect.target, str):
            unit = owner if effect.target == "self" else other
            return [unit] if unit.hp and self.holds(effect, owner, unit) else []
        centre = other if effect.target.of == "victim" else owner
        found, pick = self.search(owner, effect, centre), effect.target.pick
        if pick == "random":
            only(found)

        def rank(unit):
            distance = apart(unit, centre)
            first = {"nearest": distance, "farthest": -distance}.get(pick, unit.hp)
            return first, tie_order(owner, unit)

        return found if pick == "all" else sorted(found, key=rank)[:1]

    def wave(self):
        due, self.due, acts, summons = self.due, [], [], []
        for trigger, owner, other in sorted(due, key=lambda d: tie_order(d[1], d[2] or d[1])):
            for number, effect in enumerate(owner.effects):
                limit = effect.limit or (effect.do == "revive") or None
                if effect.on != trigger or owner.uses[number] == limit:
                    continue
                if trigger == "every" and (self.tick - owner.arrived) % effect.frequency_ticks:
                    continue
                if trigger != "death" and owner not in self.units:
                    continue
                if effect.do in ("summon", "revive"):
                    summons += [(owner, number, effect)] * self.holds(effect, owner, owner)
                elif found := self.find(owner, effect, other):
                    owner.uses[number] += 1
                    acts += ((owner, effect, unit) for unit in found)
        for kind in KINDS:
            for owner, effect, unit in acts:
                if effect.do == kind and (unit.hp or kind == "damage"):
                    self.act(owner, effect, unit)
        ways = {"push": -1, "pull": 1}
        self.push(
            [(unit, ways[e.do] * unit.ahead * e.amount) for _, e, unit in acts if e.do in ways]
        )
        for kind in "revive", "summon":
            self.call([each for each in summons if each[2].do == kind])

    def act(self, owner, effect, unit):
        end = self.tick + (effect.duration_ticks or 10**9)
        if effect.do == "shield":
            unit.shield += effect.amount
        elif effect.stat == "health":
            unit.hp, unit.health = unit.hp + effect.amount, unit.health + effect.amount
        elif effect.do == "boost":
            unit.boosts.append((effect.stat, effect.amount, end))
        elif effect.do == "damage":
            self.hurt(unit, effect.amount, owner)
        elif effect.do == "heal":
            unit.hp = min(unit.health, unit.hp + effect.amount)
        elif effect.do == "poison":
            unit.doses.append((self.tick, effect))
        elif effect.do == "stun":
            unit.stunned = max(unit.stunned, end)
        else:
            self.slow(unit, effect.speed_percent, effect.duration_ticks)

    def push(self, pushes):
        left = {}
        for unit, tiles in pushes:
            if unit.hp and unit.speed:
                left[unit] = left.get(unit, 0) + tiles
        for done in range(max(map(abs, left.values()), default=0)):
            goals = {
                unit: (unit.col + (1 if tiles > 0 else -1), unit.row)
                for unit, tiles in left.items()
                if abs(tiles) > done
            }
            while free := [unit for unit, goal in goals.items() if self.is_free(*goal)]:
                if len({goals[unit] for unit in free}) < len(free):
                    raise NeedsChance
                for unit in free:
                    unit.col = goals.pop(unit)[0]

    def revive(self, unit, tile, health):
        (unit.col, unit.row), unit.health = tile, TABLE[unit.kind][0]
        unit.hp, unit.safe, unit.stepped = min(health, unit.health), self.tick, self.tick
        unit.stunned = unit.frosted = unit.shield = unit.turn = 0
        unit.boosts, unit.doses, unit.attacked = [], [], LONG_AGO
        self.harms = [harm for harm in self.harms if harm[1] is not unit]
        self.units.append(unit)

    def call(self, summons):
        if any(one is not two and apart(one[0], two[0]) < 3 for one in summons for two in summons):
            raise NeedsChance
        for owner, number, effect in summons:
            around = (0, 0), (owner.ahead, 0), (0, -1), (0, 1), (-owner.ahead, 0)
            tiles = [(owner.col + dx, owner.row + dy) for dx, dy in around]
            tiles = [tile for tile in tiles if self.is_free(*tile)][: effect.amount or 1]
            owner.uses[number] += bool(tiles)
            if tiles and effect.do == "revive":
                self.revive(owner, tiles[0], effect.amount)
            for tile in tiles if effect.do == "summon" else ():
                self.summon(owner, tile)
