"""Conditions such as `target_speed > 20 and distance <= 1`. They are parsed, never run as code."""

import operator
import re
from collections.abc import Callable
from typing import TYPE_CHECKING

from core.battle.model.board import span
from core.errors import BadInput, unknown
from core.text import quoted

if TYPE_CHECKING:
    from core.battle.engine.fighter import Unit

Condition = Callable[["Unit", "Unit"], bool]

FACTS: dict[str, Callable[["Unit", "Unit"], float]] = {
    "target_speed": lambda attacker, target: target.speed,
    "target_health": lambda attacker, target: target.hp,
    "target_max_health": lambda attacker, target: target.kind.health,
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


def parse_condition(text: str) -> Condition:
    """`default`, or comparisons joined by `and` and `or`; `and` binds tighter."""
    text = " ".join(text.lower().split())
    if text == "default":
        return lambda attacker, target: True
    choices = [list(map(_comparison, choice.split(" and "))) for choice in text.split(" or ")]
    if len(choices) == len(choices[0]) == 1:
        return choices[0][0]
    return lambda attacker, target: any(
        all(holds(attacker, target) for holds in choice) for choice in choices
    )


def _comparison(text: str) -> Condition:
    found = _COMPARISON.fullmatch(text)
    if not found:
        raise BadInput(f"{quoted(text)} is neither 'default' nor like 'target_speed > 20'")
    if found[1] not in FACTS:
        raise BadInput(unknown("quantity", found[1], FACTS))
    fact, compare, number = FACTS[found[1]], _SIGNS[found[2]], float(found[3])
    return lambda attacker, target: bool(compare(fact(attacker, target), number))
