"""Content: the numbers and things that a game is played with, handed to it when it starts."""

import json
from collections.abc import Mapping
from functools import cached_property, lru_cache
from hashlib import blake2b
from typing import Any, Self, TypeVar, cast

from core.store.forms import Form, check

Kind = TypeVar("Kind", bound="Content")


class Content(Form):
    """Checked, frozen, hashable and picklable. Two with the same data are equal.

    Saves and recordings hold it without the fields that have their default. So a default never
    changes, and that of a new field means "play as before".
    """

    @cached_property
    def fingerprint(self) -> str:
        return blake2b(self._text.encode(), digest_size=8).hexdigest()

    def to_json(self) -> dict[str, Any]:
        """Always the same object, so that a save sees at a glance that it has not changed."""
        return self._json

    @classmethod
    def from_json(cls, fields: object, source: object = "its content") -> Self:
        """Games with equal content share one object, and so its caches."""
        return cast(Self, _checked(cls, json.dumps(fields), source))

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Pydantic's own would keep what was worked out from the old fields."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy

    @cached_property
    def _text(self) -> str:
        return self.model_dump_json(exclude_defaults=True, by_alias=True)

    @cached_property
    def _json(self) -> dict[str, Any]:
        return dict(json.loads(self._text))

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is type(self) and self._text == other._text)

    def __hash__(self) -> int:
        return hash(self._text)

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker process gets the data alone, since what is compiled from it does not pickle."""
        return _checked, (type(self), self._text, "")


@lru_cache(maxsize=16)  # A worker is sent the same content with every task.
def _checked(kind: type[Kind], text: str, source: object) -> Kind:
    return check(kind, json.loads(text), source)
