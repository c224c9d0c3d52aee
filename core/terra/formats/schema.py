"""The JSON Schema of labyrinth files: Pydantic's, with the rules that validators hold added.

A schema cannot compare two values. So it does not know whether a tile lies in the field, the exit
faces outwards, two things share a tile or a name, or the river is unbroken and free of walls.
"""

from typing import Any

from core.store.files import REMARKS
from core.terra.formats.labyrinth_file import LONGEST_SIDE, form_with, listed_beasts
from core.terra.model.items import Item
from core.terra.model.things import LONGEST_NAME


def labyrinth_schema() -> dict[str, Any]:
    schema = form_with(listed_beasts()).model_json_schema()
    parts, fields = schema["$defs"], schema["properties"]
    line = {"type": "integer", "minimum": 1, "maximum": LONGEST_SIDE}
    parts["Tile"] = {"type": "array", "items": line, "minItems": 2, "maxItems": 2}
    parts["Tile"]["description"] = "[column, row], from 1 at the top left"
    tile = {"$ref": "#/$defs/Tile"}
    for part in schema, *parts.values():
        if "properties" in part:
            part["properties"] |= {remark: {} for remark in sorted(REMARKS)}
        if "at" in part.get("properties", ()):
            part["properties"]["at"] = tile
    for name in listed_beasts():
        fields[name]["items"] = tile
    for name in "pits", "river":
        one_tile = {"minItems": 1, "maxItems": 1}
        fields[name] |= {"items": tile, "uniqueItems": True, "not": one_tile}
    fields["players"]["minItems"] = 1
    parts["PlayerForm"]["properties"]["name"] |= {"minLength": 1, "maxLength": LONGEST_NAME}

    treasure = {"properties": {"kind": {"const": Item.TREASURE.value}}}
    fields["items"] |= {"contains": treasure, "maxContains": 1}
    parts["ItemForm"] |= {"if": treasure, "then": {"properties": {"count": {"const": 1}}}}
    schema["required"].append("items")
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema}
