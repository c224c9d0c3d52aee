"""A run together with its log, for the playing page and the viewer."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from core.descent import Descent
from core.descent.events import Happening
from core.descent.view import View
from tui.descent.wording import told
from tui.dungeon.log import Line, Log


@dataclass(slots=True)
class Played:
    game: Descent
    log: Log = field(default_factory=Log)

    def __post_init__(self) -> None:
        if not self.log:
            _note(self.log, self.game.view(), [self.game.greeting()])

    @classmethod
    def from_state(cls, state: dict[str, Any]) -> "Played":
        """With the log of the floor that it is on."""
        log = Log()
        return cls(Descent.from_state(state, partial(_note, log)), log)

    def play(self, line: str) -> list[Happening]:
        before, happened = self.game.view(), self.game.follow(line)
        after = self.game.view()
        if after.floor != before.floor and _has_allies(before) and not _has_allies(after):
            self.log.add(Line(0, after.tick, "Your allies stay behind.", "plain"))
        _note(self.log, after, happened)
        return happened

    def copy(self) -> "Played":
        return Played(self.game.copy(), Log(self.log))

    def heading(self) -> str:
        view = self.game.view()
        return f"Floor {view.floor} of {len(view.content.depths)} · {view.depth.name}"


def _has_allies(view: View) -> bool:
    return any(creature.bribed for creature in view.creatures) or any(f.ally for f in view.foes)


def _note(log: Log, view: View, happened: Sequence[Happening]) -> None:
    for line in told(happened, view):
        log.add(Line(0, view.tick, *line))
