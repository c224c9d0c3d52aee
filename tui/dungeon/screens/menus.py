"""The lists behind use, build, interact and rewind. Each row says what it costs."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from rich.text import Text

from core.dungeon.advice import spends_needed_treasure
from core.dungeon.model.commands import Build, Command, Interact, Rewind, Use
from core.dungeon.model.events import Happened, What
from core.dungeon.model.kinds import Kind
from core.dungeon.model.level import Thing
from core.dungeon.rules.crafting import bill_for, buildables
from core.dungeon.rules.interact import Lacking, targets_in_reach
from core.dungeon.rules.items import EFFECTS, in_slot
from core.dungeon.rules.turn import after
from core.errors import Refused
from core.grid import Tile
from core.text import counted
from tui.dungeon.widgets.outlook import Outlook
from tui.dungeon.widgets.pictures import icon
from tui.dungeon.wording import capital, listed, number
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row

_WIDTH = 72


class Menus:
    def __init__(self, outlook: Outlook, play: Callable[[Command], object]) -> None:
        self._view, self._world, self._about = outlook.page, outlook.world, outlook.about
        self._play = play

    def idle(self) -> set[keys.Key]:
        """The keys whose menus have nothing to offer now."""
        world, player = self._world, self._world.player
        offers = {
            keys.USE: any(map(player.first, EFFECTS)),
            keys.BROWSE: bool(buildables(world)),
            keys.CHOOSE: bool(targets_in_reach(world)),
            keys.REWIND: bool(player.first(Kind.TIME_TURNER)),
        }
        return {key for key, offer in offers.items() if not offer}

    def use(self, more: Sequence[Row] = ()) -> None:
        world = self._world
        pack = [item.kind for item in world.player.inventory]
        values = {kind: f"×{pack.count(kind)}" for kind in EFFECTS if kind in pack}
        if Kind.HEALTH_POTION in values:
            lacking = world.difficulty.health - world.player.health
            values[Kind.HEALTH_POTION] += f", heals {number(max(lacking, 0))}"
            if lacking < world.player.health:  # Over half of it would be wasted, so it goes last.
                values[Kind.HEALTH_POTION] = values.pop(Kind.HEALTH_POTION)
        rows = [self._row(kind, Use(kind), value) for kind, value in values.items()]
        if not rows and not more:
            raise Refused("You carry no potion and no bomb.")
        self._show("Use", [*rows, *more])

    def build(self) -> None:
        world, palette, rows = self._world, self._view.palette, []
        for kind in world.numbers.recipes:
            bill = bill_for(world, world.player, kind)
            if bill.lacks:
                row = self._row(kind, Build(kind), "lacks " + ", ".join(w[0] for w in bill.lacks))
                rows.append(replace(row, about=f"{row.about} It lacks {bill.lacking}."))
            else:
                cost = Text(f"✓ takes {listed(item.kind for item in bill.takes)}", palette.good)
                rows.append(self._row(kind, Build(kind), cost))
        kinds = list(world.numbers.recipes)
        ready = sorted(buildables(world), key=lambda kind: kind is not Kind.MIDNIGHT_ARMOUR)
        self._show("Build", rows, kinds.index(ready[0]) if ready else 0)

    def interact(self) -> None:
        targets = targets_in_reach(self._world)
        if not targets:
            reach = counted(self._world.numbers.bribe_range, "tile")
            raise Refused(f"There is nobody to bribe within {reach}, and no spawner beside you.")
        rows = [
            self._row(kind, Interact(at), self._cost(at), f", {self._bearing(at)}")
            for at, kind in targets.items()
        ]
        self._show("Interact", rows)

    def rewind(self) -> None:
        if not self._world.player.first(Kind.TIME_TURNER):
            raise Refused("You have no time turner.")
        note = "Your older self will repeat those ticks. Keep out of its way."
        rows = [
            Row(f"Back {counted(ticks, 'tick')}", partial(self._play, Rewind(ticks)), about=note)
            for ticks in self._world.numbers.rewinds
        ]
        self._show("Turn back time", rows)

    def _show(self, title: str, rows: list[Row], first: int = 0) -> None:
        choice = Choice(title, "", rows, width=_WIDTH)
        choice.list.index = first
        self._view.app.push_screen(choice.add_class("low"))  # The map stays in view.

    def _row(self, kind: Kind, command: Command, value: Text | str, place: str = "") -> Row:
        label = Text.assemble(icon(self._view, kind), f" {capital(kind.label)}{place}")
        text = self._about(Thing(kind, (0, 0)))
        return Row(label, partial(self._carefully, command), value, about=text)

    def _carefully(self, command: Command) -> None:
        if not spends_needed_treasure(self._world, command):
            self._play(command)
            return
        text = "The goal asks for all the treasure. Once any is spent, that part cannot be met."
        rows = [Row("Keep the treasure", lambda: None)]
        rows.append(Row("Spend it anyway", partial(self._play, command)))
        self._view.app.push_screen(Choice("Spend treasure?", text, rows).add_class("low"))

    def _cost(self, at: Tile) -> str:
        world = self._world
        try:
            events = [e for e in after(world, Interact(at)).events if isinstance(e, Happened)]
        except Refused as refusal:
            return refusal.has if isinstance(refusal, Lacking) else str(refusal)
        if events[0].what is What.CONTROLLED:
            return "uses up the sceptre"
        if events[0].what is What.DESTROYED:
            weapon = world.rules.smashing_weapon(in_slot(world, world.player, "weapon"))
            return f"costs a use of the {weapon.kind.label}"
        spent = listed(event.kind for event in events if event.what is What.SPENT)
        free = "free" if world.rules.config else "free, with the sun stone"
        return f"costs {spent}" if spent else free

    def _bearing(self, at: Tile) -> str:
        dx, dy = at[0] - self._world.player.at[0], at[1] - self._world.player.at[1]
        parts = [f"{abs(dx)} {'right' if dx > 0 else 'left'}"] if dx else []
        parts += [f"{abs(dy)} {'down' if dy > 0 else 'up'}"] if dy else []
        return " ".join(parts) or "here"
