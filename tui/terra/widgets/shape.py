"""The rows that choose a labyrinth and what it holds, at home and at a host's table."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from core.terra import Labyrinth, generate
from core.terra.generator import LONGEST_SIDE, SHORTEST_SIDE, USUAL_SIZE
from core.terra.model.locations import USUAL_LOCATIONS, Location
from core.terra.model.things import CLASSIC, WILDS, Level, NotebookLevel, Rules, Seat
from tui.kit.rows import Row, cycled

MOST_BEARS = 20
BOTS_ABOUT: dict[str, str] = {
    Level.RANDOM: "The random bot does anything at all, shooting included.",
    Level.EXPLORER: "The explorer maps with care, and shoots only to defend itself.",
    Level.HUNTER: "The hunter reads everyone's moves, and comes for whoever has the treasure.",
}
NOTEBOOKS = {
    NotebookLevel.FULL: ("full", "It draws everyone's steps, and all that follows from them."),
    NotebookLevel.OWN: ("own steps only", "It draws your steps. The others' are yours to read."),
    NotebookLevel.OFF: ("off", "It is blank paper, with a pencil."),
}
# A field of Rules: its label, its choices, how a value reads, and what it means.
_COUNTS = {
    "pace": (
        "Dragon", (0, 2, 3, 4, 5), "flies every {} rounds",
        "It sleeps on the treasure, and once woken flies after it, over walls.",
    ),
    "pits": ("Pits", (0, *range(2, 10)), "{}", "A pit drops you into the next pit of the loop."),
    "river": ("River", (0, *range(2, 7)), "{} tiles", "It sweeps you one tile downstream."),
    "bullets": ("Bullets", range(21), "{}", "What you start with, and the most that you carry."),
    "grenades": ("Grenades", range(6), "{}", "What you start with, and the most that you carry."),
}  # fmt: skip
_MOST_OF_A_LOCATION = 5


@dataclass(slots=True)
class Shape:
    longest: int = LONGEST_SIDE
    width: int = USUAL_SIZE[0]
    height: int = USUAL_SIZE[1]
    bears: int = 1
    rules: Rules = WILDS
    notebook: NotebookLevel = NotebookLevel.FULL
    locations: list[Location] = field(default_factory=lambda: list(USUAL_LOCATIONS))

    def generate(self, seed: int, seats: Sequence[Seat]) -> Labyrinth:
        size = self.width, self.height
        labyrinth = generate(seed, size, seats, self.bears, self.locations, self.rules)
        labyrinth.notebook = self.notebook
        return labyrinth

    def rules_row(self) -> Row:
        def change(step: int) -> None:
            self.rules = CLASSIC if self.rules.wild else WILDS

        about = "The Wilds add a dragon, pits and a river to the classic game, with few bullets."
        return Row("Rules", None, "the Wilds" if self.rules.wild else "classic", change, about)

    def notebook_row(self) -> Row:
        def change(step: int) -> None:
            self.notebook = cycled(list(NotebookLevel), self.notebook, step)

        name, about = NOTEBOOKS[self.notebook]
        return Row("Notebook", None, name, change, f"{about} This holds for every player.")

    def rows(self) -> list[Row]:
        """The size and the bears."""
        about_size = "5 by 5 takes about 50 rounds."
        about_bears = "Bears copy every player's move, and kill whoever shares their tile."
        return [
            self._row("width", SHORTEST_SIDE, self.longest, about_size),
            self._row("height", SHORTEST_SIDE, self.longest, about_size),
            self._row("bears", 0, MOST_BEARS, about_bears),
        ]

    def contents_rows(self) -> list[Row]:
        """All else that the labyrinth holds."""
        return [*map(self._count_row, _COUNTS), *map(self._location_row, Location)]

    def _row(self, name: str, low: int, high: int, about: str) -> Row:
        def change(step: int) -> None:
            setattr(self, name, max(low, min(getattr(self, name) + step, high)))

        return Row(name.title(), None, str(getattr(self, name)), change, about)

    def _count_row(self, name: str) -> Row:
        label, choices, reads, about = _COUNTS[name]
        count = getattr(self.rules, name)

        def change(step: int) -> None:
            index = max(0, min(choices.index(count) + step, len(choices) - 1))
            self.rules = replace(self.rules, **{name: choices[index]})

        return Row(label, None, reads.format(count) if count else "none", change, about)

    def _location_row(self, location: Location) -> Row:
        count, site = self.locations.count(location), location.site

        def change(step: int) -> None:
            if step < 0 < count:
                self.locations.remove(location)
            elif step > 0 and count < _MOST_OF_A_LOCATION:
                self.locations = sorted([*self.locations, location], key=list(Location).index)

        about = f"It {site.about}. If there is only one, it is a landmark that joins maps."
        return Row(site.plural, None, str(count or "none"), change, about)
