"""How soon a review's headline comes: python -m benchmarks.review OTHER_PYTHON [MATCHES]

OTHER_PYTHON is that of release 1.1.0. Its recruit and its random bot take turns to play against its
veteran. Each defeat is reviewed there in whole, and here as far as the headline, which after a win
needs no search.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from time import process_time

from core.batch import never
from core.play.recording import Recording
from core.warband import Warband
from core.warband.review.findings import Review

_PLAY_AND_REVIEW = """
import sys, time
from pathlib import Path
from core.batch import never
from core.battle.modes.warband.game import Warband
from core.battle.modes.warband.review.findings import Review
from core.battle.modes.warband.rivals import plan

game = Warband.start(int(sys.argv[1]), "veteran")
while not game.over:
    for command in plan(game.match, 0, "recruit" if game.match.seed % 2 else "random"):
        game.play(str(command))
game.recording.write(Path(sys.argv[2]))
if game.over == "lost":
    began = time.process_time()
    for task in Review(game.match, 0).tasks():
        task(never)
    print(time.process_time() - began)
"""


def headline_seconds(file):
    review = Review(Warband.replay(Recording.load(file)).match, 0)
    began, tasks = process_time(), review.tasks()
    while not review.has_headline:
        next(tasks)(never)
    return process_time() - began


def main(other, matches="12"):
    ratios, ours, theirs = [], 0, 0
    for seed in range(1, int(matches) + 1):
        with tempfile.TemporaryDirectory() as folder:
            command = [other, "-c", _PLAY_AND_REVIEW, str(seed), "match.json"]
            if answer := subprocess.check_output(command, cwd=folder):
                headline, whole = headline_seconds(Path(folder, "match.json")), float(answer)
                ratios.append(headline / whole)
                ours, theirs = ours + headline, theirs + whole
                print(f"seed {seed}: headline {headline:.1f} CPU-seconds, against {whole:.1f}")
    print(f"{len(ratios)} defeats: {ours / theirs:.2f} times in all, and {max(ratios):.2f} at most")


if __name__ == "__main__":
    main(*sys.argv[1:])
