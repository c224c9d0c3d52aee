"""The Descent's events and results in words. The command line uses them too, so no Textual here."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from core.descent import Descent
from core.descent.content import Way, with_article
from core.descent.events import Happening, News, Noticed
from core.descent.fights.fray import Deed
from core.descent.view import NOTHING, View
from core.dungeon.model.events import Fought, Happened, What
from core.dungeon.model.kinds import Kind, Logic
from core.dungeon.travel import Halt
from core.dungeon.view import Seen
from core.text import counted, joined
from tui.descent.fights.wording import recounted
from tui.dungeon import wording
from tui.dungeon.wording import Tone, capital, the

BOSS = "Elder Hydra"

_NEWS: dict[News, tuple[str, Tone]] = {
    News.ARRIVED: ("Floor {amount}: {text}", "lesson"),
    News.FOUND_PIECE: ("{text}", "lesson"),
    News.TOOK_BOON: ("You take the boon {text}.", "good"),
    News.BOUGHT: ("You buy {text}.", "good"),
    News.SIGN: ("{text}", "lesson"),
    News.MET: ("{text}", "lesson"),
    News.GIVEN: ("You are given {some}.", "good"),
    News.READIED: ("You ready {the}.", "plain"),
    News.WOKE: ("{The} wakes!", "bad"),
    News.HUNTER_CAME: ("A horn sounds on the stairs behind you. A hunter is on your trail.", "bad"),
    News.HEARD_STEPS: ("You hear footsteps closing in.", "bad"),
    News.HEARD_BLAST: ("A blast echoes from somewhere.", "plain"),
    News.HEARD_GATE: ("Somewhere a gate grinds.", "plain"),
    News.CRUMBLED: ("{The} crumbles.", "plain"),
    News.LOST_HEAD: (f"The {BOSS} loses a head. It has {{amount}} left.", "good"),
}
_PARTICULAR = {
    (What.STUCK, Kind.SWAMP): "The swamp drags at your feet.",
    (What.BROKE, Kind.TIME_TURNER): "The time turner has run out of sand.",
    (What.BLOCKED, Kind.DOOR): "The door is locked, and you have no key.",
    (What.SPAWNED, Kind.ZOMBIE): "A zombie climbs out of the spawner.",
}


def told(happened: Sequence[Happening], view: View) -> Iterator[tuple[str, Tone]]:
    """The lines of the log, with their tones."""
    built = any(isinstance(e, Happened) and e.what is What.BUILT for e in happened)
    for is_deed, run in groupby(happened, lambda event: isinstance(event, Deed)):
        events = list(run)
        if is_deed:
            yield from recounted([e for e in events if isinstance(e, Deed)], view.content.creatures)
            continue
        for event, same in groupby(events):
            # The menu has just said what a recipe takes, and the parts would fill the log.
            is_part = built and isinstance(event, Happened) and event.what is What.SPENT
            if not is_part and (line := _told(event, len([*same]), view)):
                yield line


def _told(event: Happening, times: int, view: View) -> tuple[str, Tone] | None:
    """None for what the map shows well enough."""
    if isinstance(event, Halt | Deed):
        return None
    if isinstance(event, Noticed):
        if event.news is News.LOST_HEAD and not event.amount:
            return f"The {BOSS}'s last head falls. You have won!", "good"
        template, tone = _NEWS[event.news]
        name, words = the(event.kind), event.text
        if event.news is News.MET:
            breed = view.content.creatures[event.text]
            words = f"{capital(breed.name)}: {breed.about}"
        elif event.news is News.BOUGHT:
            words = _lower(words)
        parts = {"the": name, "The": capital(name), "some": event.kind.times(event.amount)}
        return named(template.format(**parts, text=words, amount=event.amount), view), tone
    if isinstance(event, Fought):
        return named(_battle(event), view), "battle"
    if event.what is What.PICKED_UP and times > 1:
        return f"You pick up {event.kind.times(times)}.", "good"
    if event.what is What.DESTROYED and view.is_boss(event.kind):
        return None
    if event.what is What.BLOCKED and any(map(are_bars, view.known.get(event.at, ()))):
        return "The bars will not move.", wording.tone(event)
    text = _PARTICULAR.get((event.what, event.kind)) or wording.sentence(event)
    return (named(text, view), wording.tone(event)) if text else None


def _lower(name: str) -> str:
    return name[:1].lower() + name[1:]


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
    if view.fray:
        return text
    text = text.replace(Kind.ZOMBIE.label, "zombie")
    return text.replace(" hydra", f" {BOSS}") if view.is_boss(Kind.HYDRA) else text


def below(view: View, way: Way) -> str:
    """'The Crypt: rich and guarded'."""
    return f"{view.content.depths[view.floor].name}: {view.content.stairs[way].about}"


def prospects(view: View, way: Way) -> str:
    stairs = view.content.stairs[way]
    if promise := view.promises.get(way):
        extras = " A side room holds more." * bool(stairs.pieces)
        wares = [f"{_lower(view.content.boons[w].name)} for {view.price(w)}" for w in promise.wares]
        extras += f" A merchant sells {joined(wares)}." if wares else ""
        danger = view.content.named(promise.danger)
        return f"Prize: {wording.listed(promise.prize)}. Danger: {danger}.{extras}"
    finds, rooms = stairs.loot + stairs.treasure, counted(stairs.pieces, "room")
    return (
        f"{finds} things to find, {rooms} with a prize, "
        f"and {'more' if stairs.creatures > 1 else 'fewer'} enemies. "
        f"Taking them scores {view.content.points.stairs[way]}."
    )


def offered(view: View, offer: str) -> tuple[str, str, str]:
    """A boon's or a ware's name, price and use."""
    if offer == NOTHING:
        return "Buy nothing", "", f"Each treasure kept scores {view.content.points.treasure}."
    boon = view.content.boons[offer]
    return boon.name, f"{boon.price} treasure" if boon.price else "", boon.about


def fate(game: Descent) -> str:
    """'Killed by a mercenary on floor 4', or where the run stands."""
    view = game.view()
    if view.over == "won":
        return f"Slew the {BOSS}"
    if not view.over:
        return f"Descent, floor {view.floor}, {wording.number(view.player.health)} health"
    if view.killer is None:
        return f"Died of old age on floor {view.floor}"
    if view.fray:
        breed = view.content.creatures.get(view.killer)
        killer = with_article(breed.name) if breed else "your own bomb"
    else:
        kind = Kind(view.killer)
        killer = f"the {BOSS}" if view.is_boss(kind) else named(with_article(kind.label), view)
    return f"Killed by {killer} on floor {view.floor}"


def hindsight(view: View) -> str:
    """After a death in a blow-by-blow fight."""
    if not (view.fray and view.over == "dead" and view.killer):
        return ""
    if not view.escape:
        return "No way out was found in the last few ticks."
    tick, command = view.escape
    ago = counted(view.tick - tick, "move")
    return f"At tick {tick}, {ago} before the end, '{command}' could have saved you."
