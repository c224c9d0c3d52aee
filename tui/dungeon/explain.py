"""What each thing is and does, with the game's own numbers."""

from math import ceil

from core.dungeon.forecasts import forecast
from core.dungeon.model.config import Config
from core.dungeon.model.kinds import CREATURES, Kind
from core.dungeon.model.level import Thing
from core.dungeon.model.numbers import Numbers
from core.dungeon.model.world import World
from core.dungeon.rules.fights import is_at_peace_with_self
from core.dungeon.view import Seen
from core.grid import Tile, around
from core.text import plain
from tui.dungeon.about_later import about_later
from tui.dungeon.looks import LOOKS
from tui.dungeon.wording import Tone, capital, number

_LOGIC = {
    "or": "any live neighbour",
    "and": "two or more live neighbours, with every switch beside it on",
    "xor": "exactly one live neighbour",
    "not": "no live neighbour",
    "co_and": "two neighbours that came on in the same tick",
}
_LATER_LOGIC = {"and": "two or more wires or switches beside it, all live"}


def name_of(seen: Seen) -> str:
    """'Door 2 (open)'."""
    thing, on = seen
    detail = thing.key or thing.colour or thing.movement_factor
    detail = f"'{thing.logic}'" if thing.logic else detail
    state = f" ({look.about})" if on and (look := LOOKS[thing.kind].on) else ""
    return capital(thing.kind.label) + (f" {plain(str(detail))}" if detail else "") + state


def about(thing: Thing, numbers: Numbers, config: Config | None = None) -> str:
    wants = _LOGIC | (_LATER_LOGIC if config else {})
    logic = f" It wants {wants[thing.logic]}." if thing.logic else ""
    if config and (text := about_later(thing, config)):
        return text + logic
    if gear := numbers.gear.get(thing.kind):
        effects = [f"attack ×{gear.attack:g}"] if gear.attack != 1 else []
        effects += [f"×{gear.boss_attack:g} against bosses"] if gear.boss_attack else []
        effects += [f"damage taken ×{gear.defence:g}"] if gear.defence != 1 else []
        return capital(", ".join([*effects, f"lasts {gear.uses} battles."]))
    if thing.logic and thing.kind is Kind.BOMB:
        return f"Blasts the tiles around when it has {_LOGIC[thing.logic]}."
    if thing.movement_factor:
        return f"Leaving takes {thing.movement_factor} tries, for enemies too."
    return LOOKS[thing.kind].about.format(n=numbers) + logic


def in_play(world: World, seen: Seen) -> str:
    """What a thing means for the player right now."""
    thing, on = seen
    config = world.rules.config
    if thing.kind in CREATURES and on:
        reach = "at any distance" if config else f"within {world.numbers.battle_range} tiles"
        return f"Follows you, and joins battles {reach}."
    text = about(thing, world.numbers, config)
    if thing.logic:
        return f"{text} Live beside it now: {sum(at in world.live for at in around(thing.at))}."
    if thing.kind in (*CREATURES, Kind.OLDER_PLAYER) and not world.over:
        return f"{forecast_in_full(world, thing.kind, thing.at)} {text}"
    if thing.kind is Kind.PORTAL:
        twin = world.terrain.twins.get(thing.at)
        return f"{text[:-1]} at {twin[0]}, {twin[1]}." if twin else "It has no twin: plain floor."
    return text


def forecast_in_full(world: World, kind: Kind, at: Tile) -> str:
    if peace := _peace(world, kind):
        return peace
    worst, best, wins, spends_ring = forecast(world, kind, at)
    if not wins:
        return "A fight now would kill you."
    left = number(best) if number(worst) == number(best) else f"{number(worst)} to {number(best)}"
    outcome = f"leave you {left}"
    if wins < 1:
        outcome = (
            f"kill you about {_share(1 - wins)} of the time, and at best leave you {number(best)}"
        )
    ring = " It may cost the One Ring." if spends_ring else ""
    return f"A fight now would {outcome} of your {number(world.player.health)} health.{ring}"


def forecast_in_brief(world: World, kind: Kind, at: Tile) -> tuple[str, Tone]:
    """For the sidebar: '-8.8', 'kills 96%'."""
    if _peace(world, kind):
        return "no fight", "quiet"
    worst, best, wins, spends_ring = forecast(world, kind, at)
    if wins < 1:
        return f"kills {_share(1 - wins)}" if wins else "kills you", "bad"
    if spends_ring:
        return "risks ring", "bad"
    health = world.player.health
    if worst >= health:
        return "harmless", "good"
    most, least = number(health - worst), number(health - best)
    return (
        f"-{most}" if most == least else f"up to -{ceil(health - worst)}",
        "battle" if worst < health * 0.75 else "plain",
    )


def _peace(world: World, kind: Kind) -> str:
    """Why there would be no fight, if there would be none."""
    player, species = world.player, world.numbers.creatures.get(kind)
    if (
        world.dead
        or player.invisible
        or (kind is Kind.OLDER_PLAYER and is_at_peace_with_self(world))
    ):
        return "It would not fight you now."
    if species and not world.rules.will_fight(world, player, species):
        return "Neither of you can hurt the other."
    return ""


def _share(share: float) -> str:
    """Never 0% or 100%, since the outcome is open."""
    return f"{min(max(share, 0.01), 0.99):.0%}"
