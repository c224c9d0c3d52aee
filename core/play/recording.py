"""Recordings: a game, its rules' version, the seed and the commands. A result is played out."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from hashlib import blake2b
from pathlib import Path
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeVar

from pydantic import Field

from core.errors import BadInput, Refused
from core.store.files import cause, read_json, write_file
from core.store.forms import Form, Name, Whole, check_saved
from core.text import plain, quoted

VERSION = 1
MOST_COMMANDS = 100_000

_Words = Annotated[str, Field(max_length=200)]


@dataclass(frozen=True, slots=True)
class Recording:
    game: str  # its kind of save, such as "warband"
    rules: int
    seed: int
    options: dict[str, str] = field(default_factory=dict)
    commands: tuple[str, ...] = ()

    def to_json(self) -> dict[str, Any]:
        content = {
            "version": VERSION,
            "game": self.game,
            "rules": self.rules,
            "seed": self.seed,
            "options": dict(self.options),
            "commands": list(self.commands),
        }
        # This shows up edits and damage. It is no signature: a host trusts only its own replay.
        checksum = blake2b(json.dumps(content, sort_keys=True).encode(), digest_size=8)
        return content | {"checksum": checksum.hexdigest()}

    def write(self, path: Path) -> None:
        try:
            write_file(path, json.dumps(self.to_json(), indent=1) + "\n", sync=False)
        except OSError as error:
            raise BadInput(f"{plain(str(path))}: {cause(error)}") from None

    @classmethod
    def from_json(cls, content: object, source: str = "the recording") -> "Recording":
        form = check_saved(_RecordingFile, content, source, VERSION)
        recording = cls(form.game, form.rules, form.seed, form.options, form.commands)
        if recording.to_json()["checksum"] != form.checksum.lower():
            raise BadInput(f"{source}: changed since it was recorded: its checksum does not match")
        return recording

    @classmethod
    def load(cls, path: Path) -> "Recording":
        """From a file that `--record` wrote, or from a finished game among the saves."""
        content, source = read_json(path), plain(str(path))
        if isinstance(content, dict) and "state" in content:
            content = content["state"]
        if not isinstance(content, dict) or "commands" not in map(str.lower, content):
            raise BadInput(f"{source}: this is not a recording")
        return cls.from_json(content, source)


class _RecordingFile(Form):
    version: Annotated[Whole, Field(ge=1, le=VERSION)]
    game: Name
    rules: Whole
    seed: Whole
    options: Annotated[dict[_Words, _Words], Field(max_length=20)]
    commands: Annotated[tuple[_Words, ...], Field(max_length=MOST_COMMANDS, fail_fast=True)]
    checksum: _Words


class Recorded(Protocol):
    """A game that is played by lines of text, and can be played again from them."""

    RULES: ClassVar[int]
    """Raised whenever the same seed and commands would give another game."""

    @property
    def over(self) -> str | None: ...

    @property
    def recording(self) -> Recording: ...

    def play(self, line: str, /) -> object:
        """Raises Refused, and has then changed nothing."""

    def summary(self) -> dict[str, Any]:
        """What the player may know, as JSON."""

    @classmethod
    def replay(cls, recording: Recording, /) -> Self:
        """The game after the recording's commands. See `follow`."""


Game = TypeVar("Game", bound=Recorded)


def replayed(game: type[Game], recording: Recording, source: str = "the recording") -> Game:
    """The game after the recording's commands, or BadInput that says why it cannot be played."""
    if recording.rules != game.RULES:
        raise BadInput(
            f"{source}: recorded under version {recording.rules} of the rules; "
            f"this release plays version {game.RULES}"
        )
    try:
        return game.replay(recording)
    except (BadInput, Refused) as error:
        raise BadInput(f"{source}: {error}") from None


def follow(recording: Recording, play: Callable[[str], object]) -> None:
    """Give `play` each command. A refusal means that no real game was recorded."""
    for number, command in enumerate(recording.commands, 1):
        try:
            play(command)
        except Refused as refusal:
            raise BadInput(f"command {number}, {quoted(command)}, is refused: {refusal}") from None
