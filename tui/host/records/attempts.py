"""The daily games: each day's seed, and each player's attempt with its recording."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from core.chance import secret_seed
from core.play.recording import content_of_1_1
from core.records import Streak
from tui.host.limits import ROWS_SHOWN
from tui.host.protocol.news import BoardEntry, Leader, SharedRun
from tui.host.records.database import Database
from tui.host.records.members import enrol

_ATTEMPTS = "SELECT number, day, game, player, ended FROM attempts"
_END = "UPDATE attempts SET ended = 1 WHERE number = ?"


class Attempt(NamedTuple):
    number: int
    day: str
    game: str
    player: str
    ended: bool


class Attempts:
    def __init__(self, database: Database) -> None:
        self._database = database

    def day_of(self, run: SharedRun) -> str | None:
        """The day whose game this is, if it is any."""
        query = "SELECT day FROM days WHERE game = ? AND CAST(seed AS TEXT) = ?"
        return next((day for (day,) in self._database.rows(query, run.game, str(run.seed))), None)

    def begin(self, day: str, player: str, name: str, start: SharedRun) -> None:
        """`start` gives the game and its options. The day's first fixes its seed and content."""
        new_day = "INSERT OR IGNORE INTO days VALUES (?, ?, ?, ?)"
        new_attempt = "INSERT INTO attempts (day, game, player, options) VALUES (?, ?, ?, ?)"
        streak = self.streak(player).after(day)
        self._database.change(
            enrol(player, name),
            (new_day, day, start.game, secret_seed(), start.content),
            (new_attempt, day, start.game, player, json.dumps(start.options)),
            ("UPDATE players SET streak = ?, streak_end = ? WHERE id = ?", *streak, player),
        )

    def streak(self, player: str) -> Streak:
        rows = self._database.rows("SELECT streak, streak_end FROM players WHERE id = ?", player)
        return Streak(*rows[0]) if rows else Streak()

    def leaders(self, day: str) -> list[Leader]:
        rows = self._database.rows(
            "SELECT game, name, max(score) FROM attempts JOIN players ON player = id "
            "WHERE day = ? AND score IS NOT NULL GROUP BY game ORDER BY game DESC",
            day,
        )
        return [Leader(game=game, name=name, score=score) for game, name, score in rows]

    def find(self, day: str, game: str, player: str) -> Attempt | None:
        found = self._where("day = ? AND game = ? AND player = ?", day, game, player)
        return found[0] if found else None

    def numbered(self, number: int) -> Attempt | None:
        return next(iter(self._where("number = ?", number)), None)

    def unfinished(self) -> list[Attempt]:
        return self._where("NOT ended")

    def unscored(self) -> list[Attempt]:
        return self._where("ended AND result IS NULL")

    def run(self, number: int) -> SharedRun:
        [(game, content, seed, options)] = self._database.rows(
            "SELECT game, content, seed, options FROM attempts JOIN days USING (day, game) "
            "WHERE number = ?",
            number,
        )
        moves = self._database.rows(
            "SELECT command FROM moves WHERE attempt = ? ORDER BY number", number
        )
        commands = [command for (command,) in moves]
        content = content or json.dumps(content_of_1_1(game))
        return SharedRun(
            game=game, seed=seed, options=json.loads(options), content=content, commands=commands
        )

    def record(self, number: int, first: int, commands: Sequence[str], ended: bool) -> None:
        insert = "INSERT INTO moves VALUES (?, ?, ?)"
        self._database.change(
            ("DELETE FROM moves WHERE attempt = ? AND number >= ?", number, first),
            *((insert, number, index, command) for index, command in enumerate(commands, first)),
            *[(_END, number)] * ended,
        )

    def end(self, number: int) -> None:
        self._database.change((_END, number))

    def score(self, number: int, score: int | None, result: str) -> None:
        update = "UPDATE attempts SET score = ?, result = ? WHERE number = ?"
        self._database.change((update, score, result, number))

    def forget_before(self, day: str) -> None:
        if self._database.rows("SELECT 1 FROM days WHERE day < ?", day):
            self._database.change(("DELETE FROM days WHERE day < ?", day))

    def entries(self, day: str, game: str, viewer: str) -> list[BoardEntry]:
        rows = self._database.rows(
            "SELECT number, RANK() OVER (ORDER BY score DESC), player, name, score, result, ended "
            "FROM attempts JOIN players ON player = id WHERE day = ? AND game = ? "
            "ORDER BY score DESC, number",
            day,
            game,
        )
        return [
            BoardEntry(
                number=number,
                place=None if score is None else place,
                name=name,
                score=score,
                result=result or ("being scored" if ended else "still playing"),
                mine=player == viewer,
            )
            for index, (number, place, player, name, score, result, ended) in enumerate(rows)
            if player == viewer or index < ROWS_SHOWN
        ]

    def _where(self, condition: str, *values: object) -> list[Attempt]:
        rows = self._database.rows(f"{_ATTEMPTS} WHERE {condition} ORDER BY number", *values)
        return [Attempt(*row) for row in rows]
