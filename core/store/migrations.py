"""What files of earlier releases lack. Each function gives a stored game in today's form."""

import json
from functools import cache
from typing import Any

from core.store.files import DATA

Json = dict[str, Any]

_TRAITS = "gait", "takes_portals", "climbs", "bribable"


@cache
def content_of_1_1(game: str) -> Json:
    """What release 1.1.0 played a game with. Its files held no content, and trusted this."""
    if game not in ("warband", "descent"):
        return {}
    return dict(json.loads((DATA / "editions" / "1.1" / f"{game}.json").read_bytes()))


def warband_save(state: Json) -> Json:
    """Version 1 is a recording, with or without a position."""
    if state.get("version") != 1:
        return state
    return _without_recording(state, "warband") | {"position": state.get("position")}


def descent_save(state: Json) -> Json:
    """Version 1 holds a recording."""
    match state:
        case {"version": 1, "recording": dict(recording), "arrival": arrival}:
            return _without_recording(recording, "descent") | {"arrival": arrival}
    return state


def dungeon_save(state: Json) -> Json:
    """Version 2 lacks the later rules' own numbers, and version 1 the creatures' traits too."""
    match state:
        case {"version": 1 | 2, "numbers": {"creatures": dict(creatures)} as numbers}:
            then = content_of_1_1("descent")["dungeon"]
            creatures = creatures.copy()
            for name, usual in then["creatures"].items():
                if isinstance(own := creatures.get(name), dict) and "gait" not in own:
                    creatures[name] = {t: usual[t] for t in _TRAITS if t in usual} | own
            numbers = {**numbers, "creatures": creatures, "later": then["later"]}
            return state | {"version": 3, "numbers": numbers}
    return state


def _without_recording(recording: Json, game: str) -> Json:
    fields = {name: recording.get(name) for name in ("seed", "options", "commands")}
    return fields | {"version": 2, "content": content_of_1_1(game)}
