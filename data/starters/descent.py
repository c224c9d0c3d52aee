"""A Descent bot. Try it: triptych arena descent --bot "python mine.py" --bot rusher"""

import json
import random
import sys

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
chance = random.Random(1)


def choose(view):
    """`view["legal"]` lists commands that will be accepted, but for `travel X Y`."""
    legal = view["legal"]
    if "pick 1" in legal:
        return "pick 1"
    if view["player"]["health"] < 10 and "use health_potion" in legal:
        return "use health_potion"
    harm = view["forecast"]  # of each step, and of waiting
    x, y = view["player"]["x"], view["player"]["y"]
    if (x, y) in [(threat["x"], threat["y"]) for threat in view["threats"]]:
        return min(harm, key=harm.get)
    if "explore" in legal and not view["refused"]:
        return "explore"

    # A creature is near, or nothing is left to see. It never throws or bashes: teach it to.
    enemies = [(e["x"], e["y"]) for e in view["entities"] if "health" in e and not e["ally"]]
    for step, (dx, dy) in STEPS.items():
        if (x + dx, y + dy) in enemies:
            return step  # a blow
    for command in legal:
        if command.startswith("fire"):
            return command
    stairs = [entity for entity in view["entities"] if entity["type"] == "exit"]
    if stairs and not view["refused"]:
        return "travel {x} {y}".format(**stairs[0])
    return chance.choice([*STEPS, "wait"])


for line in sys.stdin:
    view = json.loads(line)
    if view["over"]:
        break
    print(choose(view), flush=True)  # Notes of your own go to sys.stderr.
