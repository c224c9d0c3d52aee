"""The games that have a daily board, and how each is scored."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from core.errors import BadInput, unknown
from core.warband.game import DAILY_RIVAL
from core.warband.rules import rules
from tui.host.games.hosted import Json

_FINAL = ["fight"], ["reroll"], ["pick"]  # the Warband commands that cannot be undone


class DailyGame(NamedTuple):
    about: str  # how it is scored
    options: Mapping[str, str]
    score: Callable[[Json], tuple[int, str]]  # From the game's summary: points, and a few words.
    settled: Callable[[Sequence[str]], int] = len  # How many commands can no longer be undone.


def _score_warband(match: Json) -> tuple[int, str]:
    points = 100 * (rules().lives - match["rival_lives"])
    if match["over"] == "won":
        points += 500 + 50 * match["lives"] - match["round"]
    elif match["over"] == "draw":
        points += 250
    outcome = {"won": "won", "lost": "lost", "draw": "drew", None: "stopped"}[match["over"]]
    return (
        points,
        f"{outcome} in round {match['round']}, lives {match['lives']}:{match['rival_lives']}",
    )


def _until_last_final(commands: Sequence[str]) -> int:
    return max((n for n, line in enumerate(commands, 1) if line.split()[1:2] in _FINAL), default=0)


def _score_descent(run: Json) -> tuple[int, str]:
    outcome = {"won": "won", "dead": "died", None: "stopped"}[run["over"]]
    return run["score"], f"{outcome} on floor {run['floor']}"


DAILIES = {
    "warband": DailyGame(
        "You score 100 for each life taken, and 250 for a draw. A win adds 500, and 50 for each "
        "life kept, less 1 for each round.",
        {"rival": DAILY_RIVAL},
        _score_warband,
        _until_last_final,
    ),
    "descent": DailyGame("The score is that of any Descent.", {}, _score_descent),
}


def daily_game(game: str) -> DailyGame:
    if game not in DAILIES:
        raise BadInput(unknown("daily game", game, DAILIES))
    return DAILIES[game]
