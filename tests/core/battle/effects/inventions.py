"""Random effects, and close-quarters battles of units that carry them."""

from core.battle.model.effect import FIELDS, VICTIM_TILE
from core.battle.model.scenario import place
from core.battle.model.upgrade import Upgrade
from core.chance import Chance
from tests.core.battle.effects.plain_effects import CONDITIONS
from tests.core.battle.lanes import UNITS, Anywhere

TRIGGERS = "start", "every", "every", "hit", "hit", "hurt", "kill", "death", "ally_death", "aura"
BOOSTS = {"damage": (-4, 4), "speed": (-25, 8), "attack_rate": (-99, 150), "health": (0, 5)}
GROUPS = ["melee"], ["ranged", "bard"], ["summoned", "athlete"]
OWN = ["own_health_percent < 80", "own_health_percent == 100"]


def random_effect(chance):
    on = chance.pick(TRIGGERS)
    do = "boost" if on == "aura" else chance.pick([each for each in FIELDS if each != "revive"])
    do = "revive" if on == "death" and chance.below(2) else do
    search = {"side": chance.pick(["ally", "enemy", "any"]), "within": chance.pick([1, 2, 4, None])}
    stat = chance.pick(list(BOOSTS)[: 3 if on == "aura" else 4])
    amount = chance.between(*BOOSTS[stat]) if do == "boost" else chance.between(1, 4)
    search |= chance.pick([{}, {}, {}, {"lane": True}, {"units": chance.pick(GROUPS)}])
    conditions = (
        OWN if do in ("summon", "revive") else list(CONDITIONS)[: -1 if on == "aura" else None]
    )
    effect = {"type": "effect", "on": on, "do": do}
    effect |= {} if chance.below(3) else {"if": chance.pick(conditions)}
    if on == "aura":
        return effect | {"target": search, "stat": stat, "amount": amount}
    search["pick"] = chance.pick(
        ["all", "all", "nearest", "farthest", "lowest_health"] * 2 + ["random"]
    )
    search["of"] = chance.pick(["self", "victim"]) if on in VICTIM_TILE else "self"
    values = {
        "target": chance.pick(
            [search, {"hit": "victim", "hurt": "attacker"}.get(on, search), "self"]
        ),
        "amount": amount,
        "stat": stat,
        "duration_ticks": chance.pick([1, 100, 250, 900]),
        "speed_percent": chance.pick([10, 50, 75]),
        "unit": "skeleton",
    }
    needed, optional = FIELDS[do]
    timed_or_many = optional if chance.below(2) and not (do == "boost" and stat == "health") else ()
    effect |= {n: values[n] for n in needed + timed_or_many}
    if on == "every" or do == "poison":
        effect["frequency_ticks"] = chance.pick([100, 250, 333, 1000])
    # Without a limit, a quick boost to speed would outrun the plain engine's short cut.
    return effect | {"limit": chance.pick([1, 2, 3] + [None] * 3 * (effect.get("stat") != "speed"))}


def invented_battle(seed, most=3, overtime=False):
    chance = Chance(seed)
    rows = chance.between(1, 3)
    spots = [(col, row) for col in range(10, 20) for row in range(1, rows + 1)]
    chance.shuffle(spots)

    def recruit():
        upgrade = Upgrade(
            abilities=[random_effect(chance) for _ in range(chance.below(4))],
            summon_abilities=[random_effect(chance) for _ in range(chance.below(2))],
            change_lane=not chance.below(3),
        )
        return place(chance.pick([*UNITS.placeable, "post"]), *spots.pop(), upgrade)

    player, opponent = ([recruit() for _ in range(chance.between(1, most))] for _ in range(2))
    return Anywhere(rows=rows, overtime=overtime, player=player, opponent=opponent)
