"""The rules a second time, as plainly as possible: every tick, every unit, every number by hand.

It is slow and shares nothing with the real engine, which is what makes it a check on that one's
agenda, masks and wake-ups. It gives up where the rules call for chance. `effects/plain_effects.py`
teaches it effects.
"""

from types import SimpleNamespace

# health, speed, ticks a tile, attack period, damage, range of a shot, stop in lane
TABLE = {
    "athlete": (15, 40, 250, 500, 5, 0, 0),
    "archer": (10, 25, 400, 1200, 8, 5, 4),
    "bouncer": (28, 10, 1000, 600, 12, 0, 0),
    "rogue": (3, 29, 350, 1600, 20, 0, 2),
    "supporter": (5, 18, 550, 100, 1, 0, 0),
    "shield_bearer": (50, 8, 1250, 1200, 3, 0, 0),
    "alchemist": (8, 20, 500, 2000, 0, 4, 4),
    "frost_mage": (12, 15, 667, 1500, 2, 6, 6),
    "berserker": (10, 30, 333, 800, 8, 0, 0),
    "assassin": (7, 35, 286, 1800, 15, 0, 0),
    "explosive_beetle": (2, 50, 200, 0, 0, 0, 0),
    "paladin": (25, 12, 833, 1000, 5, 0, 0),
    "javelin_thrower": (15, 22, 455, 1400, 6, 5, 5),
    "necromancer": (10, 10, 1000, 0, 0, 0, 0),
    "bard": (8, 20, 500, 0, 0, 0, 0),
    "skeleton": (1, 20, 500, 1000, 1, 0, 0),
    "post": (1000, 0, 10**9, 0, 0, 0, 0),
}
LONG_AGO = -100_000


class NeedsChance(Exception):
    pass


def only(options):
    if len(options) > 1:
        raise NeedsChance
    return options[0] if options else None


def apart(one, other):
    return abs(one.col - other.col) + abs(one.row - other.row)


class Soldier:
    def __init__(self, kind, ahead, col, row, now=0, master=None):
        self.kind, self.ahead, self.col, self.row, self.master = kind, ahead, col, row, master
        self.health, self.speed, self.ticks, self.period = TABLE[kind][:4]
        self.damage, self.range, self.stop = TABLE[kind][4:]
        self.hp, self.stepped, self.summoned = self.health, now, now
        self.attacked = self.healed = self.burnt = LONG_AGO
        self.stunned = self.frosted = self.kills = self.attacks = self.turn = 0
        self.minions = []
        self.potion, self.blocks = 10, kind == "shield_bearer"


