"""The named abilities. Each is its data in units.json, and the hooks through which it acts."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated, Literal

from pydantic import BeforeValidator, Discriminator

from core.battle.abilities import Ability, Power
from core.battle.model.board import BIT, COLUMNS, STRIDE, in_lane, span, spot, tiles_in, within
from core.battle.model.effect import Effect
from core.battle.numbers import Count, Damage, Distance, Health, Percent, Speed, Ticks, share
from core.store.forms import Name, loose_keys, loose_name

if TYPE_CHECKING:
    from core.battle.engine.field import Field
    from core.battle.engine.fighter import Blow, Unit
    from core.battle.model.board import Reach


class Heal(Power):
    """Heals a random wounded ally, by `decay` less each time."""

    stage = "heal"
    type: Literal["heal"]
    frequency_ticks: Ticks
    range_manhattan: Distance
    amount: Health
    decay: Damage = 0

    def tends(self) -> Reach:
        return within(self.range_manhattan)

    def choose(self, field: Field, unit: Unit) -> int:
        near = self.tends()[unit.tile] & field.wounded & unit.army.mask
        field.work += near.bit_count() // 2
        return field.chance.pick(tiles_in(near))

    def use(self, field: Field, unit: Unit, tile: int) -> int | None:
        amount = self.amount - self.decay * (unit.count(self) - 1)
        field.heal(field.occupant(tile), amount, unit)
        return self.frequency_ticks if amount > self.decay else None


class Summon(Power):
    """Calls another unit onto the first free adjacent tile, while fewer than `most` live."""

    stage = "summon"
    in_overtime = False
    type: Literal["summon"]
    unit: Name
    frequency_ticks: Ticks
    most: Count

    def first_ready(self) -> int:
        return self.frequency_ticks

    def choose(self, field: Field, unit: Unit) -> int | None:
        if unit.minions >= self.most:
            return None
        free = field.free()
        around = (unit.tile + offset for offset in unit.army.tie_order)
        return next((tile for tile in around if BIT[tile] & free), None)

    def use(self, field: Field, unit: Unit, tile: int) -> int:
        if field.grid[tile]:  # Another summoner won the draw.
            return 1
        field.summon(unit, self.unit, tile).is_minion = True
        unit.minions += 1
        return self.frequency_ticks


class Teleport(Power):
    """Begins the battle just beyond the nearest enemy in its lane."""

    stage = "opening"
    type: Literal["teleport"]

    def choose(self, field: Field, unit: Unit) -> int | None:
        if lane := tiles_in(in_lane(COLUMNS, COLUMNS)[unit.tile] & unit.foes.mask):
            nearest = min(lane, key=lambda tile: (span(tile, unit.tile), unit.army.tie_ranks[tile]))
            beyond = nearest + unit.army.ahead
            return beyond if BIT[beyond] & field.free() else None
        return None

    def use(self, field: Field, unit: Unit, tile: int) -> None:
        if not field.grid[tile]:
            field.teleport(unit, tile)


class Block(Ability):
    """The first projectiles that land on it have no effect at all."""

    type: Literal["block"]
    projectiles: Count = 1

    def blocks(self, unit: Unit) -> bool:
        return unit.count(self) <= self.projectiles


class Guard(Ability):
    """Takes only a share of the damage that adjacent enemies deal."""

    type: Literal["guard"]
    damage_percent: Percent

    def softens(self, damage: int, unit: Unit, source: Unit) -> int:
        if source.army is unit.foes and span(source.tile, unit.tile) == 1:
            return share(damage, self.damage_percent)
        return damage


class Puddle(Ability):
    """Its attack leaves acid on the tile, which burns friend and foe."""

    type: Literal["puddle"]
    duration_ticks: Ticks
    damage: Health
    frequency_ticks: Ticks

    def on_land(self, field: Field, blow: Blow, victim: Unit | None) -> None:
        field.spill(blow.tile, self, blow.attacker)


class Slow(Ability):
    """Whoever it hits keeps only a share of its speed for a while."""

    type: Literal["slow"]
    duration_ticks: Ticks
    speed_percent: Percent

    def on_land(self, field: Field, blow: Blow, victim: Unit | None) -> None:
        if victim:
            field.slow(victim, self.speed_percent, self.duration_ticks, blow.attacker)


class Pierce(Ability):
    """A hit also strikes whoever stands on the next tile beyond."""

    type: Literal["pierce"]
    damage_percent: Percent

    def on_land(self, field: Field, blow: Blow, victim: Unit | None) -> None:
        (col, row), (start_col, start_row) = spot(blow.tile), spot(blow.start)
        across, down = col - start_col, row - start_row
        onward = across // abs(across) if abs(across) >= abs(down) else down // abs(down) * STRIDE
        if victim and (second := field.grid[blow.tile + onward]):
            field.strike(second, share(blow.damage, self.damage_percent), blow.attacker, "pierce")


class Stun(Ability):
    """Every so many attacks, one deals no damage but stuns."""

    type: Literal["stun"]
    every: Count
    duration_ticks: Ticks

    def on_attack(self, blow: Blow) -> None:
        if blow.attacker.count(self) % self.every == 0:
            blow.damage, blow.special = 0, True

    def on_land(self, field: Field, blow: Blow, victim: Unit | None) -> None:
        if victim and blow.special:
            field.stun(victim, self.duration_ticks, blow.attacker)


class Bloodlust(Ability):
    """Attacks faster with every kill."""

    type: Literal["bloodlust"]
    percent_per_kill: Count

    def on_kill(self, field: Field, unit: Unit) -> None:
        unit.haste += self.percent_per_kill
        field.set_attack_rate(unit, field.tick + 1)


class Explode(Ability):
    """Its death hurts friend and foe nearby. In overtime, one with no attack hunts to explode."""

    type: Literal["explode"]
    damage: Health
    range_manhattan: Distance = 1

    def on_death(self, field: Field, unit: Unit) -> None:
        field.blast(unit, self.damage, self.range_manhattan)


class Aura(Ability):
    """Allies nearby are faster. Of several auras only the strongest counts."""

    type: Literal["aura"]
    range_manhattan: Distance
    speed_bonus: Speed


def _loose_type(fields: object) -> object:
    if not isinstance(fields, dict):
        return fields
    return {
        key: loose_name(value) if key == "type" else value
        for key, value in loose_keys(fields).items()
    }


AnyAbility = Annotated[
    Heal
    | Summon
    | Teleport
    | Block
    | Guard
    | Puddle
    | Slow
    | Pierce
    | Stun
    | Bloodlust
    | Explode
    | Aura
    | Effect,
    Discriminator("type"),
    BeforeValidator(_loose_type),
]
