"""A TerraIncognita bot. Try it: triptych arena terra --bot "python mine.py" --bot random"""

import json
import sys
from collections import Counter

STEPS = {"up": (0, -1), "right": (1, 0), "down": (0, 1), "left": (-1, 0)}
here = (0, 0)  # counted from where it began
tried = Counter()  # by tile and direction


def choose(view):
    """It takes the way that it has tried least. It could note walls, shoot, and seek the exit."""
    ways = [way for way in STEPS if f"go {way}" in view["legal"]]
    if not ways:
        return "end"
    way = min(ways, key=lambda way: tried[here, way])
    tried[here, way] += 1
    return f"go {way}"


for line in sys.stdin:
    view = json.loads(line)
    if view["over"]:
        break
    for message in view["messages"]:  # Only those that are new.
        if message["kind"] == "moved" and message["player"] == view["you"]:
            dx, dy = STEPS[message["direction"]]
            here = (here[0] + dx, here[1] + dy)
    print(choose(view), flush=True)  # Notes of your own go to sys.stderr.