class PlainBattle:
    QUICKEST = 180  # ticks a tile; a short cut, since working out a pace is slow

    def __init__(self, scenario):
        self.rows, self.tick, self.progress = scenario.rows, 0, 0
        self.units = [Soldier(p.unit, 1, p.col, p.row) for p in scenario.player]
        self.units += [Soldier(p.unit, -1, p.col, p.row) for p in scenario.opponent]
        self.shots, self.puddles = [], {}
        jumps = {}
        for unit in sorted(self.units, key=lambda unit: unit.col * unit.ahead):
            lane = [foe for foe in self.foes(unit) if foe.row == unit.row]
            if unit.kind == "assassin" and lane:
                nearest = min(lane, key=lambda foe: (apart(foe, unit), -foe.col * unit.ahead))
                col = nearest.col + unit.ahead
                if self.is_free(col, unit.row):
                    jumps[col, unit.row] = unit
        for (col, _), unit in jumps.items():
            unit.col = col

    @property
    def over(self):
        return len({unit.ahead for unit in self.units}) < 2 or self.tick - self.progress >= 5000

    def play_tick(self):
        self.tick += 1
        self.move()
        blows = self.declare()
        self.land(blows)
        self.die()
        self.support()

    def at(self, col, row):
        return next((unit for unit in self.units if (unit.col, unit.row) == (col, row)), None)

    def is_free(self, col, row):
        return 1 <= col <= 30 and 1 <= row <= self.rows and not self.at(col, row)

    def foes(self, unit, within=99):
        return [f for f in self.units if f.ahead != unit.ahead and apart(f, unit) <= within]

    def allies(self, unit, within):
        return [a for a in self.units if a.ahead == unit.ahead and 0 < apart(a, unit) <= within]

    def pace(self, unit):
        speed, ticks = unit.speed, unit.ticks
        if unit.kind == "archer" and self.foes(unit, 5):
            speed, ticks = 7, 1500
        bonus = 5 * any(ally.kind == "bard" for ally in self.allies(unit, 3))
        if (bonus := bonus + self.boost(unit, "speed")) and speed:
            speed = max(speed + bonus, 1)
            ticks = int(10000 / speed + 0.5)
        share = unit.share if unit.frosted > self.tick else 100
        return speed * share / 100, int(ticks * 100 / share + 0.5)

    def boost(self, unit, stat):
        return 0

    def slow(self, unit, share, ticks):
        unit.share = min(share, unit.share) if unit.frosted > self.tick else share
        unit.frosted = max(unit.frosted, self.tick + ticks)

    def goal(self, unit):
        return unit.col + unit.ahead, unit.row

    def wants_to_step(self, unit):
        waited = self.tick - unit.stepped
        if waited < self.QUICKEST or unit.stunned > self.tick or waited < self.pace(unit)[1]:
            return False
        if unit.stop:
            return not any(foe.row == unit.row for foe in self.foes(unit, unit.stop))
        return unit.kind == "bard" or not self.foes(unit, 1)

    def move(self):
        movers = [unit for unit in self.units if self.wants_to_step(unit)]
        useful = [u for u in movers if any((f.col - u.col) * u.ahead > 0 for f in self.foes(u))]
        wanted = {unit: self.goal(unit) for unit in movers}
        while goals := [(unit, wanted[unit]) for unit in movers if self.is_free(*wanted[unit])]:
            for unit, goal in goals:
                only([rival for rival, its_goal in goals if its_goal == goal])
                unit.turn = goal[1] - unit.row
                (unit.col, unit.row), unit.stepped = goal, self.tick
                movers.remove(unit)
                if unit in useful and not unit.master:
                    self.progress = self.tick

    def target(self, unit):
        foes = self.foes(unit, unit.range or 1)
        if unit.kind in ("archer", "alchemist"):
            return only(foes)
        if unit.kind == "javelin_thrower":
            foes = [f for f in foes if f.row == unit.row and (f.col - unit.col) * unit.ahead > 0]

        def rank(foe):
            first = apart(foe, unit) if unit.range else foe.hp
            return unit.kind == "assassin" and not foe.range, first, -foe.col * unit.ahead, foe.row

        return min(foes, key=rank, default=None)

    def declare(self):
        blows = []
        for unit in self.units:
            rate = max(100 + 20 * unit.kills + self.boost(unit, "attack_rate"), 10)
            period = int(unit.period * 100 / rate + 0.5)
            if not period or self.tick - unit.attacked < period or unit.stunned > self.tick:
                continue
            if target := self.target(unit):
                unit.attacked, unit.attacks = self.tick, unit.attacks + 1
                quick = unit.kind == "athlete" and self.pace(target)[0] > 20
                blow = SimpleNamespace(by=unit, tile=(target.col, target.row))
                blow.damage = max((2 if quick else unit.damage) + self.boost(unit, "damage"), 0)
                blow.lands = self.tick + (50 * apart(unit, target) if unit.range else 0)
                (self.shots if unit.range else blows).append(blow)
        return blows

    def strike(self, victim, damage, source):
        near = source in self.foes(victim, 1) or (source.kind == "explosive_beetle")
        if victim.kind == "shield_bearer" and near and source.ahead != victim.ahead:
            damage = (damage + 1) // 2
        self.hurt(victim, damage, source, struck=True)

    def hurt(self, victim, damage, source=None, struck=False):
        if damage and victim.hp and not victim.master:
            self.progress = self.tick
        victim.hp = max(0, victim.hp - damage)

    def landed(self, blow, victim):
        """An attack has landed on a unit, unblocked."""

    def fell(self, dead):
        """These have left, and the Beetles among them have exploded."""

    def land(self, blows):
        arriving = [shot for shot in self.shots if shot.lands == self.tick]
        self.shots = [shot for shot in self.shots if shot.lands > self.tick]
        for blow in blows + arriving:
            kind, victim = blow.by.kind, self.at(*blow.tile)
            if victim and victim.blocks and blow.by.range:
                only([shot for shot in arriving if shot.tile == blow.tile])
                victim.blocks = False
                continue
            if kind == "alchemist":
                self.puddles[blow.tile] = self.tick + 3000
            if not victim:
                continue
            self.landed(blow, victim)
            if kind == "paladin" and blow.by.attacks % 3 == 0:
                victim.stunned = max(victim.stunned, self.tick + 1000)
                continue
            self.strike(victim, blow.damage, blow.by)
            if kind == "frost_mage":
                self.slow(victim, 50, 2000)
            behind = self.at(victim.col + blow.by.ahead, victim.row)
            if kind == "javelin_thrower" and behind:
                self.strike(behind, (blow.damage + 1) // 2, blow.by)
        self.burn()
        for blow in blows:
            blow.by.kills += blow.by.kind == "berserker" and not self.at(*blow.tile).hp

    def burn(self):
        for unit in self.units if self.puddles else ():
            if self.puddles.get((unit.col, unit.row), 0) > self.tick >= unit.burnt + 1000:
                unit.burnt = self.tick
                self.hurt(unit, 2)

    def die(self):
        while dead := [unit for unit in self.units if not unit.hp]:
            self.units = [unit for unit in self.units if unit.hp]
            for beetle in dead:
                for unit in self.units if beetle.kind == "explosive_beetle" else ():
                    if apart(unit, beetle) == 1:
                        self.strike(unit, 15, beetle)
            self.fell(dead)

    def support(self):
        heals, summons = [], []
        for unit in self.units:
            if unit.stunned > self.tick:
                continue
            if unit.kind == "supporter" and unit.potion and self.tick - unit.healed >= 300:
                heals.append((unit, only([a for a in self.allies(unit, 2) if a.hp < a.health])))
            if unit.kind == "necromancer" and self.tick - unit.summoned >= 4000:
                around = (unit.ahead, 0), (0, -1), (0, 1), (-unit.ahead, 0)
                tiles = [(unit.col + dx, unit.row + dy) for dx, dy in around]
                tiles = [tile for tile in tiles if self.is_free(*tile)]
                if tiles and sum(other in unit.minions for other in self.units) < 3:
                    summons.append((unit, tiles[0]))
        for unit, ally in heals:
            if ally:
                ally.hp = min(ally.health, ally.hp + unit.potion)
                unit.potion, unit.healed = unit.potion - 1, self.tick
        for unit, tile in summons:
            only([rival for rival, its_tile in summons if its_tile == tile])
            unit.summoned = self.tick
            unit.minions.append(self.summon(unit, tile))

    def summon(self, master, tile):
        self.units.append(Soldier("skeleton", master.ahead, *tile, self.tick, master))
        return self.units[-1]
