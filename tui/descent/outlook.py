"""The Descent as the map's screen sees it: only the player's view."""

from collections import defaultdict
from collections.abc import Sequence
from math import dist

from rich.text import Text

from core.descent.view import View as Sight
from core.dungeon.model.actors import Creature
from core.dungeon.model.bitgrid import Box
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.view import Seen
from core.grid import Tile, square
from core.text import counted
from tui.descent.wording import BOSS, are_bars, below, prospects
from tui.dungeon import glyphs
from tui.dungeon.explain import forecast_in_full, in_play
from tui.dungeon.log import Log
from tui.dungeon.widgets.outlook import Foe, Outlook
from tui.dungeon.widgets.pictures import enemy_style
from tui.dungeon.widgets.scene import (
    BRIGHTEST,
    DIMMEST,
    REMEMBERED,
    Scene,
    looked_up,
    player_sign,
    standing_in,
)
from tui.kit.view import View

_SOON = 20  # Ticks before a hunter at which the clock turns red.
_NAMES = {Kind.EXIT: "Stairs", Kind.ZOMBIE: "Zombie"}
_ABOUT = {
    Kind.KEY: "Opens any one door. You can carry one at a time.",
    Kind.DOOR: "Opens to any key, which it keeps, or to a sun stone.",
    Kind.TREASURE: "Bribes a mercenary, goes into recipes, or adds to your score.",
    Kind.TIME_PORTAL: "Sends you {n.time_portal_ticks} ticks back, once. You keep your pack.",
    Kind.INVINCIBILITY_POTION: "For {n.invincibility_ticks} ticks enemies flee, or die at a touch.",
    Kind.PORTAL: "Leads to the tile beyond the other portal of its colour.",
    Kind.HYDRA: "Wanders slowly. Any blow but Anduril's may heal it.",
}


