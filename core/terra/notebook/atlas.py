"""All the fragments of a game, and the proofs that join them."""

from collections.abc import Hashable, Iterator
from itertools import count
from string import ascii_uppercase

from core.terra.model.locations import Terrain
from core.terra.model.things import Setup
from core.terra.notebook.page import Page, Spot, minus


class Atlas:
    """Two fragments are joined when a tile of one is proved to be a tile of the other."""

    def __init__(self, setup: Setup, joining: bool) -> None:
        """Without `joining`, one player's fragments are never joined to another's."""
        self.setup = setup
        self.joining = joining
        self.pages: list[Page] = []  # those that are not part of another, the oldest first
        self.origins: dict[int, Spot] = {}  # of every page that was ever begun, by its number
        self.leads: dict[Spot, Spot] = {}  # where each pit or river tile was found to carry one
        self._landmarks: dict[tuple[Hashable, str], Spot] = {}
        self._unsorted_leads: list[tuple[Spot, Spot]] = []

    def begin(self, name: str, number: int) -> Spot:
        """A new fragment, for a player who has lost their bearings."""
        used = {page.letter for page in self.pages}
        page = Page(self.setup, number, next(free for free in _letters() if free not in used))
        page.starts[name] = 0, 0
        page.exit_side = self.pages[0].exit_side if self.pages else None
        page.weigh_doubts(self.pages)
        self.pages.append(page)
        self.origins[number] = Spot(page, (0, 0))
        return self.origins[number]

    @property
    def knows_the_exit(self) -> bool:
        return any(page.exit for page in self.pages)

    def may_join(self, one: Page, other: Page) -> bool:
        return one is not other and (self.joining or one.starts.keys() == other.starts.keys())

    def join(self, one: Spot, other: Spot) -> None:
        """The two are the same tile. The older page takes in the newer."""
        kept, gone = sorted((one.now, other.now), key=lambda spot: spot.page.number)
        if not self.may_join(kept.page, gone.page):
            return
        shift = minus(kept.tile, gone.tile)
        kept.page.absorb(gone.page, shift)
        gone.page.joined = Spot(kept.page, shift)
        self.pages.remove(gone.page)
        kept.page.weigh_doubts(self.pages)
        self._unsorted_leads += self.leads.items()
        self.leads = {}

    def meet(self, landmark: Hashable, spot: Spot) -> None:
        """Something of which there is only one is at `spot`."""
        finder = "" if self.joining else next(iter(spot.page.starts))
        self.join(self._landmarks.setdefault((landmark, finder), spot), spot)

    def forget(self, landmark: Hashable) -> None:
        for finder in "", *self.setup.names:
            self._landmarks.pop((landmark, finder), None)

    def lead(self, entry: Spot, landing: Spot) -> None:
        """A pit or the current carries a player from `entry` to `landing`."""
        self._unsorted_leads.append((entry, landing))

    def follow_leads(self) -> None:
        """Make every join that pits and the river prove. One join may prove the next."""
        while self._unsorted_leads:
            leads = [*self.leads.items(), *self._unsorted_leads]
            self.leads, self._unsorted_leads = {}, []
            self._sort(leads)
            for chain in self._chains():
                self._measure(chain)

    def _sort(self, leads: list[tuple[Spot, Spot]]) -> None:
        """One entry has one landing, and one landing has one entry."""
        entries: dict[Spot, Spot] = {}
        twins = []
        for old_entry, old_landing in leads:
            entry, landing = old_entry.now, old_landing.now
            twins.append((self.leads.setdefault(entry, landing), landing))
            twins.append((entries.setdefault(landing, entry), entry))
        for one, other in twins:
            if one != other:
                self.join(one, other)

    def _chains(self) -> list[list[Spot]]:
        """Each run of leads that has a beginning. A closed loop has nothing more to prove."""
        landings = set(self.leads.values())
        chains = [[entry] for entry in self.leads if entry not in landings]
        for chain in chains:
            while chain[-1] in self.leads and len(chain) <= len(self.leads):
                chain.append(self.leads[chain[-1]])
        return [chain for chain in chains if chain[-1] not in self.leads]

    def _measure(self, chain: list[Spot]) -> None:
        """What the number of pits and the river's length prove about a run."""
        rules = self.setup.rules
        last = chain[-1].now
        ground = last.page.terrain.get(last.tile)
        if ground is Terrain.PIT:
            for pit, same in zip(chain, chain[rules.pits :], strict=False):
                self.join(pit, same)
            if len(chain) == rules.pits:
                self.lead(last, chain[0])
        elif ground is Terrain.MOUTH or len(chain) == rules.river - 1:
            first = int(ground is not Terrain.MOUTH)
            for tiles_to_the_mouth, spot in enumerate(reversed(chain), first):
                self.meet((Terrain.RIVER, tiles_to_the_mouth), spot)


def _letters() -> Iterator[str]:
    yield from ascii_uppercase
    for number in count(2):
        yield from (f"{letter}{number}" for letter in ascii_uppercase)
