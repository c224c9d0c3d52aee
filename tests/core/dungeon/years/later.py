"""Sketched games under the later rules."""

from core.dungeon import parse_level
from core.dungeon.formats.configfile import parse_config
from tests.core.dungeon.sketch import Trial, sketch

LEGEND = {"c": "sceptre", "B": "bow", "d": "shield", "m": "midnight_armour"}


def later(picture, goal=None, carrying="", seed=1, legend=None, **config):
    """The player has 100 health, unless the config says otherwise."""
    level = parse_level(sketch(picture, goal, **LEGEND | (legend or {})))
    game = Trial(level, seed=seed, config=parse_config({"player_health": 100} | config).config)
    for name in carrying.split():
        kind = parse_level(sketch("@x", x=name)).things[1].kind
        game.world.player.inventory += (game.world.new_item(kind),)
    return game
