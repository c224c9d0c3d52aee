"""What Battle keeps in the save store."""

from typing import Annotated, Any, Literal

from pydantic import Field

from core.battle.campaign import Campaign
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Army, Scenario
from core.errors import BadInput, Refused
from core.play.recording import content_of_1_1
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
        saved = check_saved(cls, _migrated(state), "this save", newest=3)
        try:
            saved.scenario.check_placements(saved.units)
        except Refused as fault:
            raise BadInput(f"this save is damaged: {fault}") from None
        return saved


def _migrated(state: dict[str, Any]) -> dict[str, Any]:
    """Versions 1 and 2 named their `rules`, and a campaign did not carry its rounds."""
    if state.get("version", 2) not in (1, 2):
        return state
    state = state | {"version": 3}
    if state.pop("rules", 1) == 1 and isinstance(state.get("units"), dict):
        state["units"] = state["units"] | {"slows_merge": False, "wait_for_slow_units": False}
    if isinstance(state.get("campaign"), dict):
        state["campaign"] = state["campaign"] | {"content": content_of_1_1("campaign")}
    return state
