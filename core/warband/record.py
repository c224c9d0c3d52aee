"""The player's record against each rival, which also says which rivals are open."""

from typing import Annotated, Literal

from pydantic import Field

from core.store.forms import Form, Label, Name, Whole
from core.warband.content import WarbandContent
from core.warband.game import FIRST_RIVAL, Warband
from core.warband.view import Verdict

NOTE = "warband-record"

Count = Annotated[Whole, Field(ge=0)]


class Tally(Form):
    won: Count = 0
    lost: Count = 0
    draw: Count = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.draw


class Record(Form):
    version: Literal[1] = 1
    rivals: dict[Name, Tally] = Field(default_factory=dict)
    daily: Label = ""  # the day of the last daily match, and how its first attempt went
    daily_result: Verdict | None = None

    def against(self, level: str) -> Tally:
        return self.rivals.get(level, Tally())

    @property
    def is_new(self) -> bool:
        return not any(tally.played for tally in self.rivals.values())

    @property
    def is_beginner(self) -> bool:
        """Until the first rival who thinks has been beaten."""
        return not any(tally.won for level, tally in self.rivals.items() if level != "random")

    def opened_by(self, level: str, content: WarbandContent) -> str | None:
        """The rival who must be beaten first, or None if this one is open."""
        levels = list(content.rival)
        rank = levels.index(level)
        if rank <= levels.index(FIRST_RIVAL):
            return None
        earned = any(self.against(other).won for other in levels[rank - 1 :])
        return None if earned else levels[rank - 1]

    def next_rival(self, content: WarbandContent) -> str:
        """The hardest that is open."""
        return [level for level in content.rival if not self.opened_by(level, content)][-1]

    def after(self, game: Warband) -> "Record":
        """With a finished match. A day's match counts once: a second try knows the shops."""
        day = game.options.get("daily")
        if not (game.over and game.rival) or day == self.daily:
            return self
        tally = self.against(game.rival)
        tally = tally.model_copy(update={game.over: getattr(tally, game.over) + 1})
        record = self.model_copy(update={"rivals": self.rivals | {game.rival: tally}})
        if day and day > self.daily:
            return record.model_copy(update={"daily": day, "daily_result": game.over})
        return record
