"""A recording: all that is needed to play a game again, and to see that it goes the same way."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import BadInput, NotSaved
from core.store.files import DATA, cause, read_json, write_file
from core.text import plain

VERSION = 2
PAST_LOST = {"past": "lost"}  # the option of a game that went on from a position alone


class Recording(NamedTuple):
    game: str
    seed: int
    options: Mapping[str, str]
    content: dict[str, Any]
    commands: tuple[str, ...] = ()
    checks: tuple[str, ...] = ()  # one for each round or floor, if they were kept

    def begins_as(self, other: "Recording") -> bool:
        return (self.game, self.seed, self.options) == (other.game, other.seed, other.options)

    def goes_on_from(self, other: "Recording") -> bool:
        """Is all of the other game in this one? One without a move is in any."""
        moves = other.commands
        return not moves or (self.commands[: len(moves)], self.content) == (moves, other.content)

    def to_state(self, version: int, commands: Sequence[str]) -> dict[str, Any]:
        """The part of a save that `StoredGame` reads."""
        fields = {"seed": self.seed, "options": self.options, "content": self.content}
        return {"version": version, **fields, "commands": list(commands)}

    def to_json(self) -> dict[str, Any]:
        fields = {"version": VERSION} | self._asdict()
        return fields | {"checksum": _checksum(fields)}

    def write(self, path: Path) -> None:
        fields = (f' "{name}": {json.dumps(value)}' for name, value in self.to_json().items())
        try:
            write_file(path, "{\n" + ",\n".join(fields) + "\n}\n")
        except OSError as error:
            raise NotSaved(f"{plain(str(path))}: {cause(error)}") from None

    @classmethod
    def from_json(cls, fields: object, source: str = "the recording") -> "Recording":
        from core.play.recording_file import RecordingFile
        from core.store.forms import check_saved

        form = check_saved(RecordingFile, fields, source, VERSION)
        if _checksum(form.model_dump(exclude={"checksum"}, exclude_none=True)) != form.checksum:
            raise BadInput(f"{source}: changed since it was recorded: its checksum does not match")
        content = form.content or content_of_1_1(form.game)
        return cls(form.game, form.seed, form.options, content, form.commands, form.checks or ())

    @classmethod
    def load(cls, path: Path) -> "Recording":
        """From a file that `--record` wrote, or from a finished game among the saves."""
        fields, source = read_json(path), plain(str(path))
        if isinstance(fields, dict) and "state" in fields:
            fields = fields["state"]
        if not isinstance(fields, dict) or "checksum" not in map(str.lower, fields):
            raise BadInput(f"{source}: this is not a recording")
        return cls.from_json(fields, source)


@cache
def content_of_1_1(game: str) -> dict[str, Any]:
    """What release 1.1.0 played a game with. Its files held no content, and trusted this."""
    files = {file.stem: file for file in (DATA / "editions" / "1.1").iterdir()}
    return dict(json.loads(files[game].read_bytes())) if game in files else {}


def _checksum(fields: dict[str, Any]) -> str:
    """It shows up edits and damage. It is no signature: a host trusts only its own replay."""
    plainly = json.loads(json.dumps(fields), parse_float=_number)
    return blake2b(json.dumps(plainly, sort_keys=True).encode(), digest_size=8).hexdigest()


def _number(text: str) -> float:
    """Tools such as jq write 25.0 as 25."""
    return int(number) if (number := float(text)).is_integer() else number
