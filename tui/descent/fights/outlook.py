"""A blow-by-blow run on the map's screen: creatures, marks, the forecast and the move aimed at."""

from dataclasses import replace
from functools import lru_cache

from rich.cells import cell_len
from rich.style import Style
from rich.text import Text

from core.descent.commands import Act, Bash, Fire, Throw
from core.descent.fights.forecast import harms
from core.descent.fights.fray import BOMB, Did, Foe
from core.descent.fights.ground import square
from core.descent.fights.verbs import after, is_bump
from core.descent.view import View as Sight
from core.dungeon.model.commands import MOVES, WAIT
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from core.errors import Refused
from core.grid import Direction, Tile
from tui.descent.fights.wording import foretold, habit, initial, intent, letters_of
from tui.descent.outlook import DescentOutlook
from tui.dungeon.glyphs import GLYPHS
from tui.dungeon.log import Log
from tui.dungeon.widgets.panels import condition
from tui.dungeon.widgets.pictures import enemy_style
from tui.dungeon.widgets.scene import Scene
from tui.dungeon.wording import capital
from tui.kit import keys
from tui.kit.canvas import SMALLEST
from tui.kit.glyphs import Glyph
from tui.kit.palette import Palette
from tui.kit.view import View

FIRE, THROW, BASH = keys.SLOTS[:3]

_WIDTH, _MOST_FOES = 25, 7  # on the smallest screen
_ARROWS = {Direction.LEFT: "←", Direction.UP: "↑", Direction.DOWN: "↓", Direction.RIGHT: "→"}
_SAFE = {glyph.emoji: glyph.safe for glyph in GLYPHS.values()}
_ABOUT = {
    Kind.TREASURE: "For a bribe, for a merchant, or for your score.",
    Kind.DOOR: "Opens to any key, which it keeps. A blast breaks it.",
    Kind.BOULDER: "Walk into it to push it, or bash it to roll it. It crushes for {r.boulder}.",
    Kind.SWAMP: "Whoever steps in cannot walk in the next tick, and so cannot dodge.",
    Kind.SWITCH_DOOR: "You can see through them, but not pass or shoot. A blast breaks them.",
    Kind.WALL: "One who is shoved into it is stunned.",
    Kind.BOMB: "Thrown up to {r.throw_range} tiles. A tick later it deals {r.bomb} in a square.",
    Kind.ARROW: "Deals {r.arrow}, along a clear line.",
    Kind.BOW: "Fires arrows.",
    Kind.SHIELD: "A bash shoves two tiles. Into anything, it deals {r.slam} and stuns.",
    Kind.HEALTH_POTION: "Restores {r.potion} health.",
}


def outlook_of(page: View, sight: Sight, log: Log, aim: Act | None = None) -> DescentOutlook:
    return FightOutlook(page, sight, log, aim) if sight.fray else DescentOutlook(page, sight, log)


def alarm_style(page: View) -> Style:
    return (
        Style(reverse=True, bold=True) if page.palette.depth == "none" else page.palette.tile("red")
    )


