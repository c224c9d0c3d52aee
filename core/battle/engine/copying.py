"""Copying a battle between two ticks, by hand: `deepcopy` takes longer than most battles."""

from core.batch import Stop
from core.battle.engine.field import Field
from core.battle.engine.fighter import Blow
from core.battle.engine.work import BETWEEN_CHECKS, MOST_WORK
from core.chance import Chance


def copy_field(old: Field, chance: Chance, stop: Stop) -> Field:
    """A copy that draws from `chance` and records nothing."""
    new = Field(old.board, chance, stop, old.slows_merge)
    new.tick, new.last_progress = old.tick, old.last_progress
    new.overtime, new.wounded, new.changed = old.overtime, old.wounded, old.changed
    new.work, new.next_check = old.work, min(old.work + BETWEEN_CHECKS, MOST_WORK)
    new.agenda, new.eventful, new.minded = old.agenda.copy(), old.eventful.copy(), old.minded

    new.roll = [u.copy_into(new.player if u.army is old.player else new.opponent) for u in old.roll]
    twin = dict(zip(old.roll, new.roll, strict=True)).__getitem__
    for unit in new.roll:
        unit.summoner = unit.summoner and twin(unit.summoner)
        unit.killer = unit.killer and twin(unit.killer)
    for army, original in (new.player, old.player), (new.opponent, old.opponent):
        army.units, army.leaders = [*map(twin, original.units)], [*map(twin, original.leaders)]
        army.mask, army.leader_tiles = original.mask, original.leader_tiles
        army.watched, army.bystanders = original.watched, [*map(twin, original.bystanders)]
        army.auras, army.inspired = original.auras, original.inspired
        for unit in army.units:
            new.grid[unit.tile] = unit

    new.acid, new.awaited = old.acid, old.awaited
    new.puddles = {tile: (end, acid, twin(by)) for tile, (end, acid, by) in old.puddles.items()}
    new.steps = {tick: [*map(twin, due)] for tick, due in old.steps.items()}
    new.attacks = {tick: [*map(twin, due)] for tick, due in old.attacks.items()}
    new.landings = {
        tick: [Blow(twin(b.attacker), b.start, b.tile, b.damage, b.special) for b in due]
        for tick, due in old.landings.items()
    }
    new.endings = {
        tick: [(twin(unit), name, amount) for unit, name, amount in due]
        for tick, due in old.endings.items()
    }
    new.recharges = {tick: [(twin(u), p) for u, p in due] for tick, due in old.recharges.items()}
    new.held = {twin(unit): watched for unit, watched in old.held.items()}
    new.charged = [(twin(unit), power, tended) for unit, power, tended in old.charged]
    new.idle, new.wary = [*map(twin, old.idle)], [*map(twin, old.wary)]
    new.flankers, new.bombs = [*map(twin, old.flankers)], [*map(twin, old.bombs)]

    new.has_effects, new.has_auras = old.has_effects, old.has_auras
    new.auras_have_conditions = old.auras_have_conditions
    new.aura_owners, new.covered = [*map(twin, old.aura_owners)], old.covered
    new.doses = {
        tick: [dose._replace(unit=twin(dose.unit), source=twin(dose.source)) for dose in due]
        for tick, due in old.doses.items()
    }
    new.newcomers = [*map(twin, old.newcomers)]
    new.pulses = {tick: [(twin(u), n) for u, n in due] for tick, due in old.pulses.items()}
    return new
