"""Checking a file's content with Pydantic, with errors that a person can act on."""

import re
from collections.abc import Sequence
from copy import deepcopy
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from core.errors import BadInput, unknown
from core.store.files import REMARKS
from core.text import as_name, plain, quoted

Model = TypeVar("Model", bound=BaseModel)

_MOST_FAULTS = 100  # that `salvage` works round


def loose_name(value: object) -> object:
    """For `BeforeValidator`: a name in any letter case, with stray spaces."""
    return as_name(value) if isinstance(value, str) else value


def _no_flag(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {quoted(value)}")
    return value


def _readable(text: str) -> str:
    return plain(text).strip()


Name = Annotated[str, Field(min_length=1, max_length=60), BeforeValidator(loose_name)]
"""An identifier, in the spelling that names are compared in."""
Label = Annotated[str, Field(max_length=500), AfterValidator(_readable)]
"""Text for people to read."""
NO_FLAG = BeforeValidator(_no_flag)
"""Pydantic would read true as 1. Limits reach a JSON Schema only if they stand before this."""
Whole = Annotated[int, NO_FLAG]
Number = Annotated[float, Field(allow_inf_nan=False), NO_FLAG]


def loose_keys(fields: dict[Any, Any]) -> dict[str, Any]:
    """The fields under their plain names. Two spellings of one name are an error."""
    named: dict[str, Any] = {}
    for key, value in fields.items():
        name = as_name(str(key))
        if name in named:
            raise ValueError(f"duplicate key {quoted(name)}")
        named[name] = value
    return named


class Form(BaseModel):
    """A part of one of our own formats, where an unknown field is a slip and is named.

    Give lists `fail_fast`, or Pydantic collects an error for each of a million bad entries.
    """

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_fields(cls, fields: Any) -> Any:
        if not isinstance(fields, dict):
            return fields
        if fields.keys() <= cls.__pydantic_fields__.keys():
            return fields
        known = [field.alias or name for name, field in cls.__pydantic_fields__.items()]
        named = {key: value for key, value in loose_keys(fields).items() if key not in REMARKS}
        for key in named:
            if key not in known:
                raise ValueError(unknown("field", key, known))
        return named


def check(model: type[Model], content: object, source: object) -> Model:
    """`content` as a `model`, or BadInput that names `source`, the place and the cause."""
    try:
        return model.model_validate(content)
    except ValidationError as error:
        first = error.errors(include_url=False)[0]
        parts = plain(str(source)), _described(content, first)
        raise BadInput(": ".join(part for part in parts if part)) from None


def check_saved(model: type[Model], state: object, source: str, newest: int) -> Model:
    """Like `check`, but a state from a later release is named as such, not as damaged."""
    match state:
        case {"version": int(version)} if version > newest:
            raise BadInput(f"{source}: from a newer version")
    return check(model, state, source)


def salvage(model: type[Model], content: dict[str, Any]) -> tuple[Model, str]:
    """All of `content` that fits a model whose fields have defaults, and the first fault if any."""
    content, first_fault = deepcopy(content), ""
    for _ in range(_MOST_FAULTS):
        try:
            return model.model_validate(content), first_fault
        except ValidationError as error:
            fault = error.errors(include_url=False)[0]
            first_fault = first_fault or _described(content, fault)
            if not _leave_out(content, fault["loc"]) and not _leave_out_unknown(content, model):
                break
    return model(), first_fault


def _leave_out(content: Any, path: Sequence[int | str]) -> bool:
    """Remove the innermost entry that `path` leads to. Returns whether there was one."""
    if not path:
        return False
    if isinstance(content, dict):
        keys: list[Any] = [key for key in content if as_name(key) == as_name(str(path[0]))]
    else:
        fits = isinstance(content, list) and isinstance(path[0], int) and path[0] < len(content)
        keys = [path[0]] if fits else []
    if keys and not _leave_out(content[keys[0]], path[1:]):
        del content[keys[0]]
    return bool(keys)


def _leave_out_unknown(content: dict[str, Any], model: type[BaseModel]) -> bool:
    strangers = [key for key in content if as_name(key) not in model.model_fields]
    for key in strangers:
        del content[key]
    return bool(strangers)


def _described(content: object, error: ErrorDetails) -> str:
    return ": ".join(filter(None, (_place(content, error), _cause(error))))


def _place(content: Any, error: ErrorDetails) -> str:
    """'units[2] (archer).stats.health': the path, with each list entry's own name."""
    place = ""
    for index, key in enumerate(error["loc"], 1):
        fields = {as_name(str(k)): v for k, v in content.items()} if type(content) is dict else {}
        if isinstance(key, int) and isinstance(content, list) and key < len(content):
            content = content[key]
            place += f"[{key}]{_entry_name(content)}"
        elif as_name(str(key)) in fields:
            content = fields[as_name(str(key))]
            place += f".{key}"
        elif error["type"] == "missing" and index == len(error["loc"]):
            place += f".{key}"
    return plain(place.lstrip("."))


def _entry_name(entry: object) -> str:
    if isinstance(entry, dict):
        for key in ("id", "unit", "type", "kind", "name"):
            if isinstance(entry.get(key), str) and entry[key].strip():
                return f" ({entry[key][:30]})"
    return ""


def _cause(error: ErrorDetails) -> str:
    context = error.get("ctx", {})
    match error["type"]:
        case "value_error":
            return str(context["error"])
        case "missing":
            return "missing"
        case "literal_error" | "enum":
            return unknown("name", str(error["input"]), re.findall("'(.*?)'", context["expected"]))
        case "union_tag_invalid":
            return unknown("type", context["tag"], re.findall("'(.*?)'", context["expected_tags"]))
        case "union_tag_not_found":
            return "its 'type' is missing"
        case "too_short" if context["min_length"] == 1:
            return "should not be empty"
        case "too_long" if isinstance(error["input"], str):
            return f"longer than the limit of {context['max_length']} characters"
        case "too_long":
            return f"more entries than the limit of {context['max_length']}"
        case "model_type" | "dict_type" | "model_attributes_type":
            return f"should be an object in {{ }}, not {quoted(error['input'])}"
        case "tuple_type" | "list_type":
            return f"should be a list in [ ], not {quoted(error['input'])}"
    complaint = error["msg"].removeprefix("Input ").split(", unable to")[0].split(", got")[0]
    return f"{complaint[0].lower()}{complaint[1:]}, not {quoted(error['input'])}"
