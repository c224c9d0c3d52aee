"""Units, armies and attacks as a running battle holds them."""

from core.battle.effects.abilities import Ability, Aura, Explode, Power
from core.battle.engine.events import Who
from core.battle.model.board import STRIDE, Reach, Side, columns_ahead, in_lane, spot, within
from core.battle.model.catalogue import UnitType
from core.battle.model.conditions import parse_condition

READY = 0  # In place of a due tick: the wait is over, but something else holds the unit up.
GONE = -1


class Profile:
    """A unit type, worked out once into the tables that the engine reads."""

    def __init__(self, data: UnitType) -> None:
        self.data = data
        self.id = data.id
        self.health: int = data.stats.health
        self.pace = data.stats.pace

        behavior = data.behavior
        lane = behavior.stop_on_enemy_in_lane or 0
        self.stops: Reach = in_lane(lane, lane)
        if behavior.stops_adjacent:
            self.stops = tuple(a | b for a, b in zip(self.stops, within(1), strict=True))
        slow_down = behavior.slow_down
        self.wary_of = within(slow_down.condition_range_manhattan) if slow_down else ()
        self.slowed_pace = slow_down.pace if slow_down else self.pace

        attack = data.attack
        self.attack_ticks = attack.frequency_ticks if attack else 0
        self.damage = (attack and attack.damage) or 0
        self.rules = (
            [(parse_condition(r.condition), r.damage) for r in attack.rules] if attack else []
        )
        self.targeting = attack.picks if attack else "lowest_health"
        self.shot_speed = attack.projectile_speed if attack and attack.type == "ranged" else 0
        distance = attack.reach if attack else 1
        self.hunting_reach = within(distance)
        self.reach = dict.fromkeys(Side, self.hunting_reach)
        if self.targeting == "first_in_lane":
            self.hunting_reach = in_lane(distance, distance)
            self.reach = {Side.PLAYER: in_lane(0, distance), Side.OPPONENT: in_lane(distance, 0)}

        self.powers = [ability for ability in data.abilities if isinstance(ability, Power)]
        self.aura = next((ability for ability in data.abilities if isinstance(ability, Aura)), None)
        self.is_bomb = not attack and any(isinstance(a, Explode) for a in data.abilities)
        self.hunts = bool(attack) or self.is_bomb
        self.on_attack = self._having("on_attack")
        self.blocks = self._having("blocks")
        self.softens = self._having("softens")
        self.on_land = self._having("on_land")
        self.on_kill = self._having("on_kill")
        self.on_death = self._having("on_death")

    def _having(self, hook: str) -> list[Ability]:
        usual = getattr(Ability, hook)
        return [a for a in self.data.abilities if getattr(type(a), hook) is not usual]


class Army:
    __slots__ = (
        "ahead",
        "auras",
        "foes",
        "front",
        "leader_tiles",
        "leaders",
        "mask",
        "mask_before",
        "side",
        "tie_order",
        "units",
    )
    foes: "Army"

    def __init__(self, side: Side) -> None:
        self.side = side
        self.ahead = side.ahead
        self.tie_order = side.ahead, -STRIDE, STRIDE, -side.ahead
        self.front = columns_ahead(side)
        self.units: list[Unit] = []
        self.mask = 0
        self.mask_before = 0  # as the Move phase began
        self.leaders: list[Unit] = []  # those with an aura
        self.leader_tiles = 0  # where they stood when `auras` was worked out
        self.auras: list[tuple[float, int]] = []  # (bonus, tiles), the strongest last


class Unit:
    __slots__ = (
        "army",
        "attack_due",
        "attack_ticks",
        "blocked_since",
        "blocked_ticks",
        "bonus",
        "burn_due",
        "chill",
        "chilled_until",
        "counts",
        "foes",
        "hp",
        "killer",
        "kind",
        "last_step",
        "minions",
        "powers_due",
        "reach",
        "slowed",
        "speed",
        "step_due",
        "step_ticks",
        "stunned_until",
        "summoner",
        "tile",
        "who",
    )

    def __init__(
        self, number: int, kind: Profile, army: Army, tile: int, summoner: "Unit | None", now: int
    ) -> None:
        self.who = Who(number, kind.id, army.side)
        self.kind: Profile = kind
        self.army, self.foes, self.summoner = army, army.foes, summoner
        self.tile: int = tile
        self.hp: int = kind.health
        self.killer: Unit | None = None
        self.speed: float = kind.pace[0]
        self.step_ticks = kind.pace[1]
        self.slowed = False
        self.bonus: float = 0
        self.chill = 100  # percent of its speed
        self.last_step = now
        self.step_due = self.attack_due = READY
        self.attack_ticks = kind.attack_ticks
        self.reach = kind.reach[army.side]
        self.chilled_until = self.stunned_until = self.burn_due = 0
        self.blocked_since = self.blocked_ticks = self.minions = 0
        self.counts: dict[str, int] = {}
        self.powers_due: dict[str, int | None] = {}  # None once it is spent

    @property
    def at(self) -> tuple[int, int]:
        return spot(self.tile)

    def count(self, ability: Ability) -> int:
        """Counts one more use of an ability, and gives the total."""
        total = self.counts[ability.type] = self.counts.get(ability.type, 0) + 1
        return total


class Blow:
    """An attack on its way to a tile. A melee blow arrives in the tick in which it is declared."""

    __slots__ = ("attacker", "damage", "special", "start", "tile")

    def __init__(self, attacker: Unit, tile: int, damage: int) -> None:
        self.attacker, self.start, self.tile, self.damage = attacker, attacker.tile, tile, damage
        self.special = False