class FightOutlook(DescentOutlook):
    shows_health_and_pack = False  # Its own lines show them.

    def __init__(self, page: View, sight: Sight, log: Log, aim: Act | None) -> None:
        super().__init__(page, sight, log)
        assert sight.fray
        self.fray, self._aim = sight.fray, aim

    def scene(self, focus: Tile | None) -> Scene:
        scene, sight, palette = super().scene(focus), self.sight, self.page.palette
        signs, marks, here = dict(scene.signs), dict(scene.marks), self.fray.at
        for at, (letters, _) in self._remembered().items():
            signs[at] = Glyph(letters, letters)  # An emoji cannot be faded.
            marks[at] = palette.dim + Style(bold=False, dim=True)
        threats = list(self.fray.threats())
        danger = palette.tile("red") + Style(underline=palette.depth == "none")
        for at, damage in sight.marks.items():
            sources = [threat for threat in threats if at in threat.tiles]
            sign = "@" if at == here else "!" if sources[1:] else _sign(sources[0].by)
            text = (
                f"{sign}{damage}" if damage < 10 else "@!" if at == here else str(min(damage, 99))
            )
            if at != here or self.page.shell.glyph_set == "ascii":
                signs[at] = Glyph(text, text)
            marks[at] = danger
        for foe in self.fray.foes:
            signs[foe.at] = _glyph(foe)
            is_marked = foe.at in sight.marks and palette.depth != "none"
            marks[foe.at] = danger if is_marked else self._style(foe)
        if sight.over == "dead":
            signs[here] = scene.signs[here]
        for at, text in self._aimed_at().items():
            marks[at] = palette.tile("cyan")
            if at != here and not self.fray.foe_at(at) and at not in sight.marks:
                signs[at] = Glyph(text, text)
        return replace(scene, signs=signs, marks=marks, may_zoom=False)  # Marks read best small.

    def _remembered(self) -> dict[Tile, tuple[str, str]]:
        """The letters and the name of each that is out of sight."""
        sight, breeds = self.sight, self.sight.content.creatures
        kinds = {at: (kind, "z") for at, kind in sight.sleepers.items() if at not in sight.visible}
        kinds |= {each.at: (each.kind, ".") for each in sight.lost if each.at != self.fray.at}
        return {at: (initial(breeds[k]) + sign, breeds[k].name) for at, (k, sign) in kinds.items()}

    def _aimed_at(self) -> dict[Tile, str]:
        fray = self.fray
        match self._aim:
            case Fire(at) as fire:
                line = fray.ground.flight(fray.at, at, [foe.at for foe in fray.foes])
                bursts = (to for fuse in after(fray, fire).fuses for to in fuse.tiles)
                return dict.fromkeys([*(line or ()), *fray.ground.open.intersection(bursts)], "++")
            case Throw(at):
                return dict.fromkeys(square(at) & fray.ground.open, "++")
            case Bash() as bash:
                later = after(fray, bash)
                ends = [deed.at for deed in later.deeds if deed.did is Did.SHOVED]
                return dict.fromkeys([*ends, *later.ground.boulders - fray.ground.boulders], "++")
        return {}

    def _style(self, foe: Foe) -> Style:
        palette = self.page.palette
        if not foe.is_hostile:
            return palette.tile("green") if foe.ally else palette.bold("purple")
        if foe.is_off_guard and palette.depth != "none":
            return palette.tile("blue" if foe.stunned else "purple")
        return enemy_style(palette)

    def _icon(self, foe: Foe) -> Text:
        return Text.assemble((self.page.glyph(_glyph(foe)), self._style(foe)))

    def aims(self) -> list[Text]:
        sight = self.sight
        lines = [*condition(self.page, self.world, _WIDTH), *self._arms()]
        lines += self._forecast() if sight.in_danger and not sight.over else [Text()]
        foes = sorted(sight.foes, key=lambda foe: (not foe.marks, not foe.is_hostile))
        most = _MOST_FOES + max(0, self.page.size.height - SMALLEST[1]) // 2
        lines += map(self._line, foes[:most])
        for fuse in self.fray.fuses[:1]:
            name = sight.content.creatures[fuse.kind].name if fuse.kind != BOMB else "your bomb"
            text = f"   {name:.12}".ljust(_WIDTH - 8) + f"blast *{fuse.damage}"
            lines.append(Text(text, self.page.palette.bold("red")))
        latest = [*dict.fromkeys(self._remembered().values())][::-1]
        for letters, name in latest[: max(0, 5 - len(foes))]:
            text = f"{letters} {name:.11}".ljust(_WIDTH - 9) + "last seen"
            lines.append(Text(text, self.page.palette.dim))
        score, *clocks = super().aims()
        return [*lines, *[Text()] * bool(foes), *clocks, *[score] * (len(foes) < most)]

    def _arms(self) -> list[Text]:
        """What each key has to work with."""
        fray, name = self.fray, self.page.key_name
        bash = f"bash in {fray.winded}" if fray.winded else "bash ready"
        shield = fray.terms.has_shield
        blow = f"blow {fray.terms.blow}" + " key" * bool(self.sight.player.first(Kind.KEY))
        cells = (
            (name(FIRE), f"arrow ×{fray.arrows}", fray.arrows and fray.terms.has_bow),
            (name(THROW), f"bomb ×{fray.bombs}", fray.bombs),
            (name(BASH), bash if shield else "no shield", shield and not fray.winded),
            (name(keys.USE), f"potion ×{fray.potions}", fray.potions),
            ("", blow, True),
            ("", f"treasure {fray.treasure}", fray.treasure),
        )
        return _in_two_columns(cells, self.page.palette)

    def _forecast(self) -> list[Text]:
        palette, fray, costs = self.page.palette, self.fray, harms(self.fray)

        def cell(sign: str, act: Act) -> Text:
            if is_bump(fray, act):
                return Text(f"{sign}×  ", palette.faint)
            cost = "KO" if costs[act] >= fray.health else costs[act]
            return Text(f"{sign}{cost:<3}", palette.bad if cost else palette.good)

        heading = " DANGER " + "· held fast " * bool(fray.held)
        caption = "" if fray.held else " harm by move"
        cells = [cell(sign, MOVES[direction]) for direction, sign in _ARROWS.items()]
        return [
            Text.assemble((heading, alarm_style(self.page)), (caption, palette.dim)),
            Text().join([*cells, cell("wait ", WAIT)]),
        ]

    def _line(self, foe: Foe) -> Text:
        palette, doing, heavy = self.page.palette, intent(self.fray, foe), foe.breed.heavy
        ink = palette.bold("red")
        if foe.marks and heavy:
            doing = f"{heavy.name} {_sign(foe)}{heavy.damage}"
        elif self.fray.would_strike(foe):
            doing = doing.upper()
        else:
            ink = palette.dim
        name = foe.breed.name.split()[-1]
        health = f"{foe.health}hp" if self.page.shell.glyph_set == "ascii" else f"♥{foe.health}"
        line = Text.assemble(self._icon(foe), f" {name:.9} ", (health, palette.strong))
        line.truncate(_WIDTH - len(doing) - 1, pad=True)
        return line.append(" ").append(doing, ink)

    def aims_in_full(self) -> list[Text]:
        content, (kit, tier), palette = self.sight.content, self.sight.start, self.page.palette
        chosen = content.kits.get(kit)
        lines = [Text.assemble(f"{chosen.name}  ", (chosen.about, palette.dim))] if chosen else []
        for number, rule in enumerate(content.tiers[: tier - 1], 2):
            lines.append(Text.assemble(f"Tier {number}  ", (rule.about, palette.dim)))
        lines.append(Text(f"The next bribe costs {self.fray.price} treasure."))
        return [*super().aims_in_full(), Text(), *lines]

    def name(self, seen: Seen) -> str:
        return "Water" if seen.thing.kind is Kind.SWAMP else super().name(seen)

    def about(self, thing: Thing) -> str:
        rules = self.fray.terms.rules
        if thing.kind in rules.blades:
            return f"Adds {rules.blades[thing.kind]} to each blow. Only your best blade counts."
        return _ABOUT[thing.kind].format(r=rules) if thing.kind in _ABOUT else super().about(thing)

    def _described(self, seen: Seen, at: Tile) -> str:
        is_stairs = seen.thing.kind is Kind.EXIT
        return super()._described(seen, at) if is_stairs else self.about(seen.thing)

    def story(self, at: Tile) -> list[Text]:
        sight, palette, told = self.sight, self.page.palette, []
        if self._aim:
            return [self._outcome(self._aim)]
        if foe := self.fray.foe_at(at):
            state = f" {capital(foe.breed.name)}, {foe.health} of {foe.breed.health} health. "
            told.append(Text.assemble(self._icon(foe), (state, palette.strong), habit(foe.breed)))
        elif memory := self._remembered().get(at):
            told.append(Text(f"The {memory[1]} was last seen here."))
        if at in sight.marks:
            told.append(Text(f"Marked: {sight.marks[at]} damage after your move.", palette.bad))
        says_it_all = told and not sight.known[at] and at != self.fray.at
        return told if says_it_all else told + super().story(at)

    def _outcome(self, act: Act) -> Text:
        palette = self.page.palette
        try:
            text = Text(foretold(self.fray, act))
        except Refused as refusal:
            text = Text(f"{capital(str(refusal))}.", palette.bad)
        verb = capital(str(act).split()[0]).replace("Interact", "Bribe").replace("Use", "Drink")
        return Text.assemble((f"{verb}: ", palette.title), text)

    def landmarks(self) -> set[Tile]:
        return super().landmarks() | {foe.at for foe in self.fray.foes}


@lru_cache(4)
def _in_two_columns(cells: tuple[tuple[str, str, int], ...], palette: Palette) -> list[Text]:
    """Each cell is a key, its words, and whether there is anything to use."""
    lines: list[Text] = []
    for index, (key, words, is_there) in enumerate(cells):
        ink, key_ink = (palette.text, palette.key) if is_there else (palette.dim, palette.dim)
        text = Text.assemble((f"{key} " * bool(key), key_ink), (words, ink))
        if index % 2:
            lines[-1].append_text(text)
        else:
            text.pad_right(14 - text.cell_len)
            lines.append(text)
    return lines


def _glyph(foe: Foe) -> Glyph:
    emoji, letters = foe.breed.emoji, letters_of(foe)
    return Glyph(emoji if cell_len(emoji) == 2 else letters, letters, _SAFE.get(emoji, ""))


def _sign(by: Foe | None) -> str:
    """It leads the eye from a marked tile to whoever marked it."""
    if not (by and (heavy := by.breed.heavy)):
        return "*"
    if heavy.shape != "line":
        return "/" if heavy.shape == "ring" else "%"
    dx, dy = by.aim
    return "→" if dx > 0 else "←" if dx else "↓" if dy > 0 else "↑"
