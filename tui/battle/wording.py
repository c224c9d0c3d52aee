"""Units, events and results in words. The command line uses this too, so no Textual here."""

from core.battle.analysis.odds import interval
from core.battle.engine import events
from core.battle.engine.battle import Outcome
from core.battle.model import named_abilities as abilities
from core.battle.model.catalogue import Units
from core.battle.model.effect import Effect
from core.battle.model.unit_type import Attack, UnitType
from core.text import counted, indefinite
from tui.battle.effect_wording import boost_words, effect_sentence, seconds

TARGETS = {
    "lowest_health": "the weakest enemy",
    "ranged_first": "ranged units first",
    "random": "a random enemy",
    "nearest": "the nearest enemy",
    "farthest": "the farthest enemy",
    "first_in_lane": "down its lane",
}
DRAWS = {
    "all fell": "Nobody is left standing.",
    "stalemate": "Neither army can get at the other.",
    "time": "Time is up.",
}


def share(count: float, runs: int) -> str:
    """'62% (55-68)': with its confidence interval."""
    low, high = interval(count, runs)
    return f"{count / runs:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def tile_name(spot: events.Spot) -> str:
    """By the numbers that the board shows beside and below its lanes."""
    return f"lane {spot[1]}, tile {spot[0]}"


def headline(unit: UnitType) -> str:
    return f"{unit.stats.health} HP · speed {unit.stats.pace[0]:.3g} · {unit.price} gold"


def explain(unit: UnitType, units: Units) -> str:
    parts = [_attack(unit.attack) if unit.attack else "No attack"]
    parts += (ability_sentence(ability, units) for ability in unit.abilities)
    if lane := unit.behavior.stop_on_enemy_in_lane:
        parts.append(f"Halts {counted(lane, 'tile')} from a foe")
    if slow := unit.behavior.slow_down:
        parts.append(f"Speed {slow.pace[0]:.3g} near enemies")
    if unit.behavior.change_lane:
        parts.append("Changes lanes to meet the enemy")
    if not unit.stats.pace[0]:
        parts.append("Never moves")
    return ". ".join(parts)


def _attack(attack: Attack) -> str:
    amounts = [
        f"{rule.damage}"
        if rule.condition.lower() == "default"
        else f"{rule.damage} if {rule.condition.replace('_', ' ')}"
        for rule in attack.rules
    ]
    damage = ", else ".join(amounts + [str(attack.damage)] * bool(attack.damage))
    verb = "Hits" if attack.type == "melee" else "Shoots" if damage else "Throws at"
    words = [verb]
    if attack.picks != "lowest_health" or attack.reach > 1:
        words.append(TARGETS[attack.picks])
    if (attack.min_range_manhattan or 1) > 1:
        words.append(f"{attack.min_range_manhattan} to {attack.reach} away")
    elif attack.reach > 1:
        words.append(f"within {attack.reach}")
    words.append(f"every {seconds(attack.frequency_ticks)}")
    return " ".join(words) + (f" for {damage}" if damage else "")


def ability_sentence(ability: abilities.AnyAbility, units: Units) -> str:
    match ability:
        case Effect():
            return effect_sentence(ability, units)
        case abilities.Heal():
            fading = f", {ability.decay} less each time" if ability.decay else ""
            return f"Heals an ally within {ability.range_manhattan} by {ability.amount}{fading}"
        case abilities.Summon():
            name, every = units.by_id[ability.unit].name, seconds(ability.frequency_ticks)
            return f"Summons {indefinite(name)} every {every}, up to {ability.most}"
        case abilities.Teleport():
            return "Starts behind the first enemy in its lane"
        case abilities.Block():
            return f"Blocks {counted(ability.projectiles, 'shot')}"
        case abilities.Guard():
            return f"Takes {ability.damage_percent}% from adjacent enemies"
        case abilities.Puddle():
            every, lasts = seconds(ability.frequency_ticks), seconds(ability.duration_ticks)
            return f"Acid burns all for {ability.damage} every {every}, for {lasts}"
        case abilities.Slow():
            return f"Slows to {ability.speed_percent}% for {seconds(ability.duration_ticks)}"
        case abilities.Pierce():
            return f"Pierces: the next takes {ability.damage_percent}%"
        case abilities.Stun():
            lasts = seconds(ability.duration_ticks)
            return f"One attack in {ability.every} stuns for {lasts} instead"
        case abilities.Bloodlust():
            return f"Attacks {ability.percent_per_kill}% faster for each kill"
        case abilities.Explode():
            reach = ability.range_manhattan
            return f"Explodes on death: {ability.damage} to friend and foe within {reach}"
        case abilities.Aura():
            return f"Allies within {ability.range_manhattan} gain {ability.speed_bonus:g} speed"
    # An ability written in Python is described by its docstring, until it has a sentence here.
    return (type(ability).__doc__ or ability.type).strip().splitlines()[0].rstrip(".")


