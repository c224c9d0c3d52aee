"""What Battle keeps in the save store."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core.battle.campaign import Campaign
from core.battle.model.catalogue import RULES, Units, UnitsOfRules1
from core.battle.model.scenario import Army, Scenario
from core.errors import BadInput, Refused
from core.store.forms import Form, Whole, check_saved


class Saved(Form):
    """A line-up, a fight under way, a replay or a campaign.

    A fight is replayed from its seed. So that it goes on as it began, it carries its unit data
    and the version of its rules. Version 1 of this format has no `rules`, and means rules 1.
    """

    version: Literal[1, 2] = 2
    rules: Annotated[Whole, Field(ge=1)] = 1
    scenario: Scenario
    units: Units
    seed: Whole
    tick: Annotated[Whole, Field(ge=0)] | None = None  # Set while a fight is under way.
    bench: Army = ()
    units_file: str | None = None  # If not the game's own.
    campaign: Campaign | None = None

    def to_state(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True) | {
            "version": 2,
            "rules": self.units.rules,
        }

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Saved":
        saved = check_saved(cls, state, "this save", newest=2)
        if saved.rules > RULES:
            raise BadInput("this save: from a newer version, whose rules would give another fight")
        if saved.rules == 1:
            saved = saved.model_copy(update={"units": UnitsOfRules1(units=saved.units.units)})
        try:
            saved.scenario.check_placements(saved.units)
        except Refused as fault:
            raise BadInput(f"this save is damaged: {fault}") from None
        return saved
