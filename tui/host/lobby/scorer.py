"""Scoring a recording by playing it. That takes seconds, so it has a process of its own."""

import json
import os
import signal
import sys

from core.errors import BadInput
from core.games import replay
from tui.games import RECORDED
from tui.host.limits import SCORING_SECONDS
from tui.host.protocol.news import SharedRun
from tui.host.python import output_of


async def score(run: SharedRun) -> tuple[int | None, str]:
    """The points and a few words; no points if it is no real game. OSError if the process fails."""
    try:
        points, words = json.loads(await output_of(__name__, run.model_dump_json()))
    except ChildProcessError as failure:
        if failure.errno != -signal.SIGALRM:
            raise
        return None, f"not scored: it takes over {SCORING_SECONDS} seconds to play"
    return points, words


def play(run: SharedRun) -> tuple[int | None, str]:
    try:
        game = replay(run.recording, "not scored")
    except BadInput as error:
        return None, str(error)
    return game.score, RECORDED[run.game].module("records").outcome(game)


if __name__ == "__main__":
    os.nice(10)
    signal.alarm(SCORING_SECONDS)
    print(json.dumps(play(SharedRun.model_validate_json(sys.stdin.read()))))
