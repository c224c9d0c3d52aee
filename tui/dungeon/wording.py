"""Events and goals in words."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Literal

from core.dungeon import Dungeon
from core.dungeon.model.actors import Item
from core.dungeon.model.commands import Command, Move, Rewind, Wait
from core.dungeon.model.events import Event, Fought, Happened, What
from core.dungeon.model.goals import Goal, Joined, Task
from core.dungeon.model.kinds import Kind
from core.dungeon.model.world import World
from core.text import counted, plain

Tone = Literal["plain", "quiet", "good", "bad", "battle", "lesson"]

_MOST_BLOWS_SHOWN = 5
_TONES: dict[Tone, tuple[What, ...]] = {
    "good": (What.WON, What.LOOTED, What.BRIBED, What.BUILT, What.PICKED_UP),
    "bad": (What.DIED, What.EXPLODED, What.BROKE, What.FIZZLED, What.CHEATED),
    "quiet": (What.SPAWNED, What.STUCK, What.BLOCKED),
}
_SENTENCES = {
    What.UNLOCKED: "You open the door with {the}.",
    What.TELEPORTED: "You step through the portal.",
    What.PICKED_UP: "You pick up {the}.",
    What.LEFT_LYING: "You already carry a key, so this one stays.",
    What.DRANK: "You drink {the}.",
    What.QUEUED: "You drink {the}. It waits for the other to wear off.",
    What.TOOK_EFFECT: "{The} takes effect.",
    What.FIZZLED: "You drink {the}. On hard it does nothing.",
    What.WORE_OFF: "{The} wears off.",
    What.PLACED: "You place the bomb.",
    What.EXPLODED: "The bomb explodes!",
    What.BUILT: "You build {the}.",
    What.SPENT: "You spend {the}.",
    What.BRIBED: "{The} is now your ally.",
    What.CHEATED: "{The} pockets the treasure, and stays hostile.",
    What.CONTROLLED: "The sceptre binds {the} for {ticks}.",
    What.DESTROYED: "{The} is destroyed.",
    What.BROKE: "{The} is worn out.",
    What.LOOTED: "You loot {the}!",
    What.SPAWNED: "A new {label} appears at {x}, {y}.",
    What.TRAVELLED: "Time runs back {ticks}.",
    What.VANISHED: "Your older self is gone.",
    What.WON: "You have won!",
    What.DIED: "You are dead.",
}
_PARTICULAR = {
    (What.BLOCKED, Kind.DOOR): "The door is locked, and you lack its key.",
    (What.BLOCKED, Kind.SWITCH_DOOR): "Only its circuit opens this gate.",
    (What.BLOCKED, Kind.BOULDER): "The boulder will not move.",
    (What.STUCK, Kind.SWAMP): "The swamp holds you: {tries} to go.",
    (What.CAME_ON, Kind.SWITCH_DOOR): "A gate opens.",
    (What.WENT_OFF, Kind.SWITCH_DOOR): "A gate shuts.",
    (What.CAME_ON, Kind.BULB_OFF): "A bulb lights up.",
    (What.WENT_OFF, Kind.BULB_OFF): "A bulb goes dark.",
    (What.BLOCKED, Kind.PORTAL): "There is no room beside the other portal.",
    (What.CONTROLLED, Kind.SCEPTRE): "The sceptre binds every mercenary and assassin for {ticks}.",
    (What.WORE_OFF, Kind.MERCENARY): "The sceptre's hold on the mercenary ends.",
    (What.WORE_OFF, Kind.ASSASSIN): "The sceptre's hold on the assassin ends.",
    (What.WORE_OFF, Kind.SCEPTRE): "The sceptre crumbles, and its hold ends.",
}
_TASKS = {
    Task.EXIT: "reach the exit",
    Task.TREASURE: "treasure",
    Task.BOULDERS: "switches",
    Task.ENEMIES: "enemies",
}


def number(value: float) -> str:
    """Health to a tenth. Whoever is alive has more than 0."""
    return f"{_tenths(value) / 10:g}"


def rules_name(game: Dungeon) -> str:
    """Only the 2021 rules have modes."""
    return f"{game.world.rules.name} rules" + ("" if game.config else f" · {game.mode}")


def setting(game: Dungeon) -> str:
    """'on hard', or 'by the 2023 rules'."""
    return f"by the {rules_name(game)}" if game.config else f"on {game.mode}"


def the(kind: Kind) -> str:
    return kind.label if kind is Kind.ANDURIL else f"the {kind.label}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(event: Event) -> str | None:
    """None for what the map already shows well enough."""
    if isinstance(event, Fought):
        return _battle(event)
    template = _PARTICULAR.get((event.what, event.kind)) or _SENTENCES.get(event.what)
    return template and _filled(template, event)


def tone(event: Event) -> Tone:
    if isinstance(event, Fought):
        return "battle"
    return next((tone for tone, whats in _TONES.items() if event.what in whats), "plain")


def advice(command: Command, purpose: str, key: str) -> str:
    """'Hint: go left, to fetch the key.' A command that is no step names its `key`."""
    match command:
        case Move(direction):
            return f"Hint: go {direction}, to {purpose}."
        case Wait() if "wait" not in purpose:
            return f"Hint: wait a tick with {key}, to {purpose}."
        case Rewind(ticks):
            return f"Hint: press {key} and turn back time by {counted(ticks, 'tick')}."
    return f"Hint: press {key} and {purpose}."


def fight_warning(battle: Fought, cost: float, purpose: str) -> str:
    """What a hint adds about a battle on its way."""
    price = f"costs {number(cost)} health" if cost > 0 else "costs no health"
    if battle.enemy.label in purpose:
        return f"That {price}."
    return f"A fight with {the(battle.enemy)} on the way {price}."


def item_name(item: Item) -> str:
    detail = item.key or item.logic
    return f"{item.kind.label} {plain(detail)}" if detail else item.kind.label


def inventory_line(items: Iterable[Item]) -> str:
    """'Inventory: sword (3 left), key 1'."""
    names = (item_name(item) + (f" ({item.uses} left)" if item.uses else "") for item in items)
    return f"Inventory: {', '.join(names) or 'nothing'}"


def listed(kinds: Iterable[Kind]) -> str:
    """'2 wood, 1 key'."""
    return ", ".join(kind.times(count) for kind, count in Counter(kinds).items())


def goal_line(world: World, goal: Goal) -> str:
    if isinstance(goal, Joined):
        return "all of" if goal.word == "AND" else "one of"
    if goal is Task.TREASURE and world.treasure_spent:
        return "treasure: spent"
    left = 0 if goal is Task.EXIT else world.remaining(goal)
    return f"{_TASKS[goal]}: {left} left" if left else _TASKS[goal]


def _filled(template: str, event: Happened) -> str:
    return template.format(
        the=the(event.kind),
        The=capital(the(event.kind)),
        label=event.kind.label,
        x=event.at[0],
        y=event.at[1],
        ticks=counted(event.amount, "tick"),
        tries=counted(event.amount, "try", "tries"),
    )


def _battle(battle: Fought) -> str:
    """'Mercenary: 80 - 72 - 8 = 0. You: 120 - 8 - 0.8 = 111.2.'"""
    name, rounds = capital(battle.enemy.label), battle.rounds
    if not rounds:
        return f"{name}: one invincible blow fells it. You: {number(battle.health)}, unhurt."
    theirs = [each.enemy_health for each in rounds]
    theirs.append(max(0, theirs[-1] - rounds[-1].enemy_lost))
    lives, life = [], [rounds[0].health]
    for each, health in zip(rounds, [*(r.health for r in rounds[1:]), battle.health], strict=True):
        if each.revived:
            lives.append([*life, 0])
            life = []
        life.append(health)
    yours = "; the One Ring revives you: ".join(map(_sum, [*lives, life]))
    return f"{name}: {_sum(theirs)}. You{aid_in(battle)}: {yours}."


def aid_in(battle: Fought) -> str:
    """' (sword, 1 ally)', or nothing."""
    aids = [kind.label for kind in battle.gear]
    aids += [counted(battle.allies, "ally", "allies")] if battle.allies else []
    return f" ({', '.join(aids)})" if aids else ""


def _sum(healths: list[float]) -> str:
    """Each blow is the difference of two rounded healths, so that the line adds up as shown."""
    shown = [_tenths(health) for health in healths]
    changes = [later - earlier for earlier, later in pairwise(shown) if later != earlier]
    if len(changes) > _MOST_BLOWS_SHOWN:
        changes = [sum(c for c in changes if c < 0), sum(c for c in changes if c > 0)]
    terms = "".join(f" {'+' if c > 0 else '-'} {abs(c) / 10:g}" for c in changes if c)
    return f"{shown[0] / 10:g}{terms} = {shown[-1] / 10:g}" if terms else f"{shown[0] / 10:g}"


def _tenths(health: float) -> int:
    return max(1, round(health * 10)) if health > 0 else 0
