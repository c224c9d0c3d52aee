"""The part of the notebook that one player may see, by the table's rule, with their pencil."""

from dataclasses import dataclass

from core.terra import Notebook
from core.terra.model.things import NotebookLevel
from core.terra.notebook.fitting import clash
from core.terra.notebook.page import Page, Spot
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
        """The one that the owner is on, then the others, the largest first."""
        here = self.here.page

        def rank(page: Page) -> tuple[bool, int, bool]:
            return page is not here, -len(page.visited), self.owner not in page.starts

        atlas = self.notebook.atlas
        pages = [page for page in atlas.pages if page is here or any(map(self.shows, page.starts))]
        return self.pencil.fragments(atlas, sorted(pages, key=rank))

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
