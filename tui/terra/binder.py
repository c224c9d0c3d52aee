"""The part of the notebook that one player may see, by the table's rule, with their pencil."""

from dataclasses import dataclass

from core.terra import Notebook
from core.terra.model.things import NotebookLevel
from core.terra.notebook.fitting import clash
from core.terra.notebook.page import Spot
from core.terra.notebook.pencil import Fragment, Pencil


@dataclass(frozen=True, slots=True)
class Binder:
    notebook: Notebook  # With the level off, one that has heard nothing.
    owner: str
    level: NotebookLevel
    pencil: Pencil

    @property
    def full(self) -> bool:
        return self.level is NotebookLevel.FULL

    @property
    def blank(self) -> bool:
        return self.level is NotebookLevel.OFF

    @property
    def here(self) -> Spot:
        """Where the owner stands. On blank paper, where they began."""
        return self.notebook.spot(self.owner)

    def shows(self, name: str) -> bool:
        return self.full or (name == self.owner and not self.blank)

    def fragments(self) -> list[Fragment]:
        """The one that the owner is on, then the largest, then the others by their letters."""
        atlas, here = self.notebook.atlas, self.here.page
        others = [p for p in atlas.pages if p is not here and any(map(self.shows, p.starts))]
        largest = max(others, key=lambda page: len(page.visited), default=None)
        others.sort(key=lambda page: (page is not largest, page.letter))
        return self.pencil.fragments(atlas, [here, *others])

    def objection(self, fragment: Fragment) -> str | None:
        """What the messages have against a guess. Only the full notebook checks."""
        base, *laid = fragment.shifts if self.full else [fragment.page]
        rules, fitter = self.notebook.setup.rules, self.notebook.deductions.fitter
        for page in laid:
            shift = fragment.shifts[page]
            if reason := clash(base, page, shift, rules):
                return reason
            if not fitter.may_be_same(Spot(base, shift), Spot(page, (0, 0))):
                return "a fall, a current, a shot or a flight rules it out"
        return None
