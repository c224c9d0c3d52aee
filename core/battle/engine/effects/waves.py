"""When effects fire. They run in waves: all choose on the same board, and then all act."""

from collections import defaultdict

from core.battle.engine.effects import actions
from core.battle.engine.effects.actions import Firing
from core.battle.engine.effects.auras import update_auras
from core.battle.engine.effects.targets import holds, targets
from core.battle.engine.field import Cue, Field
from core.battle.engine.fighter import GONE, Unit
from core.battle.engine.speed import update_speeds
from core.battle.model.effect import Action, Effect

# The order in which a wave acts. Pushes and pulls, revivals and summons follow.
_ORDER: tuple[Action, ...] = "shield", "boost", "damage", "heal", "stun", "slow", "poison"

Due = tuple[Cue, int, Effect]  # with the effect's number


def run_wave(field: Field) -> None:
    """Fire the effects that have been cued."""
    cues, field.cues = field.cues, []
    # Tie order decides which victims or attackers get the last uses of an effect.
    if len(cues) > 1:
        cues.sort(key=lambda cue: cue.owner.army.tie_ranks[(cue.other or cue.owner).tile])
    due: list[Due] = []
    for cue in cues:
        if cue.owner.step_due != GONE or cue.trigger == "death":
            effects = cue.owner.kind.effects[cue.trigger]
            field.spend(len(effects))
            for number, effect in effects:
                due.append((cue, number, effect))
    _fire(field, due)


def cue_deaths(field: Field, fallen: list[Unit]) -> None:
    """Call when these have left the board."""
    for unit in fallen:
        if "death" in unit.kind.effects:
            field.cues.append(Cue("death", unit))
        for killer in dict.fromkeys(field.harmed.pop(unit, ())):
            field.cues.append(Cue("kill", killer, unit))
        for ally in unit.army.units:
            if "ally_death" in ally.kind.effects:
                field.cues.append(Cue("ally_death", ally, unit))


def run_support_wave(field: Field) -> None:
    """`start` for those who have just come, and `every`."""
    now = field.tick
    due: list[Due] = []
    newcomers, field.newcomers = field.newcomers, []
    for unit in newcomers:
        if unit.hp:
            effects = unit.kind.effects
            due += ((Cue("start", unit), *numbered) for numbered in effects.get("start", ()))
            for index, (_, effect) in enumerate(effects.get("every", ())):
                _plan_pulse(field, unit, index, effect, unit.arrived)
    for unit, index in field.pulses.pop(now, ()):
        number, effect = unit.kind.effects["every"][index]
        if unit.hp and actions.uses_left(unit, number, effect):
            field.work += 1
            _plan_pulse(field, unit, index, effect, now)
            if unit.stunned_until <= now:
                due.append((Cue("every", unit), number, effect))
    if due:
        _fire(field, due)
        if field.charged:  # The powers have had their turn, and may now have a use.
            field.wake(now + 1)


def _plan_pulse(field: Field, unit: Unit, index: int, effect: Effect, since: int) -> None:
    tick = since + (effect.frequency_ticks or 1)
    if tick not in field.pulses:
        field.wake(tick)
    field.pulses.setdefault(tick, []).append((unit, index))


def _fire(field: Field, due: list[Due]) -> None:
    firings: dict[Action, list[Firing]] = defaultdict(list)
    for cue, number, effect in due:
        field.spend(3)
        if not actions.uses_left(cue.owner, number, effect):
            continue
        if effect.condition and effect.tests_speed:
            _catch_up(field)
        if not effect.target:
            if holds(field, effect, cue.owner, cue.owner):
                firings[effect.do].append(Firing(cue.owner, number, effect, []))
        elif found := targets(field, effect, cue):
            cue.owner.count_use(number)
            firings[effect.do].append(Firing(cue.owner, number, effect, found))
    for action in filter(firings.__contains__, _ORDER):
        for owner, _, effect, found in firings[action]:
            field.spend(3 * len(found))
            for target in found:
                actions.act(field, owner, effect, target)
    if "push" in firings or "pull" in firings:
        actions.push(field, firings["push"] + firings["pull"])
    if "revive" in firings:
        actions.revive(field, firings["revive"])
    if "summon" in firings:
        actions.summon(field, firings["summon"])


def _catch_up(field: Field) -> None:
    """Speeds are otherwise brought up to date only as the tick ends."""
    field.spend(1 + len(field.wary) // 4)
    update_speeds(field, field.changed)
    if field.has_auras:
        update_auras(field, field.changed, field.tick + 1)
