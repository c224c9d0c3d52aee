"""The Descent's events and results in words. The command line uses them too, so no Textual here."""

from core.descent import Descent
from core.descent.content import Way
from core.descent.events import Happening, News, Noticed
from core.descent.view import View
from core.dungeon.model.events import Fought, What
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.travel import Halt
from core.dungeon.view import Seen
from core.text import counted
from tui.dungeon import wording
from tui.dungeon.wording import Tone, capital, the

BOSS = "Elder Hydra"

_NEWS: dict[News, tuple[str, Tone]] = {
    News.ARRIVED: ("Floor {amount}: {text}", "lesson"),
    News.FOUND_PIECE: ("{text}", "lesson"),
    News.TOOK_BOON: ("You take the boon {text}.", "good"),
    News.GIVEN: ("You are given {the}.", "good"),
    News.READIED: ("You ready {the}.", "plain"),
    News.WOKE: ("{The} wakes!", "bad"),
    News.HUNTER_CAME: ("A horn sounds on the stairs behind you. A hunter is on your trail.", "bad"),
    News.HEARD_STEPS: ("You hear footsteps closing in.", "bad"),
    News.HEARD_BLAST: ("A blast echoes from somewhere.", "plain"),
    News.HEARD_GATE: ("Somewhere a gate grinds.", "plain"),
    News.CRUMBLED: ("{The} crumbles.", "plain"),
    News.LOST_HEAD: (f"The {BOSS} loses a head, and reels. It has {{amount}} left.", "good"),
}
_PARTICULAR = {
    (What.STUCK, Kind.SWAMP): "The swamp drags at your feet.",
    (What.BROKE, Kind.TIME_TURNER): "The time turner has run out of sand.",
    (What.BLOCKED, Kind.DOOR): "The door is locked, and you have no key.",
    (What.SPAWNED, Kind.ZOMBIE): "A zombie climbs out of the spawner.",
}


def told(event: Happening, view: View) -> tuple[str, Tone] | None:
    """A line of the log and its tone, or None for what the map shows well enough."""
    if isinstance(event, Halt):
        return None
    if isinstance(event, Noticed):
        if event.news is News.LOST_HEAD and not event.amount:
            return f"The {BOSS}'s last head falls. You have won!", "good"
        template, tone = _NEWS[event.news]
        name = the(event.kind)
        words = {"the": name, "The": capital(name), "text": event.text, "amount": event.amount}
        return named(template.format(**words), view), tone
    if isinstance(event, Fought):
        return named(_battle(event), view), "battle"
    if event.what is What.DESTROYED and view.is_boss(event.kind):
        return None
    if event.what is What.BLOCKED and any(map(are_bars, view.known.get(event.at, ()))):
        return "The bars are set in stone.", wording.tone(event)
    text = _PARTICULAR.get((event.what, event.kind)) or wording.sentence(event)
    return (named(text, view), wording.tone(event)) if text else None


def _battle(battle: Fought) -> str:
    """'You beat the mercenary and lose 4.9 health (sword, armour).'"""
    enemy, rounds = the(battle.enemy), battle.rounds
    if not rounds:
        return f"You fell {enemy} with one invincible blow."
    aid = wording.aid_in(battle)
    if not battle.health:
        health = wording.number(rounds[0].health)
        return f"You meet {enemy} with {health} health{aid}, and it kills you."
    if any(each.revived for each in rounds):
        return f"You fall to {enemy}, but the One Ring brings you back to win. The ring is gone."
    return (
        f"You beat {enemy} and lose {wording.number(rounds[0].health - battle.health)} health{aid}."
    )


def are_bars(seen: Seen) -> bool:
    """Set pieces use plain gates without a circuit as windows. A puzzle's gate has a logic."""
    return seen.thing.kind is Kind.SWITCH_DOOR and seen.thing.logic in (None, Logic.OR)


def named(text: str, view: View) -> str:
    """With the names that the Descent gives to zombies and to its boss."""
    text = text.replace(Kind.ZOMBIE.label, "zombie")
    return text.replace(" hydra", f" {BOSS}") if view.is_boss(Kind.HYDRA) else text


def below(view: View, way: Way) -> str:
    """'The Crypt: rich and guarded'."""
    return f"{view.content.depths[view.floor].name}: {view.content.stairs[way].about}"


def prospects(view: View, way: Way) -> str:
    stairs = view.content.stairs[way]
    finds, rooms = stairs.loot + stairs.treasure, counted(stairs.pieces, "room")
    return (
        f"{finds} things to find, {rooms} with a prize, "
        f"and {'more' if stairs.creatures > 1 else 'fewer'} enemies. "
        f"Taking them scores {view.content.points.stairs[way]}."
    )


def fate(game: Descent) -> str:
    """'Killed by a mercenary on floor 4', or where the run stands."""
    view = game.view()
    if view.over == "won":
        return f"Slew the {BOSS}"
    if not view.over:
        return f"Descent, floor {view.floor}, {wording.number(view.player.health)} health"
    if view.killer is None:
        return f"Died of old age on floor {view.floor}"
    article = "the" if view.is_boss(view.killer) else "an" if view.killer[0] in "aeiou" else "a"
    return named(f"Killed by {article} {view.killer.label} on floor {view.floor}", view)
