"""`dungeon descent run` for people: after each command, what happened and what is in sight."""

from collections.abc import Iterator

from core.descent import Descent
from core.descent.events import Happening
from core.descent.view import View
from core.dungeon.model.bitgrid import Box
from core.dungeon.travel import Halt, Why, reason
from core.grid import Tile
from core.text import counted
from tui.descent.wording import BOSS, below, fate, named, told
from tui.dungeon.by_lines import COMMANDS
from tui.dungeon.explain import forecast_in_full
from tui.dungeon.letters import letters
from tui.dungeon.wording import capital, inventory_line, number
from tui.narrator import Narrator


class Telling(Narrator[Descent]):
    def begin(self) -> None:
        self.say(_told(self.game, [self.game.greeting()]))

    def play(self, line: str) -> None:
        self.say(_told(self.game, self.game.play(line)))

    def help(self) -> Iterator[str]:
        yield from COMMANDS
        yield "explore, travel X Y: walk on until there is something to decide."
        yield "ready TYPE: makes that weapon, armour or shield the one that is used."
        yield "pick N: takes the boon that is offered."


def _told(game: Descent, happened: list[Happening]) -> Iterator[str]:
    view = game.view()
    for event in happened:
        if line := told(event, view):
            yield line[0]
        elif isinstance(event, Halt) and event.why is not Why.ARRIVED:
            yield named(f"You stop: {reason(event)}.", view)
    if view.over:
        yield f"{fate(game)}. Score: {sum(view.score)}."
        return
    yield from _picture(view)
    yield from _standing(view)
    for number_, boon in enumerate(view.offer, 1):
        yield f"pick {number_}: {view.content.boons[boon].name}. {view.content.boons[boon].about}"


def _picture(view: View) -> Iterator[str]:
    box, standing = Box.around(view.visible), {s.thing.at: s for s in [*view.beings()][::-1]}

    def drawn(at: Tile) -> str:
        if at in standing:
            return letters([standing[at]])
        return letters(list(view.known[at])) if at in view.known else "  "

    for y in range(box.top, box.top + box.height):
        yield "".join(drawn((x, y)) for x in range(box.left, box.left + box.width)).rstrip()


def _standing(view: View) -> Iterator[str]:
    player, wait = view.player, counted(view.hunters_in, "tick")
    yield (
        f"Floor {view.floor}, tick {view.tick}, score {sum(view.score)}; a hunter in {wait}. "
        f"You are at {player.at[0]}, {player.at[1]} with {number(player.health)} health."
    )
    for enemy in view.enemies:
        name = BOSS if view.is_boss(enemy.kind) else capital(named(enemy.kind.label, view))
        place = f"{name} at {enemy.at[0]}, {enemy.at[1]}"
        outlook = forecast_in_full(view.surroundings, enemy.kind, enemy.at)
        yield f"{place}{', asleep' * enemy.asleep}. {outlook}"
    for (x, y), way in view.stairs.items():
        yield f"Stairs at {x}, {y}, to {below(view, way)}."
    yield inventory_line(player.inventory)
