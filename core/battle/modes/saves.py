"""What Battle keeps in the save store."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Scenario
from core.battle.modes.campaign import Campaign
from core.errors import BadInput, Refused
from core.forms import Form, Whole, check


class Saved(Form):
    """A line-up, a fight under way, a replay or a campaign.

    It carries its unit data, so that a fight goes on as it began, whatever is edited meanwhile.
    """

    version: Literal[1] = 1
    scenario: Scenario
    units: Units
    seed: Whole
    tick: Annotated[Whole, Field(ge=0)] | None = None  # Set while a fight is under way.
    bench: Army = ()
    units_file: str | None = None  # If not the game's own.
    campaign: Campaign | None = None

    def to_state(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_none=True)

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Saved":
        if state.get("version") != 1:
            raise BadInput("this save is damaged, or from a newer version")
        saved = check(cls, state, "this save is damaged")
        try:
            saved.scenario.check_placements(saved.units)
        except Refused as fault:
            raise BadInput(f"this save is damaged: {fault}") from None
        return saved
