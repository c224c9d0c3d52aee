"""The form that the saves of recorded games share."""

from typing import Any

from core.play.recording import Recording, content_of_1_1
from core.play.recording_file import Lines, Options
from core.store.forms import Form, Whole


class StoredGame(Form):
    """What the save of a recorded game holds beside its position."""

    seed: Whole
    options: Options
    content: dict[str, Any]
    commands: Lines

    def recording(self, game: str) -> Recording:
        return Recording(game, self.seed, self.options, self.content, self.commands)


def stored_by_1_1(recording: dict[str, Any], game: str) -> dict[str, Any]:
    """The fields of a `StoredGame`, from a save of version 1, which held a recording."""
    fields = {name: recording.get(name) for name in ("seed", "options", "commands")}
    return fields | {"version": 2, "content": content_of_1_1(game)}
