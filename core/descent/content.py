"""What a run is played with: its depths, creatures, kits, boons and set pieces."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from itertools import product
from operator import add, mul
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from core.descent.fights.forms import Breed, Fighting, Names, Small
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
from core.text import counted, indefinite, joined

Some = Annotated[Whole, Field(ge=0, le=1000)]
Side = Annotated[Whole, Field(ge=14, le=80)]
Way = Literal["quiet", "rich"]
WAYS: tuple[Way, Way] = "quiet", "rich"
MOUTH, PRIZE = "+", "?"
_SOURCE = "the Descent's depths and boons"
_OF_USE_IN_FIGHTS = "treasure", "key", "arrow", "bomb", "health_potion", "bow", "shield"

Items = Annotated[tuple[ItemKind, ...], Field(max_length=30)]


class Start(NamedTuple):
    """What the player chose before the run."""

    kit: str = ""
    tier: int = 1


class Changes(Form):
    """Edits to the `Rules`, each by a path such as "dungeon.gear.*.uses"."""

    set: dict[str, Any] = Field(default_factory=dict)
    add: dict[str, Number] = Field(default_factory=dict)
    times: dict[str, Number] = Field(default_factory=dict)


class Tier(Changes):
    about: Label


class Kit(Changes):
    name: Label
    about: Label
    gift: Items = ()
    each_floor: Items = ()


class Boon(Kit):
    price: Small = 0
    """One with a price is sold by merchants, again and again, and not offered at shrines."""


class Mark(Form):
    """One thing that a letter of a plan stands for."""

    type: Annotated[Kind, BeforeValidator(loose_name)] | None = None
    creature: Name | None = None
    colour: Name | None = None
    logic: Logic | None = None
    movement_factor: Count | None = None
    guard: bool = False
    hint: Label = ""
    """For whoever steps here."""
    head: Small = 0
    """It appears only when the boss has lost this many."""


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


class Depth(Changes):
    name: Label
    about: Label
    shape: Literal["halls", "caves", "maze", "flooded", "chambers", "cavern", "cisterns"]
    hue: Literal["orange", "yellow", "green", "cyan", "blue", "purple", "grey"]
    width: Side
    height: Side
    creatures: dict[CreatureKind, Some] = Field(default_factory=dict)
    """The Dungeon's own, whose battles take one tick."""
    groups: Annotated[tuple[Count, ...], Field(max_length=10)] = ()
    """The points of each group of the content's creatures. The first guards the stairs."""
    props: Names = ()
    boulders: Small = 0
    """These and the props stand near the groups."""
    entrance: Piece | None = None
    snug: bool = False
    """Its pieces stand with their backs to its edge, so that no passage winds behind them."""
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
    """Multiplies the depth's creatures, or the points of the group round the prize."""
    prizes: tuple[Items, ...] = ()
    """One of these lies below, and the stairs say which."""
    merchant_after: tuple[Count, ...] = ()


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
    fights: Fighting | None = None
    """With these, fights are played blow by blow."""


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
    creatures: dict[Name, Breed] = Field(default_factory=dict)
    kits: dict[Name, Kit] = Field(default_factory=dict)
    tiers: tuple[Tier, ...] = ()
    """From the second on. Each keeps the rules of those before it."""

    @property
    def last_tier(self) -> int:
        return len(self.tiers) + 1

    @cached_property
    def rules_for(self) -> Callable[..., Rules]:
        """The numbers as changed for every floor, then by the depth, kit, tiers and boons."""
        return lru_cache(maxsize=128)(self._rules_for)

    def _rules_for(self, floor: int, boons: tuple[str, ...], start: Start | None = None) -> Rules:
        tree = Rules(dungeon=self.dungeon, descent=self.descent).model_dump(mode="json")
        kit, tier = start or Start()
        chosen = *([self.kits[kit]] if kit else []), *self.tiers[: tier - 1]
        taken = (self.boons[boon] for boon in boons)
        for changes in (self.every_floor, self.depths[floor - 1], *chosen, *taken):
            for edits, combine in (changes.set, None), (changes.add, add), (changes.times, mul):
                for path, value in edits.items():
                    _edit(tree, path.split("."), value, combine)
        rules = check(Rules, tree, _SOURCE)
        if fault := self._fault_in(rules.descent):
            raise BadInput(f"{_SOURCE}: {fault}")
        return rules

    def allows(self, floor: int, boons: tuple[str, ...], start: Start) -> bool:
        """Boons that are sound alone can add up past a limit, on this floor or a later one."""
        try:
            for number in range(floor, len(self.depths) + 1) if self.packs else ():
                self.rules_for(number, boons, start)
        except BadInput:
            return False
        return True

    def named(self, kinds: Iterable[str]) -> str:
        """'an ogre and 2 rats'."""
        names = Counter(self.creatures[kind].name for kind in kinds).items()
        parts = [counted(n, name) if n > 1 else with_article(name) for name, n in names]
        return joined(parts or ["nobody"])

    def _fault_in(self, rules: Descending) -> str | None:
        if not (fights := rules.fights) or not self.descent.fights:
            return None if fights is self.descent.fights else "'fights' cannot be set"
        if fights.heads != self.descent.fights.heads or rules.boss_heads != len(fights.heads):
            return "the boss's heads cannot be changed"
        return self._stranger((*fights.hunters, *fights.escort, *fights.heads))

    def _stranger(self, kinds: Iterable[str | None]) -> str | None:
        strangers = (kind for kind in kinds if kind and kind not in self.creatures)
        return next((unknown("creature", kind, self.creatures) for kind in strangers), None)

    @model_validator(mode="after")
    def _hangs_together(self) -> Self:
        if sum(not boon.price for boon in self.boons.values()) < len(self.boons_after) + 2:
            raise ValueError("there are too few boons to offer three each time")
        named = [mark.creature for marks in self.pieces.legend.values() for mark in marks]
        if fault := self._stranger([*named, *(k for depth in self.depths for k in depth.props)]):
            raise ValueError(fault)
        if not (fights := self.descent.fights):
            return self
        for kind, breed in self.creatures.items():
            if fault := self._stranger([*breed.splits, breed.calls]):
                raise ValueError(f"creatures.{kind}: {fault}")
            if breed.from_floor > len(self.depths):
                raise ValueError(f"creatures.{kind}.from_floor: the last is {len(self.depths)}")
            if set(fights.heads) & {*breed.splits, breed.calls, breed.from_floor and kind}:
                raise ValueError(f"creatures.{kind}: the boss appears only in its lair")
        useful = [*_OF_USE_IN_FIGHTS, *fights.blades]
        for section, entries in ("boons", self.boons), ("kits", self.kits):
            for name, entry in entries.items():
                for item in sorted({*entry.gift, *entry.each_floor}.difference(useful)):
                    raise ValueError(f"{section}.{name}: {unknown('gift', item, useful)}")
        return self


SECTIONS = (
    Section("descent.boons", Boon),
    Section("descent.kits", Kit),
    Section("descent.creatures", Breed),
    Section("descent.pieces.optional", Piece),
)


def load_content(packs: Iterable[Source | Pack] = ()) -> DescentContent:
    """What the data files hold now, as these packs change it."""
    path, pieces = DATA / "descent.json", DATA / "descent-pieces.json"
    parts = {"dungeon": standard_numbers(), "pieces": check(Pieces, read_json(pieces), pieces)}
    packs = read_packs(packs)
    content = load(DescentContent, read_json(path) | parts, path, SECTIONS, packs)
    for pack, section in product(packs, SECTIONS[:2]):  # Or a path would fail only in play.
        for place, name, _ in pack.entries(section):
            try:
                if section.form is Boon:
                    content.rules_for(1, (name,))
                for floor in range(len(content.depths)) if section.form is Kit else ():
                    content.rules_for(floor + 1, (), Start(name, content.last_tier))
            except BadInput as fault:
                raise BadInput(f"{place}: {str(fault).removeprefix(f'{_SOURCE}: ')}") from None
    return content


def with_article(name: str) -> str:
    return f"the {name}" if name[0].isupper() else indefinite(name)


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
