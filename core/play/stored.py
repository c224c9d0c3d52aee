"""The form that the saves of recorded games share."""

from typing import Any

from core.play.recording import Recording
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
