"""The rows that choose a labyrinth's size and bears, at home and at a host's table."""

from dataclasses import dataclass
from functools import partial

from core.terra.generator import LONGEST_SIDE, SHORTEST_SIDE, USUAL_SIZE
from core.terra.model.things import Level
from tui.kit.rows import Row

MOST_BEARS = 20
BOTS_ABOUT: dict[str, str] = {
    Level.RANDOM: "The random bot does anything at all, shooting included.",
    Level.EXPLORER: "The explorer maps with care, and shoots only when it hears a bear.",
    Level.HUNTER: "The hunter reads everyone's moves, and comes for whoever has the treasure.",
}


@dataclass(slots=True)
class Shape:
    longest: int = LONGEST_SIDE
    width: int = USUAL_SIZE[0]
    height: int = USUAL_SIZE[1]
    bears: int = 1

    def rows(self) -> list[Row]:
        about_size = "5 by 5 takes about 50 rounds. There is one of each location."
        about_bears = "Bears copy every player's move, and kill whoever shares their tile."
        return [
            self._row("width", SHORTEST_SIDE, self.longest, about_size),
            self._row("height", SHORTEST_SIDE, self.longest, about_size),
            self._row("bears", 0, MOST_BEARS, about_bears),
        ]

    def _row(self, name: str, low: int, high: int, about: str) -> Row:
        change = partial(self._change, name, low, high)
        return Row(name.title(), value=str(getattr(self, name)), change=change, about=about)

    def _change(self, name: str, low: int, high: int, step: int) -> None:
        setattr(self, name, max(low, min(getattr(self, name) + step, high)))
