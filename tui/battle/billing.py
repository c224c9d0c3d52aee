"""How a fight is presented: who meets whom, what is at stake, and whose eyes we see it with."""

from dataclasses import dataclass

from core.battle.engine.events import Spot
from core.battle.model.board import COLUMNS, Side

YOU = "You"


@dataclass(frozen=True, slots=True)
class Billing:
    """Pairs are in the order (Side.PLAYER, Side.OPPONENT)."""

    title: str = "Battle"
    names: tuple[str, str] = (YOU, "Enemy")
    lives: tuple[int, int] | None = None
    you: Side = Side.PLAYER  # This side is drawn blue and on the left.
    stakes: str = ""  # What the result means. Shown with the result, and not before.
    cause: str = ""  # Why it ended so, if whoever stages the fight says that in their own words.
    go_on: str = "Continue"
    reveal: bool = False  # Unveil the other army before the first tick.
    debug: bool = False  # The Debug panel, in place of a player's sidebar.
    first_lives: int = 0  # At the start of the match. Those lost before this fight are dots.

    @property
    def sides(self) -> tuple[Side, Side]:
        """From left to right."""
        return self.you, self.you.other

    @property
    def watching(self) -> bool:
        """Is neither army the viewer's own?"""
        return YOU not in self.names

    def name(self, side: Side) -> str:
        return self.names[side is Side.OPPONENT]

    def whose(self, side: Side, begins_sentence: bool = False) -> str:
        """A player's name keeps its own spelling."""
        if self.watching:
            return f"{self.name(side)}'s"
        word = "your" if self.name(side) == YOU else "their"
        return word.capitalize() if begins_sentence else word

    def seen(self, side: Side) -> Side:
        """The side whose colour and end of the board an army has on this screen."""
        return Side.PLAYER if side is self.you else Side.OPPONENT

    def seen_at(self, spot: Spot) -> Spot:
        """Where a tile is on this screen, and the other way round."""
        return spot if self.you is Side.PLAYER else (COLUMNS + 1 - spot[0], spot[1])
