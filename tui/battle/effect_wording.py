"""An effect as one sentence, made from its data: when, what, and to whom."""

from core.battle.model.catalogue import Units
from core.battle.model.effect import Effect, Search, Stat
from core.text import counted

_WHEN = {
    "start": "At the start",
    "hit": "On a hit",
    "hurt": "When hurt",
    "kill": "On a kill",
    "death": "On death",
    "ally_death": "When an ally falls",
    "aura": "While it stands",
}
_NAMED = {"self": "itself", "victim": "the victim", "attacker": "the attacker"}
_SIDES = {"ally": ("ally", "allies"), "enemy": ("enemy", "enemies"), "any": ("unit", "units")}
_PICKS = {
    "random": "a random",
    "nearest": "the nearest",
    "farthest": "the farthest",
    "lowest_health": "the weakest",
}


def seconds(ticks: int) -> str:
    return f"{round(ticks / 1000, 2 if ticks >= 10 else 3):g} s"


def a_unit(name: str) -> str:
    return f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"


def boost_words(stat: Stat, amount: int) -> str:
    return f"{amount:+}% attack rate" if stat == "attack_rate" else f"{amount:+} {stat}"


def effect_sentence(effect: Effect, units: Units) -> str:
    """Such as 'On a hit, deals 3 to all enemies within 1 of the victim'."""
    when = _WHEN.get(effect.on) or f"Every {seconds(effect.frequency_ticks or 0)}"
    lasts = f" for {seconds(effect.duration_ticks)}" if effect.duration_ticks else ""
    limit = {None: "", 1: " (once)", 2: " (twice)"}.get(effect.limit, f" ({effect.limit} times)")
    return f"{when}, {_deed(effect, units)}{lasts}{limit}"


def _deed(effect: Effect, units: Units) -> str:
    whom, amount = _whom(effect), effect.amount or 0
    match effect.do:
        case "damage":
            return f"deals {amount} to {whom}"
        case "heal":
            return f"heals {whom} by {amount}"
        case "shield":
            return f"shields {whom} by {amount}"
        case "stun":
            return f"stuns {whom}"
        case "slow":
            return f"slows {whom} to {effect.speed_percent}%"
        case "boost":
            gain = boost_words(effect.stat or "damage", amount)
            return f"gains {gain}" if effect.target == "self" else f"gives {gain} to {whom}"
        case "push":
            return f"pushes {whom} back {counted(amount, 'tile')}"
        case "summon":
            name = units.by_id[str(effect.unit)].name
            return f"summons {amount} × {name}" if amount > 1 else f"summons {a_unit(name)}"


def _whom(effect: Effect) -> str:
    search = effect.target
    if not isinstance(search, Search):
        return _NAMED.get(search or "", "")
    one, many = _SIDES[search.side]
    wounded = "wounded " * (effect.do == "heal")
    found = f"{_PICKS[search.pick]} {wounded}{one}" if search.pick in _PICKS else ""
    found = found or f"all {wounded}{many}"
    centre = "the fallen" if effect.on == "ally_death" else "the victim"
    if search.within:
        return f"{found} within {search.within}" + f" of {centre}" * (search.of == "victim")
    return f"{found} around {centre}" if search.of == "victim" else found
