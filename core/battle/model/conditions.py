"""Conditions such as `target_speed > 20 and distance <= 1`. They are parsed, never run as code."""

import operator
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.battle.model.board import span
from core.errors import BadInput, unknown
from core.text import as_name, quoted

if TYPE_CHECKING:
    from core.battle.engine.fighter import Unit

Condition = Callable[["Unit", "Unit"], bool]

FACTS: dict[str, Callable[["Unit", "Unit"], float]] = {
    "target_speed": lambda attacker, target: target.speed,
    "target_health": lambda attacker, target: target.hp,
    "target_max_health": lambda attacker, target: target.max_hp,
    "own_speed": lambda attacker, target: attacker.speed,
    "own_health": lambda attacker, target: attacker.hp,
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


def parse_condition(text: str) -> Condition:
    """`default`, or comparisons joined by `and` and `or`; `and` binds tighter."""
    if _tests(text) == [["default"]]:
        return lambda attacker, target: True
    choices = [list(map(_comparison, choice)) for choice in _tests(text)]
    if len(choices) == len(choices[0]) == 1:
        return choices[0][0]
    return lambda attacker, target: any(
        all(holds(attacker, target) for holds in choice) for choice in choices
    )


def units_named_in(text: str) -> list[str]:
    matches = (_IDENTITY.fullmatch(test) for choice in _tests(text) for test in choice)
    return [as_name(found[2]) for found in matches if found]


def _tests(text: str) -> list[list[str]]:
    return [choice.split(" and ") for choice in " ".join(text.lower().split()).split(" or ")]


def _comparison(text: str) -> Condition:
    if text == "target_is_ranged":
        return lambda attacker, target: target.kind.shot_speed > 0
    if found := _IDENTITY.fullmatch(text):
        wanted, name = found[1] == "==", as_name(found[2])
        return lambda attacker, target: (target.kind.id == name) == wanted
    if text.startswith(("target_id", "target_is_ranged")):
        raise BadInput(f"{quoted(text)} should be like 'target_id == archer' or 'target_is_ranged'")
    found = _COMPARISON.fullmatch(text)
    if not found:
        raise BadInput(f"{quoted(text)} is neither 'default' nor like 'target_speed > 20'")
    if found[1] not in FACTS:
        raise BadInput(unknown("quantity", found[1], FACTS))
    fact, compare, number = FACTS[found[1]], _SIGNS[found[2]], float(found[3])
    return lambda attacker, target: bool(compare(fact(attacker, target), number))
