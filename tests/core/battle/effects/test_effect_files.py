"""A bad effect is refused with its unit, field and cause; a good one has a sentence."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.battle.model.catalogue import INVENTED_FILE, load_units
from core.battle.model.effect import FIELDS, Effect
from core.chance import Chance
from tests.core.battle.effects.inventions import random_effect
from tests.core.battle.lanes import UNITS
from tui.battle.wording import ability_sentence

ENEMIES = {"side": "enemy"}
ZAP = {"type": "effect", "on": "hit", "target": "victim", "do": "damage", "amount": 3}
AURA = ZAP | {"on": "aura", "target": {"side": "ally"}, "do": "boost", "stat": "speed"}
CALL = {"type": "effect", "on": "death", "do": "summon", "unit": "witch"}
RISE = {"type": "effect", "on": "death", "do": "revive", "amount": 3}
BAD = [
    (ZAP | {"on": "hitt"}, ".on: unknown name 'hitt'; did you mean 'hit'"),
    (ZAP | {"do": "explode"}, ".do: unknown name 'explode'"),
    (ZAP | {"amount": None}, "amount: missing"),
    (ZAP | {"amount": -1}, "amount: should be 0 or more"),
    (ZAP | {"amount": True}, ".amount: should be a number"),
    (ZAP | {"target": None}, "target: missing"),
    (ZAP | {"target": "attacker"}, "target: 'hit' has no attacker"),
    (ZAP | {"target": "victm"}, ".target: unknown name 'victm'; did you mean 'victim'"),
    (ZAP | {"target": {"within": 2}}, ".target.side: missing"),
    (ZAP | {"target": ENEMIES | {"witin": 2}}, "did you mean 'within'"),
    (ZAP | {"on": "start"}, "target: 'start' has no victim"),
    (ZAP | {"on": "kill"}, "target: the victim of 'kill' is gone"),
    (ZAP | {"on": "hurt", "target": ENEMIES | {"of": "victim"}}, "target.of: 'hurt' has no victim"),
    (ZAP | {"on": "every", "target": "self"}, "frequency_ticks: missing"),
    (ZAP | {"frequency_ticks": 5}, "frequency_ticks: only 'every'"),
    (ZAP | {"duration_ticks": 5}, "duration_ticks: 'damage' takes none"),
    (ZAP | {"limit": 0}, ".limit: should be greater"),
    (ZAP | {"do": "boost", "stat": "health", "amount": -1}, "amount: should be 0 or more"),
    (ZAP | {"do": "boost", "stat": "health", "duration_ticks": 9}, "duration_ticks: a boost to"),
    (AURA | {"do": "heal", "stat": None}, "do: an aura can only 'boost'"),
    (AURA | {"stat": "health"}, "stat: an aura cannot"),
    (AURA | {"target": "self"}, "target: an aura needs a search"),
    (AURA | {"target": ENEMIES | {"pick": "nearest"}}, "target: an aura needs a search"),
    (AURA | {"limit": 1}, "limit: an aura holds"),
    (CALL | {"target": "self"}, "target: 'summon' takes none"),
    (CALL | {"if": "distance > 1"}, "if: 'summon' has no target, so it cannot test 'distance'"),
    (ZAP | {"if": "own_helth_percent < 5"}, ".if: unknown quantity 'own_helth_percent'; did you"),
    (ZAP | {"if": "target_id == wich"}, "if: unknown unit 'wich'"),
    (ZAP | {"target": ENEMIES | {"units": ["wich"]}}, "target.units: unknown unit 'wich'"),
    (ZAP | {"do": "poison", "duration_ticks": 9}, "frequency_ticks: missing; 'poison' needs it"),
    (ZAP | {"do": "revive", "target": None}, "on: only 'death' can 'revive'"),
    (AURA | {"if": "target_speed > 9"}, "if: an aura cannot test a speed"),
    (CALL, "summon: it would summon its own kind"),
    (CALL | {"unit": "wich"}, "summon: unknown unit 'wich'; did you mean 'witch'"),
]


def witch(*abilities, **fields):
    stats = {"health": 5, "speed": 10}
    return {
        "id": "witch",
        "name": "W",
        "emoji": "🔮",
        "stats": stats,
        "abilities": abilities,
    } | fields


@pytest.fixture
def refusal(triptych, write):
    def refusal(*units):
        result = triptych("battle", "run", "duel", "--units", write({"units": units}))
        assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
        assert "witch" in result.err
        return result.err

    return refusal


@pytest.mark.parametrize(("effect", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_bad_effect_is_named(refusal, effect, cause):
    assert cause in refusal(witch(effect))


def test_the_other_new_fields_are_checked_too(refusal):
    melee = {"type": "melee", "frequency_ticks": 9, "damage": 1}
    rules = [{"condition": "target_id == wich", "damage": 2}]
    assert "limit of 50" in refusal(witch(*[ZAP] * 51))
    assert "beyond its range of 1" in refusal(witch(attack=melee | {"min_range_manhattan": 2}))
    assert "did you mean 'witch'" in refusal(witch(attack=melee | {"rules": rules}))
    assert "its own kind" in refusal(witch(CALL | {"unit": "imp"}), witch(CALL, id="imp"))


@pytest.mark.parametrize(
    "emoji", ["ab", "🔮🔮", "🔮 x", "?", "\ufffd", "🔮".encode().decode("cp1252")]
)
def test_an_emoji_is_one_glyph(refusal, emoji):
    assert ".emoji: " in refusal(witch(emoji=emoji))


@pytest.mark.parametrize("emoji", ["@", "♞", "龍", "🛡️", "🧙🏽‍♀️", "🇳🇴", "1️⃣", "e\u0301"])
def test_one_glyph_may_be_many_characters(triptych, write, emoji):
    file = write({"units": [*UNITS.to_json()["units"], witch(emoji=emoji)]})
    assert triptych("battle", "run", "duel", "--units", file).status == 0


@pytest.mark.parametrize(
    ("effect", "sentence"),
    [
        (ZAP | {"on": " Hit ", "target": "VICTIM"}, "On a hit, deals 3 to the victim"),
        (
            ZAP | {"target": ENEMIES | {"of": "victim", "within": 1}, "limit": 2},
            "On a hit, deals 3 to all enemies within 1 of the victim (twice)",
        ),
        (RISE, "On death, rises again with 3 HP (once)"),
        (
            ZAP | {"do": "poison", "frequency_ticks": 500, "duration_ticks": 2000},
            "On a hit, poisons the victim: 3 every 0.5 s for 2 s",
        ),
        (
            ZAP | {"do": "pull", "IF": "own_health_percent<50 or target_id != archer"},
            "On a hit, pulls the victim forward 3 tiles, if its health is below 50% or the target "
            "is not an Archer",
        ),
        (
            ZAP | {"target": ENEMIES | {"lane": True, "units": ["skeleton", "ranged"]}},
            "On a hit, deals 3 to all Skeleton or ranged enemies in its lane",
        ),
        (AURA, "While it stands, gives +3 speed to all allies"),
        (CALL | {"unit": "archer"}, "On death, summons an Archer"),
        (
            ZAP
            | {"on": "every", "frequency_ticks": 1500, "do": "heal"}
            | {"target": {"side": "ally", "pick": "lowest_health"}},
            "Every 1.5 s, heals the weakest wounded ally by 3",
        ),
    ],
)
def test_an_effects_sentence(effect, sentence):
    assert ability_sentence(Effect(**effect), UNITS) == sentence


@given(st.integers(0, 2**32))
def test_every_effect_has_a_whole_sentence(seed):
    effect = Effect(**random_effect(Chance(seed)))
    sentence = ability_sentence(effect, UNITS)
    assert "None" not in sentence
    assert "  " not in sentence
    assert effect.do in ("stun", "slow", "summon") or str(effect.amount) in sentence


def test_the_invented_units_show_every_action_and_all_take_the_field(triptych):
    units, fight = load_units(packs=[INVENTED_FILE]), INVENTED_FILE.with_name("menagerie.json")
    effects = [each for unit in units.units for each in unit.abilities if each.type == "effect"]
    assert {effect.do for effect in effects} == set(FIELDS)
    log = triptych("battle", "run", fight, "--pack", INVENTED_FILE, "--events", "--seed", 1).out
    assert all(unit.name in log for unit in units.units if unit.id not in UNITS.by_id)
    assert "player's Vampire heals itself by 2" in log
