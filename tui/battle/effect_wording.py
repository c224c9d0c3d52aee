"""An effect as one sentence, made from its data: when, what, and to whom."""

from core.battle.model.catalogue import Units
from core.battle.model.conditions import Test, tests_in
from core.battle.model.effect import GROUPS, Effect, Search, Stat
from core.text import counted, indefinite, joined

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
_SIGNS = {"<": "below ", "<=": "at most ", ">": "above ", ">=": "at least ", "==": "", "!=": "not "}


def seconds(ticks: int) -> str:
    return f"{round(ticks / 1000, 2 if ticks >= 10 else 3):g} s"


def boost_words(stat: Stat, amount: int) -> str:
    return f"{amount:+}% attack rate" if stat == "attack_rate" else f"{amount:+} {stat}"


def effect_sentence(effect: Effect, units: Units) -> str:
    """Such as 'On a hit, deals 3 to all enemies within 1 of the victim'."""
    when = _WHEN.get(effect.on) or f"Every {seconds(effect.frequency_ticks or 0)}"
    lasts = f" for {seconds(effect.duration_ticks)}" if effect.duration_ticks else ""
    limit = {None: "", 1: " (once)", 2: " (twice)"}.get(effect.limit, f" ({effect.limit} times)")
    if effect.do == "revive" and not effect.limit:
        limit = " (once)"
    condition = f", if {_condition(effect.condition, units)}" if effect.condition else ""
    return f"{when}, {_deed(effect, units)}{lasts}{condition}{limit}"


def _condition(text: str, units: Units) -> str:
    """Such as 'its health is below 50% and the target is ranged'."""
    return " or ".join(" and ".join(_test(t, units) for t in choice) for choice in tests_in(text))


def _test(test: Test, units: Units) -> str:
    if test.fact == "target_id":
        one = indefinite(units.by_id[test.value].name)
        return f"the target is {'not ' * (test.sign == '!=')}{one}"
    if not test.sign:
        return "the target is ranged" if test.fact == "target_is_ranged" else "it can"
    fact = test.fact.removesuffix("_percent").replace("_", " ")
    fact = (
        fact.replace("own ", "its ").replace("target ", "the target's ").replace("dist", "the dist")
    )
    return f"{fact} is {_SIGNS[test.sign]}{test.value}{'%' * test.fact.endswith('_percent')}"


def _deed(effect: Effect, units: Units) -> str:
    whom, amount = _whom(effect, units), effect.amount or 0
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
        case "pull":
            return f"pulls {whom} forward {counted(amount, 'tile')}"
        case "poison":
            return f"poisons {whom}: {amount} every {seconds(effect.frequency_ticks or 0)}"
        case "revive":
            return f"rises again with {amount} HP"
        case "summon":
            name = units.by_id[str(effect.unit)].name
            return f"summons {amount} × {name}" if amount > 1 else f"summons {indefinite(name)}"


def _whom(effect: Effect, units: Units) -> str:
    search = effect.target
    if not isinstance(search, Search):
        return _NAMED.get(search or "", "")
    one, many = _SIDES[search.side]
    kinds = [name if name in GROUPS else units.by_id[name].name for name in search.units or ()]
    which = "wounded " * (effect.do == "heal") + (f"{joined(kinds, 'or')} " if kinds else "")
    found = f"{_PICKS[search.pick]} {which}{one}" if search.pick in _PICKS else f"all {which}{many}"
    centre = "the fallen" if effect.on == "ally_death" else "the victim"
    if search.within:
        found += f" within {search.within}" + f" of {centre}" * (search.of == "victim")
    elif search.of == "victim" and not search.lane:
        found += f" around {centre}"
    lane = (
        "its lane" if search.of == "self" else "that lane" if search.within else f"{centre}'s lane"
    )
    return f"{found} in {lane}" if search.lane else found
