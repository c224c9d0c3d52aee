"""What Battle keeps in the save store."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core.battle.campaign import Campaign
from core.battle.migrations import migrated
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Scenario
from core.errors import BadInput, Refused
from core.store.forms import Form, Whole, check_saved


class Saved(Form):
    """A line-up, a fight under way, a replay or a campaign.

    A fight is replayed from its seed. So that it goes on as it began, it carries its unit data.
    """

    version: Literal[3] = 3
    scenario: Scenario
    units: Units
    seed: Whole
    tick: Annotated[Whole, Field(ge=0)] | None = None  # Set while a fight is under way.
    bench: Army = ()
    units_file: str | None = None  # If not the game's own.
    pack_files: tuple[str, ...] = ()
    campaign: Campaign | None = None

    def to_state(self) -> dict[str, Any]:
        state = self.model_dump(mode="json", exclude_defaults=True, exclude={"units"})
        return state | {"version": self.version, "units": self.units.to_json()}

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Saved":
        saved = check_saved(cls, migrated(state), "this save", newest=3)
        try:
            saved.scenario.check_placements(saved.units)
        except Refused as fault:
            raise BadInput(f"this save is damaged: {fault}") from None
        return saved
