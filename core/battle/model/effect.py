"""An effect: an ability that is only data. It says when, to whom, and what."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, ConfigDict, Discriminator, Field, Tag, model_validator

from core.battle.model.conditions import ConditionText, facts_in
from core.battle.numbers import Amount, Distance, Percent, Ticks, Uses
from core.store.forms import Form, Name, loose_name

MOST_EFFECTS = 50  # on one unit
GROUPS = "melee", "ranged", "summoned"

Trigger = Literal["start", "every", "hit", "hurt", "kill", "death", "ally_death", "aura"]
Action = Literal[
    "shield",
    "boost",
    "damage",
    "heal",
    "stun",
    "slow",
    "poison",
    "push",
    "pull",
    "revive",
    "summon",
]
Stat = Literal["damage", "speed", "attack_rate", "health"]
Pick = Literal["all", "random", "nearest", "farthest", "lowest_health"]

_LOOSE = BeforeValidator(loose_name)

# For each action, the fields that it needs, and those that it may have besides.
FIELDS: dict[Action, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "shield": (("target", "amount"), ()),
    "boost": (("target", "stat", "amount"), ("duration_ticks",)),
    "damage": (("target", "amount"), ()),
    "heal": (("target", "amount"), ()),
    "stun": (("target", "duration_ticks"), ()),
    "slow": (("target", "duration_ticks", "speed_percent"), ()),
    "poison": (("target", "amount", "duration_ticks"), ()),
    "push": (("target", "amount"), ()),
    "pull": (("target", "amount"), ()),
    "revive": (("amount",), ()),
    "summon": (("unit",), ("amount",)),
}
ACTION_FIELDS = "target", "amount", "stat", "duration_ticks", "speed_percent", "unit"
LEAST_AMOUNT = {action: 1 for action in FIELDS if action != "boost"} | {"damage": 0}
# The triggers that have someone to name, and those that have a victim's tile to search from.
NAMED_BY: dict[str, Trigger] = {"victim": "hit", "attacker": "hurt"}
VICTIM_TILE: tuple[Trigger, ...] = "hit", "kill", "ally_death"


class Search(Form):
    """It measures from its centre, and leaves out whoever stands there."""

    side: Annotated[Literal["ally", "enemy", "any"], _LOOSE]
    within: Distance | None = None
    of: Annotated[Literal["self", "victim"], _LOOSE] = "self"
    pick: Annotated[Pick, _LOOSE] = "all"
    lane: bool = Field(default=False, description="Only those in the centre's row.")
    units: (
        Annotated[tuple[Name, ...], Field(min_length=1, max_length=50, fail_fast=True)] | None
    ) = Field(default=None, description="Only these unit ids, or groups: melee, ranged, summoned.")


Target = Annotated[
    Annotated[Literal["self", "victim", "attacker"], _LOOSE, Tag("word")]
    | Annotated[Search, Tag("search")],
    Discriminator(lambda target: "word" if isinstance(target, str) else "search"),
]


class Effect(Form):
    """When `on` happens, `do` this to `target`."""

    model_config = ConfigDict(serialize_by_alias=True)

    type: Literal["effect"]
    on: Annotated[Trigger, _LOOSE]
    frequency_ticks: Ticks | None = None
    target: Target | None = None
    condition: ConditionText | None = Field(default=None, alias="if")
    do: Annotated[Action, _LOOSE]
    stat: Annotated[Stat, _LOOSE] | None = None
    amount: Amount | None = None
    duration_ticks: Ticks | None = None
    speed_percent: Percent | None = None
    unit: Name | None = None
    limit: Uses | None = Field(default=None, description="The most times that it fires.")

    @property
    def most_uses(self) -> int | None:
        return self.limit or (1 if self.do == "revive" else None)

    @cached_property
    def tests_speed(self) -> bool:
        return bool(facts_in(self.condition) & {"own_speed", "target_speed"})

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if fault := self._action_fault() or self._trigger_fault() or self._aura_fault():
            raise ValueError(fault)
        return self

    def _action_fault(self) -> str | None:
        needed, optional = FIELDS[self.do]
        for name in ACTION_FIELDS:
            if getattr(self, name) is None:
                if name in needed:
                    return f"{name}: missing; '{self.do}' needs it"
            elif name not in needed + optional:
                return f"{name}: '{self.do}' takes none"
        least = 0 if self.stat == "health" else LEAST_AMOUNT.get(self.do)
        if self.amount is not None and least is not None and self.amount < least:
            return f"amount: should be {least} or more for '{self.stat or self.do}'"
        if self.stat == "health" and self.duration_ticks:
            return "duration_ticks: a boost to health lasts, so it takes none"
        if self.condition and not self.target:
            for fact in sorted(facts_in(self.condition)):
                if not fact.startswith("own_"):
                    return f"if: '{self.do}' has no target, so it cannot test '{fact}'"
        return None

    def _trigger_fault(self) -> str | None:
        repeats = "every" if self.on == "every" else "poison" if self.do == "poison" else None
        if repeats and not self.frequency_ticks:
            return f"frequency_ticks: missing; '{repeats}' needs it"
        if self.frequency_ticks and not repeats:
            return f"frequency_ticks: only 'every' and 'poison' take it, not '{self.on}'"
        if self.do == "revive" and self.on != "death":
            return f"on: only 'death' can 'revive', not '{self.on}'"
        match self.target:
            case "victim" if self.on in VICTIM_TILE and self.on != "hit":
                return f'target: the victim of \'{self.on}\' is gone; search with "of": "victim"'
            case "victim" | "attacker" as role if self.on != NAMED_BY[role]:
                return f"target: '{self.on}' has no {role}; only '{NAMED_BY[role]}' has"
            case Search(of="victim") if self.on not in VICTIM_TILE:
                return f"target.of: '{self.on}' has no victim"
        return None

    def _aura_fault(self) -> str | None:
        if self.on != "aura":
            return None
        if self.do != "boost":
            return f"do: an aura can only 'boost', not '{self.do}'"
        if self.stat == "health":
            return "stat: an aura cannot boost health"
        if not isinstance(self.target, Search) or self.target.pick != "all":
            return "target: an aura needs a search that picks 'all'"
        if self.tests_speed:  # Auras change speeds, so the answer could depend on itself.
            return "if: an aura cannot test a speed"
        for name in "limit", "duration_ticks":
            if getattr(self, name):
                return f"{name}: an aura holds while its owner stands, so it takes none"
        return None
