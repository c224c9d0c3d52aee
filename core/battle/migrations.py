"""Battle's saves from earlier releases, brought into today's form."""

from typing import Any

from core.store.files import DATA, read_json


def migrated(state: dict[str, Any]) -> dict[str, Any]:
    """Versions 1 and 2 named their `rules`, and a campaign did not carry its rounds."""
    if state.get("version", 2) not in (1, 2):
        return state
    state = state | {"version": 3}
    if state.pop("rules", 1) == 1 and isinstance(state.get("units"), dict):
        state["units"] = state["units"] | {"slows_merge": False, "wait_for_slow_units": False}
    if isinstance(state.get("campaign"), dict):
        rounds = read_json(DATA / "editions" / "1.1" / "campaign.json")
        state["campaign"] = state["campaign"] | {"content": rounds}
    return state
