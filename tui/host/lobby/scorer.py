"""Scoring a recording by playing it. That takes seconds, so it has a process of its own."""

import asyncio
import json
import os
import signal
import sys
from contextlib import suppress

from core.errors import BadInput
from core.play.games import replay
from tui.games import RECORDED
from tui.host.limits import SCORING_SECONDS
from tui.host.protocol.news import Run
from tui.host.python import clean_environment, python


async def score(run: Run) -> tuple[int | None, str]:
    """The points and a few words; no points if it is no real game. OSError if the process fails."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *python(__name__), stdin=pipe, stdout=pipe, env=clean_environment(), start_new_session=True
    )
    try:
        output, _ = await process.communicate(run.model_dump_json().encode())
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if process.returncode == -signal.SIGALRM:
        return None, f"not scored: it takes over {SCORING_SECONDS} seconds to play"
    if process.returncode:
        raise ChildProcessError(0, f"the scorer ended with status {process.returncode}")
    points, words = json.loads(output)
    return points, words


def play(run: Run) -> tuple[int | None, str]:
    try:
        game = replay(run.recording, "not scored")
    except BadInput as error:
        return None, str(error)
    return game.score, RECORDED[run.game].module("records").outcome(game)


if __name__ == "__main__":
    os.nice(10)
    signal.alarm(SCORING_SECONDS)
    print(json.dumps(play(Run.model_validate_json(sys.stdin.read()))))
