"""JSON Schemas for editors: Pydantic's, with the rules that validators hold added by hand.

A schema cannot compare two values. So it does not know which ids exist or repeat, whether a
summon leads back to its own kind, whether a minimum range is within the range, whether a row is
within `rows`, or whether two units share a tile.
"""

from collections.abc import Iterable
from typing import Any, get_args

from pydantic import BaseModel

from core.battle.model import effect
from core.battle.model.board import MOST_ROWS, Side
from core.battle.model.catalogue import Units
from core.battle.model.conditions import FACTS
from core.battle.model.scenario import Scenario
from core.battle.numbers import LEAST_SPEED
from core.play.packs import HEADING

Schema = dict[str, Any]

_REMARKS: Schema = {"comment": {}, "_comment": {}, "$comment": {}}
_COMPARED = r" *(<=|>=|==|!=|<|>) *-?[0-9]{1,9}(\.[0-9]{1,9})?"


def units_schema() -> Schema:
    schema = _schema_of(Units)
    parts = schema["$defs"]
    stats = parts["Stats"]
    stats["anyOf"] = [_has("speed"), _has("movement_ticks")]
    stats["properties"]["speed"]["not"] = {
        "type": "number",
        "exclusiveMinimum": 0,
        "exclusiveMaximum": LEAST_SPEED,
    }
    parts["SlowDown"]["anyOf"] = [_has("new_speed"), _has("new_movement_ticks")]
    parts["Attack"]["anyOf"] = [_has("damage"), _where("rules", {"minItems": 1})]
    parts["Attack"] |= _if(_is("type", "ranged"), _has("range_manhattan"))

    unit = parts["UnitType"]["properties"]
    unit["name"] |= {"minLength": 1, "maxLength": 40}
    unit["letters"]["pattern"] = "^[!-~]{2}$"
    unit["abilities"]["allOf"] = [
        {
            "contains": _is("type", name),
            "minContains": 0,
            "maxContains": effect.MOST_EFFECTS if name == "effect" else 1,
        }
        for name in unit["abilities"]["items"]["discriminator"]["mapping"]
    ]
    schema["properties"] |= {name: {"type": "string"} for name in HEADING}  # It may be a pack.
    schema["properties"]["units"]["contains"] = {"not": _is("placeable", False)}
    return schema


def scenario_schema() -> Schema:
    schema = _schema_of(Scenario)
    schema["$defs"]["Placement"]["properties"]["row"] |= {"minimum": 1, "maximum": MOST_ROWS}
    for side in Side:
        zone = {"minimum": side.zone[0], "maximum": side.zone[-1]}
        schema["properties"][side.value]["items"]["properties"] = {"col": zone}
    return schema


def _schema_of(form: type[BaseModel]) -> Schema:
    schema = form.model_json_schema()
    for part in schema, *schema["$defs"].values():
        part["properties"] |= _REMARKS
    schema["properties"]["$schema"] = {"type": "string"}
    if rule := schema["$defs"].get("DamageRule"):
        rule["properties"]["condition"] |= _condition(FACTS)
    schema["$defs"]["Effect"]["properties"]["if"] |= _condition(FACTS)
    schema["$defs"]["Effect"]["allOf"] = _effect_rules()
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}


def _effect_rules() -> list[Schema]:
    rules = []
    for action in get_args(effect.Action):
        needed, optional = effect.FIELDS[action]
        unused = [name for name in effect.ACTION_FIELDS if name not in needed + optional]
        rules.append(_if(_is("do", action), *map(_has, needed), _lacks(*unused)))
    for action, least in effect.LEAST_AMOUNT.items():
        rules.append(_if(_is("do", action), {"properties": {"amount": {"minimum": least}}}))
    for role, trigger in effect.NAMED_BY.items():
        rules.append(_if(_is("target", role), _is("on", trigger)))
    search_for_all = {"type": "object", "properties": {"pick": {"const": "all"}}}
    around_victim = {"type": "object", **_is("of", "victim")}
    repeats = {"anyOf": [_is("on", "every"), _is("do", "poison")]}
    own = [fact for fact in FACTS if fact.startswith("own_")]
    return [
        *rules,
        _if(repeats, _has("frequency_ticks")),
        _if(_has("frequency_ticks"), repeats),
        _if(_is("do", "revive"), _is("on", "death")),
        _if(_lacks("target"), {"properties": {"if": _condition(own, of_target=False)}}),
        _if(_where("target", around_victim), _is("on", *effect.VICTIM_TILE)),
        _if(_is("stat", "health"), _where("amount", {"minimum": 0}), _lacks("duration_ticks")),
        _if(
            _is("on", "aura"),
            _is("do", "boost"),
            {"not": _is("stat", "health")},
            _where("target", search_for_all),
            _lacks("limit", "duration_ticks"),
            {"properties": {"if": _condition(fact for fact in FACTS if "speed" not in fact)}},
        ),
    ]


def _condition(facts: Iterable[str], of_target: bool = True) -> Schema:
    identity = "|target_is_ranged|target_id *(==|!=)[^<>=!]+" * of_target
    test = f"(({'|'.join(facts)}){_COMPARED}{identity})"
    return {"pattern": f"^ *(default|{test}( +(and|or) +{test})*) *$"}


def _where(name: str, rule: Schema) -> Schema:
    return {"required": [name], "properties": {name: rule}}


def _is(name: str, *values: object) -> Schema:
    return _where(name, {"enum": list(values)})


def _has(name: str) -> Schema:
    return _where(name, {"not": {"type": "null"}})


def _lacks(*names: str) -> Schema:
    return {"properties": {name: {"type": "null"} for name in names}}


def _if(condition: Schema, *rules: Schema) -> Schema:
    return {"if": condition, "then": rules[0] if len(rules) == 1 else {"allOf": list(rules)}}