class DescentOutlook(Outlook):
    GAME = "The Descent"

    def __init__(self, page: View, sight: Sight, log: Log) -> None:
        super().__init__(page, sight.surroundings, log)
        self.sight = sight

    def scene(self, focus: Tile | None) -> Scene:
        sight, standing = self.sight, standing_in(self.world)
        known, here, depth = sight.known, sight.player.at, sight.depth
        radius, levels = sight.rules.descent.light + 0.5, BRIGHTEST - DIMMEST + 1
        lit = {
            at: BRIGHTEST - int(levels * (dist(at, here) / radius) ** 1.3) for at in sight.visible
        }
        piles = looked_up(known, {at: [*standing[at], *known[at]] for at in standing})
        light = defaultdict(int, dict.fromkeys(known, REMEMBERED) | lit).__getitem__  # 0 is dark.
        signs = {at: glyphs.STAIRS[way] for at, way in sight.stairs.items() if at not in standing}
        signs |= {enemy.at: glyphs.BOSS for enemy in sight.enemies if sight.is_boss(enemy.kind)}
        blast = self.page.palette.wash("red", 0.22)
        marks = {
            at: blast
            for bomb in sight.placed_bombs()
            for at in square(bomb, self.world.numbers.blast_radius)
            if at in known and at not in standing
        }
        whole = Box(0, 0, depth.width, depth.height)
        signs |= player_sign(self.world)
        seen = Box.around(known)
        return Scene(whole, focus or here, piles, light, marks, signs, True, depth.hue, seen)

    def foes(self, in_view: Sequence[Sequence[Seen]]) -> list[Foe]:
        """All that the light shows, even if the cursor has moved the map away."""
        creatures = {creature.at: creature for creature in self.sight.enemies}
        foes = []
        for foe in super().foes([[*self.sight.beings()]]):
            creature = creatures.get(foe.seen.thing.at)
            if self.sight.is_boss(foe.seen.thing.kind):
                icon = Text(self.page.glyph(glyphs.BOSS), enemy_style(self.page.palette))
                foe = foe._replace(icon=Text.assemble(icon), name=BOSS)
            if creature and creature.asleep:
                foe = foe._replace(note="guard" if creature.id in self.sight.guards else "zZ")
            foes.append(foe)
        return foes

    def aims(self) -> list[Text]:
        sight, palette = self.sight, self.page.palette
        lines = [Text.assemble(("Score ", palette.title), str(sum(sight.score)))]
        if sight.heads:
            lines.append(Text(f"{BOSS}: {counted(sight.heads, 'head')}"))
        if not sight.over:
            ink = palette.bad if sight.hunters_in <= _SOON else palette.dim
            lines.append(Text(f"Next hunter in {sight.hunters_in}", ink))
        return lines

    def aims_in_full(self) -> list[Text]:
        sight, palette = self.sight, self.page.palette
        lines = [Text.assemble((f"{sight.depth.name}. ", palette.title), sight.depth.about)]
        lines += [
            Text(f"Stairs to {below(sight, way)}. {prospects(sight, way)}")
            for way in sorted(sight.stairs.values())
        ]
        lines += DescentOutlook.aims(self)  # Without what only the sidebar adds.
        if boons := sight.lasting_boons:
            lines += [Text(), Text("Boons", palette.title)]
            lines += [Text.assemble(f"{b.name}  ", (b.about, palette.dim)) for b in boons]
        return lines

    def name(self, seen: Seen) -> str:
        if are_bars(seen):
            return "Bars (lifted)" if seen.on else "Bars"
        if self.sight.is_boss(seen.thing.kind):
            return BOSS
        return _NAMES.get(seen.thing.kind) or super().name(seen)

    def about(self, thing: Thing) -> str:
        if thing.kind in _ABOUT:
            return _ABOUT[thing.kind].format(n=self.world.numbers)
        return super().about(thing)

    def story(self, at: Tile) -> list[Text]:
        sight, dim = self.sight, self.page.palette.dim
        if at not in sight.known:
            return [Text("You have not seen this tile.", dim)]
        seen = [*(s for s in sight.beings() if s.thing.at == at), *sight.known[at]]
        told = [self.paragraph(each, self._described(each, at)) for each in seen]
        memory = (
            [] if at in sight.visible else [Text("Out of sight: this is how you left it.", dim)]
        )
        return (told or [Text("Bare floor.", dim)]) + memory

    def landmarks(self) -> set[Tile]:
        dull = Kind.SWAMP, Kind.WALL, Kind.WIRE
        tops = {at: pile[0] for at, pile in self.sight.things.items()}
        things = {at for at, top in tops.items() if not (top.thing.kind in dull or are_bars(top))}
        return things | {seen.thing.at for seen in self.sight.beings()}

    def _described(self, seen: Seen, at: Tile) -> str:
        sight, kind = self.sight, seen.thing.kind
        if kind is Kind.EXIT:
            way = sight.stairs[at]
            return f"Down to {below(sight, way)}. {prospects(sight, way)}"
        if enemy := next((e for e in sight.enemies if (e.at, e.kind) == (at, kind)), None):
            return f"{forecast_in_full(self.world, kind, at)} {self._habits(enemy, seen)}"
        if are_bars(seen):
            return "You can see through them, but not pass."
        if kind in _ABOUT or seen.thing.logic:  # The surroundings hold no portals or circuits.
            return self.about(seen.thing)
        return in_play(self.world, seen)

    def _habits(self, enemy: Creature, seen: Seen) -> str:
        sight = self.sight
        if sight.is_boss(enemy.kind):
            return (
                f"That is for one of its {counted(sight.heads, 'head')}. A blast takes a head too. "
                "It follows you at half your speed, and any blow but Anduril's may heal it."
            )
        if enemy.id in sight.guards:
            return "It never leaves its post."
        reach = counted(sight.rules.descent.wakes_within, "tile")
        sleep = f"Asleep, until it sees you within {reach}. " if enemy.asleep else ""
        return sleep + self.about(seen.thing)
