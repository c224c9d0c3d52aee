"""A game as the map's screen sees it. The Descent has a narrower outlook of its own."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.text import Text

from core.dungeon.model.goals import holds, outline
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.world import World
from core.dungeon.view import Seen, beings, seen_at
from core.grid import Tile, distance
from tui.dungeon.explain import about, in_play, name_of
from tui.dungeon.log import Log
from tui.dungeon.widgets.pictures import is_enemy, picture
from tui.dungeon.widgets.scene import Scene, world_scene
from tui.dungeon.wording import goal_line
from tui.kit.view import View

_SHORT_NAMES = {Kind.ZOMBIE: "zombie"}


class Foe(NamedTuple):
    """An enemy's line in the sidebar."""

    seen: Seen
    icon: Text
    name: str
    note: str = ""


class Outlook:
    GAME = "Dungeon"
    shows_health_and_pack = True

    def __init__(self, page: View, world: World, log: Log, doomed: bool = False) -> None:
        self.page, self.world, self.log, self._doomed = page, world, log, doomed

    def scene(self, focus: Tile | None) -> Scene:
        return world_scene(self.world, focus)

    def foes(self, in_view: Sequence[Sequence[Seen]]) -> list[Foe]:
        """The nearest first."""
        here = self.world.player.at
        everyone = (seen for pile in in_view for seen in pile)
        hostile = [s for s in everyone if is_enemy(s) or s.thing.kind is Kind.OLDER_PLAYER]
        kinds = {seen.thing.kind: seen for seen in hostile}
        icons = {kind: Text.assemble(picture(self.page, [seen])) for kind, seen in kinds.items()}
        return [
            Foe(seen, icons[kind := seen.thing.kind], _SHORT_NAMES.get(kind, kind.label))
            for seen in sorted(hostile, key=lambda seen: distance(seen.thing.at, here))
        ]

    def aims(self) -> list[Text]:
        """What the player is to do, under a heading."""
        palette, world, goal = self.page.palette, self.world, self.world.level.goal
        verdict = " ✗ impossible" * self._doomed, palette.bad
        lines = [Text.assemble(("Goal", palette.title), verdict)]
        if goal is None:
            return [*lines, Text("none: a sandbox", palette.dim)]
        for depth, part in outline(goal):
            box = ("[✓] ", palette.good) if holds(part, world.is_done) else ("[ ] ", palette.dim)
            lines.append(Text.assemble(" " * min(depth, 4), box, goal_line(world, part)))
        return lines

    def aims_in_full(self) -> list[Text]:
        return self.aims()

    def name(self, seen: Seen) -> str:
        return name_of(seen)

    def about(self, thing: Thing) -> str:
        """What a thing does in this game."""
        return about(thing, self.world.numbers, self.world.rules.config)

    def story(self, at: Tile) -> list[Text]:
        """A paragraph for each thing on a tile."""
        told = [self.paragraph(s, in_play(self.world, s)) for s in seen_at(self.world, at)]
        return told or [Text("Bare floor.", self.page.palette.dim)]

    def paragraph(self, seen: Seen, text: str) -> Text:
        name = f" {self.name(seen)}. ", self.page.palette.strong
        return Text.assemble(picture(self.page, [seen]), name, text)

    def landmarks(self) -> set[Tile]:
        """The tiles worth a look."""
        world, terrain = self.world, self.world.terrain
        return {seen.thing.at for seen in beings(world)}.union(
            *(world.items, world.locked, world.spawners, terrain.exits, terrain.portals),
            *(terrain.time_portals, terrain.switches, terrain.switch_doors),
        )
