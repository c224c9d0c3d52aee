"""A Warband bot. Try it: triptych arena warband --bot "python mine.py" --bot recruit"""

import json
import sys


def choose(view):
    """`view["legal"]` lists commands that will be accepted. `fight` ends the round."""
    legal = view["legal"]
    for verb in ("pick", "merge"):
        for command in legal:
            if command.startswith(verb):
                return command

    # The dearest offer that it can afford. "buy N COL ROW" would choose the tile as well:
    # your columns are 1 to 10, and view["rival_army"] shows what stood against you last.
    offers = [(offer["cost"], f"buy {n}") for n, offer in enumerate(view["shop"], 1) if offer]
    affordable = [offer for offer in offers if offer[1] in legal]
    if affordable:
        return max(affordable)[1]
    return "fight"


for line in sys.stdin:
    view = json.loads(line)
    if view["over"]:
        break
    if view["refused"]:
        print(view["refused"], file=sys.stderr)  # Standard output is only for commands.
    print(choose(view), flush=True)
