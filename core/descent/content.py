"""What a run is played with: its depths, stairs, boons and set pieces."""

from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from operator import add, mul
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.model.numbers import (
    Amount,
    Count,
    CreatureKind,
    ItemKind,
    Numbers,
    Reach,
    Share,
    standard_numbers,
)
from core.errors import BadInput, unknown
from core.play.packs import Pack, Packed, Section, Source, load, read_packs
from core.store.files import DATA, read_json
from core.store.forms import Form, Label, Name, Number, Whole, check, loose_name

Some = Annotated[Whole, Field(ge=0, le=1000)]
Side = Annotated[Whole, Field(ge=36, le=80)]
Way = Literal["quiet", "rich"]
WAYS: tuple[Way, Way] = "quiet", "rich"
MOUTH, PRIZE = "+", "?"
_SOURCE = "the Descent's depths and boons"


class Changes(Form):
    """Edits to the `Rules`, each by a path such as "dungeon.gear.*.uses"."""

    set: dict[str, Any] = Field(default_factory=dict)
    add: dict[str, Number] = Field(default_factory=dict)
    times: dict[str, Number] = Field(default_factory=dict)


class Boon(Changes):
    name: Label
    about: Label
    gift: tuple[ItemKind, ...] = ()
    each_floor: tuple[ItemKind, ...] = ()


class Depth(Changes):
    name: Label
    about: Label
    shape: Literal["halls", "caves", "maze", "flooded"]
    hue: Literal["orange", "yellow", "green", "cyan", "blue", "purple", "grey"]
    width: Side
    height: Annotated[Whole, Field(ge=24, le=80)]
    creatures: dict[CreatureKind, Some]
    hunters_after: Count
    hunters_every: Count
    assassins: Share = 0
    """The share of assassins among the hunters."""


class Stairs(Form):
    """What lies at the foot of one kind of stairs."""

    about: Label
    loot: Some
    treasure: Some
    pieces: Annotated[Whole, Field(ge=0, le=6)]
    creatures: Amount
    """Multiplies the depth's creatures."""


class Descending(Form):
    """The rules that only the Descent has."""

    light: Reach
    wakes_within: Reach
    """A sleeper in sight wakes when the player is this near."""
    earshot: Reach
    rest: Some
    """Health regained on the stairs."""
    heals_per_battle: Some
    head_start: Some
    """Ticks added to each depth's `hunters_after`."""
    most_hunters: Count
    allies_follow: Some
    turner_charges: Count
    boss_heads: Count
    boss_reels_for: Count


class Rules(Form):
    dungeon: Numbers
    descent: Descending


class Points(Form):
    stairs: dict[Way, Some]
    treasure: Some
    kills: dict[CreatureKind, Some]
    head: Some
    victory: Count
    health: Some


class Mark(Form):
    """One thing that a letter of a plan stands for."""

    type: Annotated[Kind, BeforeValidator(loose_name)]
    colour: Name | None = None
    logic: Logic | None = None
    movement_factor: Count | None = None
    guard: bool = False
    """A creature that never leaves its post."""


class Piece(Form):
    """A set piece: a walled room with one mouth, which may be turned and mirrored."""

    hint: Label = ""
    from_floor: Count = 1
    elsewhere: tuple[ItemKind, ...] = ()
    """Items for it that lie somewhere else on the floor."""
    plans: Annotated[tuple[tuple[str, ...], ...], Field(min_length=1)]

    @model_validator(mode="after")
    def _well_formed(self) -> Self:
        for plan in self.plans:
            if len({*map(len, plan)}) != 1 or max(len(plan), len(plan[0])) > 21:
                raise ValueError("a plan's rows must be equally long, and its sides at most 21")
            if "".join(plan).count(MOUTH) != 1 or MOUTH not in plan[-1][1:-1]:
                raise ValueError(f"a plan needs one '{MOUTH}', in its last row")
        return self


class Pieces(Form):
    legend: dict[str, tuple[Mark, ...]]
    entrance: Piece
    landing: Piece
    lair: Piece
    optional: dict[Name, Piece]

    @model_validator(mode="after")
    def _known_letters(self) -> Self:
        for piece in (self.entrance, self.landing, self.lair, *self.optional.values()):
            letters = {letter for plan in piece.plans for row in plan for letter in row}
            for letter in sorted(letters - {*self.legend, MOUTH, PRIZE}):
                raise ValueError(f"a plan has the letter '{letter}', which is not in the legend")
        return self


class DescentContent(Packed):
    """`data/descent.json`, the set pieces, and the Dungeon's numbers."""

    dungeon: Numbers
    pieces: Pieces
    descent: Descending
    every_floor: Changes
    depths: Annotated[tuple[Depth, ...], Field(min_length=1, max_length=50)]
    stairs: Annotated[dict[Way, Stairs], Field(min_length=2)]
    loot: Annotated[dict[ItemKind, Count], Field(min_length=1)]
    """Weights, as in `prizes`."""
    prizes: Annotated[dict[ItemKind, Count], Field(min_length=1)]
    boons_after: tuple[Count, ...]
    boons: dict[Name, Boon]
    points: Points

    @cached_property
    def rules_for(self) -> Callable[[int, tuple[str, ...]], Rules]:
        """The Dungeon's numbers as changed for every floor, then by the depth, then by boons."""
        return lru_cache(maxsize=64)(self._rules_for)

    def _rules_for(self, floor: int, boons: tuple[str, ...]) -> Rules:
        tree = Rules(dungeon=self.dungeon, descent=self.descent).model_dump(mode="json")
        for changes in (self.every_floor, self.depths[floor - 1], *(self.boons[b] for b in boons)):
            for edits, combine in (changes.set, None), (changes.add, add), (changes.times, mul):
                for path, value in edits.items():
                    _edit(tree, path.split("."), value, combine)
        return check(Rules, tree, _SOURCE)

    @model_validator(mode="after")
    def _enough_boons(self) -> Self:
        if len(self.boons) < len(self.boons_after) + 2:
            raise ValueError("there are too few boons to offer three each time")
        return self


SECTIONS = Section("descent.boons", Boon), Section("descent.pieces.optional", Piece)


def load_content(packs: Iterable[Source | Pack] = ()) -> DescentContent:
    """What the data files hold now, as these packs change it."""
    path, pieces = DATA / "descent.json", DATA / "descent-pieces.json"
    parts = {"dungeon": standard_numbers(), "pieces": check(Pieces, read_json(pieces), pieces)}
    packs = read_packs(packs)
    content = load(DescentContent, read_json(path) | parts, path, SECTIONS, packs)
    for pack in packs:  # A boon's paths would otherwise be tried only when it is picked.
        for place, boon, _ in pack.entries(SECTIONS[0]):
            try:
                content.rules_for(1, (boon,))
            except BadInput as fault:
                raise BadInput(f"{place}: {str(fault).removeprefix(f'{_SOURCE}: ')}") from None
    return content


def _edit(
    tree: object, path: list[str], value: Any, combine: Callable[[Any, Any], Any] | None
) -> None:
    first, *rest = path
    if not isinstance(tree, dict) or first not in (*tree, "*"):
        known = tree if isinstance(tree, dict) else ()
        raise BadInput(f"{_SOURCE}: {unknown('part of a path', first, known)}")
    for key in list(tree) if first == "*" else [first]:
        if rest:
            _edit(tree[key], rest, value, combine)
        elif combine is None:
            tree[key] = value.copy() if isinstance(value, dict) else value
        elif isinstance(tree[key], int | float):
            tree[key] = combine(tree[key], value)
        else:
            raise BadInput(f"{_SOURCE}: '{key}' in a path is not a number")
