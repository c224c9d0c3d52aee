"""The forms of stored games. They are apart, since a game that opens no file needs no Pydantic."""

from typing import Annotated, Any

from pydantic import Field

from core.play.recording import MOST_COMMANDS, VERSION, Recording
from core.store.forms import Form, Name, Whole

_Words = Annotated[str, Field(max_length=300)]
Options = Annotated[dict[_Words, _Words], Field(max_length=20)]
Lines = Annotated[tuple[_Words, ...], Field(max_length=MOST_COMMANDS, fail_fast=True)]


class StoredGame(Form):
    """What the save of a recorded game holds beside its position."""

    seed: Whole
    options: Options
    content: dict[str, Any]
    commands: Lines

    def recording(self, game: str) -> Recording:
        return Recording(game, self.seed, self.options, self.content, self.commands)


class RecordingFile(Form):
    """Version 1 has `rules` in place of `content` and `checks`."""

    version: Annotated[Whole, Field(ge=1, le=VERSION)]
    game: Name
    seed: Whole
    options: Options
    content: dict[str, Any] | None = None
    commands: Lines
    checks: Lines | None = None
    rules: Annotated[Whole, Field(ge=1, le=1)] | None = None
    checksum: Name
