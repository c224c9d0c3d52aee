"""A Descent bot. Try it: triptych arena descent --bot "python mine.py" --bot rusher"""

import json
import random
import sys

chance = random.Random(1)


def choose(view):
    """`view["legal"]` lists commands that will be accepted, but for `travel X Y`."""
    legal = view["legal"]
    if "pick 1" in legal:
        return "pick 1"
    if view["player"]["health"] < 10 and "use health_potion" in legal:
        return "use health_potion"
    harm = view["forecast"]  # of each step, and of waiting
    here = view["player"]["x"], view["player"]["y"]
    if here in [(threat["x"], threat["y"]) for threat in view["threats"]]:
        return min(harm, key=harm.get)
    for command in legal:
        if command.startswith(("fire", "bash")):
            return command
    if "explore" in legal and not view["refused"]:
        return "explore"

    # Nothing is left to see, or a creature is near. It could be fought with more care.
    stairs = [entity for entity in view["entities"] if entity["type"] == "exit"]
    if stairs and not view["refused"]:
        return "travel {x} {y}".format(**stairs[0])
    return chance.choice(["up", "down", "left", "right"])


for line in sys.stdin:
    view = json.loads(line)
    if view["over"]:
        break
    print(choose(view), flush=True)  # Notes of your own go to sys.stderr.
