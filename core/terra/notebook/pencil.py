"""What a player adds by hand: notes, walls, and guesses at how two fragments lie together."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from core.errors import Refused
from core.grid import Direction, Tile
from core.terra.model.things import edge
from core.terra.notebook.atlas import Atlas
from core.terra.notebook.page import Page, Spot, minus, plus
from core.text import plain

LONGEST_NOTE = 40
MOST_MARKS = 5000

Anchor = tuple[int, Tile]
"""A `Spot` as it is saved: its page's number, and its tile."""


def anchor(spot: Spot) -> Anchor:
    return spot.page.number, spot.tile


@dataclass(slots=True)
class Fragment:
    """A page, and any others that a guess lays on it. It counts tiles as its first page does."""

    shifts: dict[Page, Tile]  # where each page's (0, 0) lies

    @property
    def page(self) -> Page:
        return next(iter(self.shifts))

    @property
    def name(self) -> str:
        return "+".join(page.letter for page in self.shifts)

    def spots(self, tile: Tile) -> list[Spot]:
        """The tile on each of the pages."""
        return [Spot(page, minus(tile, shift)) for page, shift in self.shifts.items()]

    def place(self, spot: Spot | None) -> Tile | None:
        """Where a spot lies on this fragment, if it does."""
        if spot is None or (spot := spot.now).page not in self.shifts:
            return None
        return plus(spot.tile, self.shifts[spot.page])

    def with_laid(self, other: "Fragment", shift: Tile) -> "Fragment":
        laid = {page: plus(own, shift) for page, own in other.shifts.items()}
        return Fragment(self.shifts | laid)


@dataclass(slots=True)
class Pencil:
    """Nothing here is checked, and nothing is deduced from it."""

    notes: dict[Anchor, str] = field(default_factory=dict)
    walls: list[tuple[Anchor, Direction]] = field(default_factory=list)
    guesses: list[tuple[Anchor, Anchor]] = field(default_factory=list)  # "these are one tile"

    def __len__(self) -> int:
        return len(self.notes) + len(self.walls) + len(self.guesses)

    def fragments(self, atlas: Atlas, pages: Sequence[Page]) -> list[Fragment]:
        """The pages in their order, with those that a guess lays together as one."""
        fragments = [Fragment({page: (0, 0)}) for page in pages]
        for guess in self.guesses:
            ends = [
                (index, tile)
                for end in guess
                for index, fragment in enumerate(fragments)
                if (tile := fragment.place(_spot(atlas, end))) is not None
            ]
            if len(ends) == 2 and ends[0][0] != ends[1][0]:
                (first, here), (second, there) = sorted(ends)
                laid = fragments.pop(second)
                fragments[first] = fragments[first].with_laid(laid, minus(here, there))
        return fragments

    def notes_on(self, atlas: Atlas, fragment: Fragment) -> dict[Tile, str]:
        notes: dict[Tile, str] = {}
        for at, text in self.notes.items():
            if (tile := fragment.place(_spot(atlas, at))) is not None:
                notes[tile] = f"{notes[tile]}; {text}" if tile in notes else text
        return notes

    def walls_on(self, atlas: Atlas, fragment: Fragment) -> Iterator[tuple[Tile, Direction]]:
        for at, side in self.walls:
            if (tile := fragment.place(_spot(atlas, at))) is not None:
                yield tile, side

    def write(self, atlas: Atlas, fragment: Fragment, tile: Tile, text: str) -> None:
        """Replace the tile's note. No text rubs it out."""
        if len(text) > LONGEST_NOTE:
            raise Refused(f"a note has at most {LONGEST_NOTE} characters")
        notes = self.notes.items()
        kept = {at: note for at, note in notes if fragment.place(_spot(atlas, at)) != tile}
        if text := plain(text).strip():
            self._check_room()
            kept[anchor(_home(fragment, tile))] = text
        self.notes = kept

    def toggle_wall(self, atlas: Atlas, fragment: Fragment, tile: Tile, side: Direction) -> None:
        kept = [
            (at, other_side)
            for at, other_side in self.walls
            if (there := fragment.place(_spot(atlas, at))) is None
            or edge(there, other_side) != edge(tile, side)
        ]
        if len(kept) == len(self.walls):
            self._check_room()
            kept.append((anchor(_home(fragment, tile)), side))
        self.walls = kept

    def guess(self, one: Spot, other: Spot) -> None:
        self._check_room()
        self.guesses.append((anchor(one), anchor(other)))

    def take_apart(self, atlas: Atlas, fragment: Fragment) -> bool:
        """Withdraw the latest guess that holds the fragment together, if there is one."""
        for guess in reversed(self.guesses):
            if fragment.place(_spot(atlas, guess[0])) is not None:
                self.guesses.remove(guess)
                return True
        return False

    def settle(self, atlas: Atlas) -> list[bool]:
        """Drop the guesses whose pages have since been joined. Tells whether each was right."""
        verdicts = []
        for guess in list(self.guesses):
            one, other = (_spot(atlas, end) for end in guess)
            if one and other and one.page is other.page:
                self.guesses.remove(guess)
                verdicts.append(one == other)
        return verdicts

    def to_json(self) -> dict[str, Any]:
        def flat(at: Anchor) -> list[int]:
            return [at[0], *at[1]]

        return {
            "notes": [[flat(at), text] for at, text in self.notes.items()],
            "walls": [[flat(at), side] for at, side in self.walls],
            "guesses": [[flat(one), flat(other)] for one, other in self.guesses],
        }

    def _check_room(self) -> None:
        if len(self) >= MOST_MARKS:
            raise Refused(f"the limit is {MOST_MARKS:,} pencil marks")


def _spot(atlas: Atlas, at: Anchor) -> Spot | None:
    origin = atlas.origins.get(at[0])
    return origin and Spot(origin.page, at[1]).now


def _home(fragment: Fragment, tile: Tile) -> Spot:
    """A mark belongs to the page that knows its tile, and goes with it if a guess is withdrawn."""
    spots = fragment.spots(tile)
    return next((spot for spot in spots if spot.page.knows(spot.tile)), spots[0])
