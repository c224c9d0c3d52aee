"""The Declare, Land and Die phases."""

from collections.abc import Callable

from core.battle.engine import events
from core.battle.engine.effects.waves import cue_deaths, run_wave
from core.battle.engine.field import Cue, Field
from core.battle.engine.fighter import READY, Blow, Unit
from core.battle.engine.statuses import take_doses
from core.battle.model.board import BIT, span, spot, tiles_in
from core.battle.numbers import SPEED_TICKS, whole_ticks

# How each way of targeting ranks the enemies in reach: the lowest is chosen.
_PREFERENCES: dict[str, Callable[[Unit, Unit], object]] = {
    "lowest_health": lambda unit, enemy: enemy.hp,
    "ranged_first": lambda unit, enemy: (not enemy.kind.shot_speed, enemy.hp),
    "nearest": lambda unit, enemy: span(unit.tile, enemy.tile),
    "farthest": lambda unit, enemy: -span(unit.tile, enemy.tile),
    "first_in_lane": lambda unit, enemy: span(unit.tile, enemy.tile),
}


def declare(field: Field, attackers: list[Unit]) -> list[Blow]:
    """Each of these ready units has an enemy in reach. Returns the melee blows."""
    now, blows = field.tick, []
    for unit in attackers:
        if unit.stunned_until > now:
            field.plan_attack(unit, unit.stunned_until)
            continue
        field.plan_attack(unit, now + unit.attack_ticks)
        unit.last_attack = now
        kind, target = unit.kind, _target(field, unit)
        blow = Blow(unit, unit.tile, target.tile, kind.damage)
        if kind.rules:
            field.work += kind.rules_work
            for holds, damage in kind.rules:
                if holds(unit, target):
                    blow.damage = damage
                    break
        if unit.boosts:
            blow.damage = max(blow.damage + unit.boosts.get("damage", 0), 0)
        if kind.on_attack:
            for on_attack in kind.on_attack:
                on_attack(blow)
        if kind.shot_speed:
            lands = now + whole_ticks(span(unit.tile, blow.tile) * SPEED_TICKS / kind.shot_speed)
            field.landing_at(lands).append(blow)
            if field.events is not None:
                field.tell(events.Launch(now, unit.who, unit.at, target.at, lands))
        else:
            blows.append(blow)
    return blows


def look_around(field: Field) -> list[Unit]:
    """Takes out the idle units with an enemy in reach. Their armies watch on for the others."""
    attackers, looking = [], []
    for army in field.player, field.opponent:
        if army.watched & army.foes.mask:
            looking.append(army)
            army.watched = 0
    for unit in field.idle:
        if unit.army in looking:
            if (reach := unit.reach[unit.tile]) & unit.foes.mask:
                attackers.append(unit)
            else:
                unit.army.watched |= reach
    for unit in attackers:
        field.idle.remove(unit)
    return attackers


def rearm(field: Field, units: list[Unit]) -> list[Unit]:
    """Their wait is over. Returns those with an enemy in reach."""
    field.work += 3 + 3 * len(units)
    attackers = []
    for unit in units:
        if unit.attack_due == field.tick:
            unit.attack_due = READY
            if (reach := unit.reach[unit.tile]) & unit.foes.mask:
                attackers.append(unit)
            else:
                field.idle.append(unit)
                unit.army.watched |= reach
    return attackers


def land(field: Field, blows: list[Blow], shots: list[Blow] | None) -> None:
    """Everything here counts as simultaneous, since nobody leaves the board before Die."""
    if shots:
        if len(shots) > 1:
            field.chance.shuffle(shots)  # A fair draw for which of them a shield blocks.
        for shot in shots:
            victim = field.grid[shot.tile]
            if not (victim and victim.kind.blocks and _blocks(field, victim, shot)):
                blows.append(shot)
    for blow in blows:
        attacker, victim = blow.attacker, field.grid[blow.tile]
        kind = attacker.kind
        if victim is not None:
            cause: events.Cause = "shot" if kind.shot_speed else "blow"
            if victim.kind.softens:
                field.strike(victim, blow.damage, attacker, cause)
            else:
                field.hurt(victim, blow.damage, attacker, cause)
            if "hit" in kind.effects:
                field.cues.append(Cue("hit", attacker, victim))
        else:
            field.tell(events.Miss(field.tick, attacker.who, spot(blow.tile)))
        if kind.on_land:
            for on_land in kind.on_land:
                on_land(field, blow, victim)
    if field.acid and field.acid & field.taken():
        burn(field)
    if field.doses and field.tick in field.doses:
        take_doses(field, field.doses.pop(field.tick))
    if field.dying:
        for blow in blows:
            attacker, victim = blow.attacker, field.grid[blow.tile]
            if victim and not victim.hp and victim.army is attacker.foes:
                for on_kill in attacker.kind.on_kill:
                    on_kill(field, attacker)
    if field.cues:
        run_wave(field)


def burn(field: Field) -> None:
    now, grid, dry = field.tick, field.grid, []
    field.work += len(field.puddles) // 4
    for tile, (until, acid, thrower) in field.puddles.items():
        if until <= now:
            dry.append(tile)
        elif (unit := grid[tile]) and unit.burn_due <= now:
            unit.burn_due = now + acid.frequency_ticks
            field.landing_at(unit.burn_due)
            field.hurt(unit, acid.damage, thrower, "acid")
    for tile in dry:
        del field.puddles[tile]
        field.acid ^= BIT[tile]


def die(field: Field) -> None:
    """The dead leave together, then explode, and then effects answer. That may make more."""
    while dead := field.dying:
        field.dying = []
        for unit in dead:
            if field.events is not None:
                killer = unit.killer.who if unit.killer else None
                field.tell(events.Death(field.tick, unit.who, killer, unit.at, unit.hp))
            unit.hp = 0
            field.remove(unit)
        for unit in dead:
            for on_death in unit.kind.on_death:
                on_death(field, unit)
        if field.has_effects:
            cue_deaths(field, dead)
        if field.cues:
            run_wave(field)


def _target(field: Field, unit: Unit) -> Unit:
    in_reach = unit.reach[unit.tile] & unit.foes.mask
    last = in_reach.bit_length() - 1
    if in_reach == BIT[last] and (only := field.grid[last]) is not None:
        return only
    tiles = tiles_in(in_reach)
    if unit.kind.targeting == "random":
        field.work += len(tiles) // 4
        return field.occupant(field.chance.pick(tiles))
    field.work += len(tiles)
    prefer, ranked = _PREFERENCES[unit.kind.targeting], []
    for enemy in map(field.occupant, tiles):
        ranked.append((prefer(unit, enemy), unit.army.tie_ranks[enemy.tile], enemy))
    return min(ranked)[-1]


def _blocks(field: Field, victim: Unit, shot: Blow) -> bool:
    if blocked := any(blocks(victim) for blocks in victim.kind.blocks):
        field.tell(events.Block(field.tick, victim.who, shot.attacker.who, victim.at))
    return blocked
