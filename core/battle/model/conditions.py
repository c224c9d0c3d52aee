"""Conditions such as `target_speed > 20 and distance <= 1`. They are parsed, never run as code."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, NamedTuple

from pydantic import AfterValidator

from core.battle.model.board import span
from core.errors import BadInput, unknown
from core.store.forms import Label
from core.text import as_name, quoted

if TYPE_CHECKING:
    from core.battle.engine.fighter import Unit

Condition = Callable[["Unit", "Unit"], bool]

FACTS: dict[str, Callable[["Unit", "Unit"], float]] = {
    "target_speed": lambda attacker, target: target.speed,
    "target_health": lambda attacker, target: target.hp,
    "target_max_health": lambda attacker, target: target.max_hp,
    "target_health_percent": lambda attacker, target: 100 * target.hp / target.max_hp,
    "own_speed": lambda attacker, target: attacker.speed,
    "own_health": lambda attacker, target: attacker.hp,
    "own_health_percent": lambda attacker, target: 100 * attacker.hp / attacker.max_hp,
    "distance": lambda attacker, target: span(attacker.tile, target.tile),
}
_SIGNS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_COMPARISON = re.compile(r"([a-z_]+) ?(<=|>=|==|!=|<|>) ?(-?[0-9]{1,9}(?:\.[0-9]{1,9})?)")
_IDENTITY = re.compile(r"""target_id ?(==|!=) ?['"]?([^'"<>=!]+)['"]?""")


class Test(NamedTuple):
    """One comparison. `default` and `target_is_ranged` have no sign or value."""

    fact: str
    sign: str = ""
    value: str = ""


def tests_in(text: str) -> list[list[Test]]:
    """`default`, or comparisons joined by `and` and `or`; `and` binds tighter."""
    if (text := " ".join(text.lower().split())) == "default":
        return [[Test(text)]]
    return [list(map(_test, choice.split(" and "))) for choice in text.split(" or ")]


@lru_cache(maxsize=4096)
def parse_condition(text: str) -> Condition:
    choices = [list(map(_compiled, choice)) for choice in tests_in(text)]
    if len(choices) == len(choices[0]) == 1:
        return choices[0][0]
    return lambda attacker, target: any(
        all(holds(attacker, target) for holds in choice) for choice in choices
    )


def facts_in(text: str | None) -> set[str]:
    return {test.fact for choice in tests_in(text or "default") for test in choice} - {"default"}


def units_named_in(text: str | None) -> list[str]:
    choices = tests_in(text) if text else ()
    return [test.value for choice in choices for test in choice if test.fact == "target_id"]


def _test(text: str) -> Test:
    if text == "target_is_ranged":
        return Test(text)
    if found := _IDENTITY.fullmatch(text):
        return Test("target_id", found[1], as_name(found[2]))
    if text.startswith(("target_id", "target_is_ranged")):
        raise BadInput(f"{quoted(text)} should be like 'target_id == archer' or 'target_is_ranged'")
    found = _COMPARISON.fullmatch(text)
    if not found:
        raise BadInput(f"{quoted(text)} is neither 'default' nor like 'target_speed > 20'")
    if found[1] not in FACTS:
        raise BadInput(unknown("quantity", found[1], FACTS))
    return Test(*found.groups())


def _compiled(test: Test) -> Condition:
    if test.fact == "default":
        return lambda attacker, target: True
    if test.fact == "target_is_ranged":
        return lambda attacker, target: target.kind.shot_speed > 0
    if test.fact == "target_id":
        return lambda attacker, target: (target.kind.id == test.value) == (test.sign == "==")
    fact, compare, number = FACTS[test.fact], _SIGNS[test.sign], float(test.value)
    return lambda attacker, target: bool(compare(fact(attacker, target), number))


def _parsable(text: str) -> str:
    tests_in(text)
    return text


ConditionText = Annotated[Label, AfterValidator(_parsable)]
