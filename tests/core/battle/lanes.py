"""Battles from short texts: `fight("archer 10 | bouncer 21, rogue 22,2")`."""

import re

from core.battle import Battle, load_units
from core.battle.campaign import load_rounds
from core.battle.model.catalogue import Units
from core.battle.model.scenario import Scenario

# Two dummies stand beside the real units: they never move or attack.
POST = {"id": "post", "name": "Post", "emoji": "🪵", "stats": {"health": 1000, "speed": 0}}
STRAW = {**POST, "id": "straw", "stats": {"health": 1, "speed": 0}}
ROUNDS = load_rounds()
UNITS = load_units()


def units_with(*added, **edits):
    """The game's units and the dummies. `archer={"stats": …}` replaces parts of a unit."""
    data = [{**unit, **edits.get(unit["id"], {})} for unit in UNITS.to_json()["units"]]
    return Units(units=[*data, POST, STRAW, *added])


WITH_DUMMIES = units_with()


def scenario(text, rows=None, overtime=False):
    """'unit column,row' entries, the player's before the bar. The row defaults to 1."""
    player, opponent = (
        [
            {"unit": unit, "col": int(col), "row": int(row or 1)}
            for unit, col, row in re.findall(r"([a-z_]+) (\d+)(?:,(\d))?", army)
        ]
        for army in text.split("|")
    )
    rows = rows or max(placed["row"] for placed in player + opponent)
    return Scenario(rows=rows, overtime=overtime, player=player, opponent=opponent)


class Anywhere(Scenario):
    """A position from the middle of a fight, which the zones would not allow."""

    def check_ready(self, units):
        pass


def fight(text, until=None, seed=0, units=WITH_DUMMIES, **options):
    battle = Battle(Anywhere(**dict(scenario(text, **options))), units, seed, record=True)
    battle.run(until)
    return battle


def happened(battle, event, by=None):
    return [e for e in battle.events if type(e) is event and (by is None or e.who.unit == by)]


def ticks(battle, event, by=None):
    return [e.tick for e in happened(battle, event, by)]


def find(battle, unit):
    """The one unit of this kind, living or not."""
    (found,) = (each for each in battle.field.roll if each.kind.id == unit)
    return found