def letters(unit: UnitType) -> str:
    """Two ASCII characters that stand for a unit."""
    return unit.letters or unit.id[:2].title().encode("ascii", "replace").decode().ljust(2)[:2]


def told(event: events.Event, units: Units) -> str:
    names = {role: f"{w.side}'s {units.by_id[w.unit].name}" for role, w in actors(event).items()}
    return sentence(event).format(**names)


def sentence(event: events.Event) -> str:
    """An event, with {who}, {target} and so on left for the caller to fill in."""
    roles = actors(event)
    words = _sentence(event)
    if "{who}" in words and roles.get("target") == roles["who"]:
        return words.replace("{target}", "itself")
    return words


def _sentence(event: events.Event) -> str:
    match event:
        case events.Step(at=(col, row)):
            return f"{{who}} steps to {col},{row}"
        case events.Teleport(at=(col, row)):
            return f"{{who}} jumps to {col},{row}"
        case events.Launch(at=(col, row)):
            return f"{{who}} shoots at {col},{row}"
        case events.Hit(cause="poison", damage=damage):
            return f"Poison takes {damage} from {{target}}"
        case events.Hit(cause=cause, damage=damage):
            verbs = {"pierce": "pierces", "acid": "burns", "blast": "blasts", "effect": "harms"}
            return f"{{who}} {verbs.get(cause, 'hits')} {{target}} for {damage}"
        case events.Heal(amount=amount):
            return f"{{who}} heals {{target}} by {amount}"
        case events.Shield(amount=amount):
            return f"{{who}} shields {{target}} by {amount}"
        case events.Absorb(amount=amount):
            return f"The shield of {{target}} takes {amount}"
        case events.Boost(stat=stat, amount=amount):
            return f"{{who}} gives {{target}} {boost_words(stat, amount)}"
        case events.Revive(health=health):
            return f"{{who}} rises again with {health} HP"
        case events.Pull(at=(col, row)):
            return f"{{who}} pulls {{target}} to {col},{row}"
        case events.Push(at=(col, row)):
            return f"{{who}} pushes {{target}} back to {col},{row}"
        case events.Overtime():
            return "Overtime: everyone hunts"
        case events.End(winner=winner):
            return "A draw" if winner == "draw" else f"The {winner} wins"
    return {
        events.Miss: "{who} misses",
        events.Block: "{who} blocks {shooter}",
        events.Stun: "{who} stuns {target}",
        events.Frost: "{who} frosts {target}",
        events.Poison: "{who} poisons {target}",
        events.Puddle: "{who} spills acid",
        events.Blast: "{who} explodes",
        events.Summon: "{who} summons {target}",
        events.Death: "{who} falls",
    }[type(event)]


def actors(event: events.Event) -> dict[str, events.Who]:
    roles = ("who", "target", "shooter")
    return {role: getattr(event, role) for role in roles if hasattr(event, role)}


def verdict(outcome: Outcome, tick: int, standing: int) -> str:
    if outcome.winner == "draw":
        return f"A draw at tick {tick}. {DRAWS[outcome.reason]}"
    return f"The {outcome.winner} wins at tick {tick}, with {counted(standing, 'unit')} left."
