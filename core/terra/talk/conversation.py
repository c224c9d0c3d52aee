"""The referee's memory of its last question, so that "north" can answer "shoot which way?"."""

from collections.abc import Collection

from core.errors import Refused
from core.terra.model.commands import Command
from core.terra.talk.clause import Unclear
from core.terra.talk.grammar import parse
from core.terra.talk.words import Role, words_in

_IDLE = Role.FILLER, Role.GLUE, Role.JOINT
_YES = {"y", "yes", "yeah", "yep", "yup", "sure", "ok", "okay", "yes please"}


class Conversation:
    def __init__(self) -> None:
        self.question: Unclear | None = None

    def meant(self, line: str) -> str:
        """The line in full, if it answers the question."""
        if not self.question:
            return line
        if self.question.suggestion and line.lower().strip(" .!") in _YES:
            return self.question.suggestion
        gist = [word for word in words_in(line) if word.role not in _IDLE]
        if self.question.verb and len(gist) == 1 and gist[0].direction:
            return f"{self.question.verb} {gist[0].direction}"
        return line

    def hear(self, line: str, also: Collection[str] = ()) -> list[Command]:
        """Like `parse`. A question is open for one line."""
        line, self.question = self.meant(line), None
        try:
            return parse(line, also)
        except Unclear as unclear:
            self.question = unclear
            raise


def suggestion_for(line: str, also: Collection[str] = ()) -> str:
    """What the referee would offer for a line that it does not take."""
    try:
        parse(line, also)
    except Refused as refusal:
        return refusal.suggestion if isinstance(refusal, Unclear) else ""
    return ""
