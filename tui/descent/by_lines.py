"""`dungeon descent run` for people: after each command, what happened and what is in sight."""

from collections.abc import Iterator

from core.descent import Descent
from core.descent.events import Happening
from core.descent.trips import why_stopped
from core.descent.view import View
from core.dungeon.model.bitgrid import Box
from core.dungeon.travel import Halt, Why
from core.grid import Tile
from core.text import counted
from tui.descent.fights.wording import in_words, letters_of
from tui.descent.wording import BOSS, below, fate, hindsight, named, offered, prospects, told
from tui.dungeon.by_lines import COMMANDS
from tui.dungeon.explain import forecast_in_full
from tui.dungeon.letters import letters
from tui.dungeon.wording import capital, inventory_line, listed, number
from tui.narrator import Narrator


class Telling(Narrator[Descent]):
    def begin(self) -> None:
        self.say(_told(self.game, [self.game.greeting()]))

    def play(self, line: str) -> None:
        self.say(_told(self.game, self.game.play(line)))

    def help(self) -> Iterator[str]:
        if self.game.view().fray:
            yield "up, down, left, right: a step, or a blow at whoever is there. wait: a tick."
            yield "fire X Y: an arrow. throw X Y: a bomb. bash DIRECTION: a shove with the shield."
            yield "use health_potion. interact X Y: a bribe."
        else:
            yield from COMMANDS
            yield "ready TYPE: makes that weapon, armour or shield the one that is used."
        yield "explore, travel X Y: walk on until there is something to decide."
        yield "pick N: takes a boon, or a merchant's offer."


def _told(game: Descent, happened: list[Happening]) -> Iterator[str]:
    view = game.view()
    yield from (text for text, _ in told(happened, view))
    if happened and isinstance(halt := happened[-1], Halt) and halt.why is not Why.ARRIVED:
        opening = "DANGER" if view.in_danger else "You stop"
        yield named(f"{opening}: {why_stopped(halt, view)}.", view)
    if view.over:
        yield f"{fate(game)}. Score: {sum(view.score)}. {hindsight(view)}".strip()
        return
    yield from _picture(view)
    yield from _standing(view)
    for place, offer in enumerate(view.offer, 1):
        yield f"pick {place}: {'. '.join(filter(None, offered(view, offer)))}"


def _picture(view: View) -> Iterator[str]:
    box, standing = Box.around(view.visible), {s.thing.at: s for s in [*view.beings()][::-1]}

    def drawn(at: Tile) -> str:
        if view.fray and (foe := view.fray.foe_at(at)):
            return letters_of(foe)
        if at in view.marks and at not in standing:
            return f"!{min(view.marks[at], 9)}"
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
    if view.fray:
        yield from in_words(view.fray, view.in_danger)
    for (x, y), way in view.stairs.items():
        yield f"Stairs at {x}, {y}, to {below(view, way)}. {prospects(view, way)}"
    pack = listed(item.kind for item in player.inventory) or "nothing"
    yield f"Inventory: {pack}" if view.fray else inventory_line(player.inventory)
