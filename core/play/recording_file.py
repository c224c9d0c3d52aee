"""The form of a recording. It is apart, since a game that opens no file needs no Pydantic."""

from typing import Annotated, Any

from pydantic import Field

from core.store.forms import Form, Name, Whole

MOST_COMMANDS = 100_000

_Words = Annotated[str, Field(max_length=300)]
Options = Annotated[dict[_Words, _Words], Field(max_length=20)]
Lines = Annotated[tuple[_Words, ...], Field(max_length=MOST_COMMANDS, fail_fast=True)]


class RecordingFile(Form):
    """Version 1 has `rules` in place of `content` and `checks`."""

    version: Annotated[Whole, Field(ge=1)]
    game: Name
    seed: Whole
    options: Options
    content: dict[str, Any] | None = None
    commands: Lines
    checks: Lines | None = None
    rules: Annotated[Whole, Field(ge=1, le=1)] | None = None
    checksum: Name
