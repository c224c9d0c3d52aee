"""What a seat may know: the public set-up, and all that has been said."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from core.grid import DIRECTIONS
from core.terra.model.commands import AIMED_VERBS, TURN_VERBS, Command
from core.terra.model.messages import Message
from core.terra.model.things import Setup
from core.terra.referee.tally import Tally

_AIMED = [Command(verb, way) for verb in AIMED_VERBS for way in DIRECTIONS]
_UNAIMED = [Command(verb) for verb in TURN_VERBS if verb not in AIMED_VERBS]
PLAIN = {str(command): command for command in _AIMED + _UNAIMED}
"""A turn's commands as they are recorded, which must not depend on how typed lines are read."""


class TerraView(NamedTuple):
    """`messages` and `tally` go on growing with the game. `told` messages had been given."""

    setup: Setup
    you: str
    messages: Sequence[Message]
    told: int
    tally: Tally

    def legal(self) -> list[str]:
        verbs = self.tally.allowed(self.you) if self.tally.turn == self.you else ()
        return [line for line, command in PLAIN.items() if command.verb in verbs]

    def summary(self, since: int = 0) -> dict[str, Any]:
        outcome = self.tally.outcome
        verdict = {self.you: "won", None: "draw"}.get(outcome.winner, "lost") if outcome else None
        return {
            "setup": self.setup.to_json(),
            "you": self.you,
            "round": self.tally.round,
            "over": verdict,
            "messages": list(map(worded, self.messages[since : self.told])),
            "legal": self.legal(),
        }


def worded(message: Message) -> dict[str, Any]:
    return {"kind": message.kind, "player": None} | message.to_json() | {"text": message.text}
