"""Maps drawn as text, and plays written in a few letters."""

import json
from collections import Counter
from pathlib import Path

import pytest

from core.dungeon import Dungeon, parse_level
from core.dungeon.model.events import Fought, Happened
from core.dungeon.model.goals import goal_content, parse_goal
from core.dungeon.model.numbers import Numbers, standard_numbers

SHARED = Path(__file__).parents[4] / "shared"
SAMPLES = Path(__file__).parents[2] / "samples"
WINS = {
    name: play
    for path in (SAMPLES / "dungeon-wins.json", SAMPLES / "1.1/dungeon/wins.json")
    for name, play in json.loads(path.read_text()).items()
}
"""A win for each built-in level. The later file is for the levels that have been rebuilt."""
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="../shared is absent")

LEGEND = {
    "@": "player",
    "#": "wall",
    ">": "exit",
    "O": "boulder",
    "_": "switch",
    "*": "switch boulder",
    "D": "door key=1",
    "k": "key key=1",
    "E": "door key=2",
    "j": "key key=2",
    "P": "portal colour=blue",
    "Q": "portal colour=red",
    "~": "swamp_tile movement_factor=3",
    "G": "zombie_toast_spawner",
    "S": "spider",
    "Z": "zombie_toast",
    "M": "mercenary",
    "A": "assassin",
    "H": "hydra",
    "$": "treasure",
    "w": "wood",
    "a": "arrow",
    "h": "health_potion",
    "!": "invincibility_potion",
    "?": "invisibility_potion",
    "b": "bomb",
    "s": "sword",
    "r": "armour",
    "o": "one_ring",
    "u": "sun_stone",
    "+": "wire",
    "L": "light_bulb_off",
    "=": "switch_door",
    "t": "time_turner",
    "T": "time_travelling_portal",
}
_SHORT = {"u": "up", "d": "down", "l": "left", "r": "right", ".": "wait"}


def sketch(picture, goal=None, **legend):
    """A map file's content. Rows are parted by '/' or by line ends, and '.' is floor."""
    entities = []
    for y, row in enumerate(picture.replace("/", "\n").split()):
        for x, letter in enumerate(row):
            for word in (LEGEND | {".": ""} | legend)[letter].split():
                if "=" in word:
                    field, value = word.split("=")
                    entities[-1][field] = int(value) if value.isdigit() else value
                else:
                    entities.append({"type": word, "x": x, "y": y})
    return {"entities": entities} | (
        {"goal-condition": goal_content(parse_goal(goal))} if goal else {}
    )


def commands(play):
    """'rrd. ; use bomb ; l' as lines."""
    lines = []
    for part in filter(None, map(str.strip, play.split(";"))):
        lines += [_SHORT[letter] for letter in part] if set(part) <= set(_SHORT) else [part]
    return lines


def calm_numbers(**changes):
    """The standard numbers, but with no spider spawns and no drops, which would blur a test."""
    numbers = standard_numbers().model_dump(mode="json") | {"spider_every": 10_000, "drops": {}}
    for species in numbers["creatures"].values():
        species["drops"] = {}
    return Numbers.model_validate(numbers | changes)


class Trial(Dungeon):
    """A game with short ways to ask about it."""

    told = ()

    def go(self, play):
        self.told = [event for line in commands(play) for event in self.play(line)]
        return self

    @property
    def at(self):
        return self.world.player.at

    @property
    def health(self):
        return pytest.approx(self.world.player.health)

    @property
    def pack(self):
        return Counter(item["type"] for item in self.summary()["inventory"])

    @property
    def battles(self):
        return [event for event in self.told if isinstance(event, Fought)]

    def happened(self, what):
        return [event for event in self.told if isinstance(event, Happened) and event.what is what]

    def uses(self, kind):
        return [item["uses"] for item in self.summary()["inventory"] if item["type"] == kind]

    def where(self, kind, **details):
        return [
            (entity["x"], entity["y"])
            for entity in self.summary()["entities"]
            if entity["type"] == kind and details.items() <= entity.items()
        ]

    def track(self, kind, play):
        """Where the first creature of a kind stands after each command."""
        return [self.go(line).where(kind)[0] for line in commands(play)]

    def reloaded(self):
        return Trial.from_state(json.loads(json.dumps(self.to_state())))


def dungeon(picture, goal=None, mode="standard", seed=1, numbers=None, carrying="", **legend):
    content = sketch(picture, goal, **legend)
    game = Trial(parse_level(content), mode, seed, numbers=numbers or calm_numbers())
    for name in carrying.split():
        kind = parse_level(sketch("@x", x=name)).things[1].kind
        game.world.player.inventory += (game.world.new_item(kind),)
    return game
