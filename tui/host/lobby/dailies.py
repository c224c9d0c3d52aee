"""The daily boards: one attempt a key a day, kept move by move and scored by the host."""

import asyncio
import json
import logging
from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta
from importlib import import_module

from core.errors import BadInput, Refused, unknown
from core.play.games import rules_of
from tui.games import RECORDED
from tui.host.limits import DAYS_KEPT, RateLimit
from tui.host.lobby import scorer
from tui.host.lobby.crowd import Crowd, Visitor
from tui.host.protocol.news import AttemptMoved, Board, Notice, Run, Scored, Showing, YourAttempt
from tui.host.records.attempts import Attempt, Attempts

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 60  # between tries at scoring, and between checks for midnight


def now() -> datetime:
    return datetime.now(UTC)


def _day(days_ago: int = 0) -> str:
    return (now().date() - timedelta(days_ago)).isoformat()


def _check_has_board(game: str) -> None:
    if game not in RECORDED:
        raise BadInput(unknown("daily game", game, RECORDED))


class Dailies:
    def __init__(self, attempts: Attempts, crowd: Crowd) -> None:
        self._attempts, self._crowd = attempts, crowd
        self._holders: dict[int, Visitor] = {}  # The one connection that may play each attempt.
        self._to_score = asyncio.Event()
        self._readings = RateLimit(20, 60, "recordings")
        self._today = ""

    def unfinished(self) -> list[Attempt]:
        return self._attempts.open_on(self._current_day())

    def attempt(self, visitor: Visitor, game: str) -> None:
        """The attempt always goes on from the host's copy, so there is no going back in it."""
        day = self._current_day()
        _check_has_board(game)
        self._readings.spend(visitor.player)
        if not self._attempts.find(day, game, visitor.player):
            content = json.dumps(import_module(f"core.{game}").load_content().to_json())
            options = {**rules_of(game).DAILY, "daily": day}
            start = Run(game=game, seed=0, options=options, content=content)
            self._attempts.begin(day, visitor.player, visitor.name, start)
        attempt = self._open_attempt(visitor, game)
        if (holder := self._holders.get(attempt.number, visitor)) is not visitor:
            holder.send(AttemptMoved(game=game))
        self._holders[attempt.number] = visitor
        visitor.send(YourAttempt(run=self._attempts.run(attempt.number)))

    def give_up(self, visitor: Visitor, game: str) -> None:
        self._attempts.end(self._open_attempt(visitor, game).number)
        self._to_score.set()

    def resumed(self, visitor: Visitor, run: Run) -> tuple[int, list[str]] | None:
        """If this run is the visitor's open attempt: its number, and its commands so far."""
        attempt = self._attempts.find(self._current_day(), run.game, visitor.player)
        if attempt and self._holders.get(attempt.number) is visitor and not attempt.ended:
            kept = self._attempts.run(attempt.number)
            if kept.seed == run.seed:
                return attempt.number, kept.commands
        return None

    def record(
        self, visitor: Visitor, number: int, first: int, commands: Sequence[str], over: bool
    ) -> bool:
        """False if the attempt takes no more moves."""
        today, attempt = self._current_day(), self._attempts.numbered(number)
        if not attempt or attempt.ended or self._holders.get(number) is not visitor:
            if attempt and attempt.day != today:
                text = "The day is over, and your attempt is scored as it stood."
                visitor.send(Notice(text=text, urgent=True))
            return False
        self._attempts.record(number, first, commands, over)
        if over:
            self._to_score.set()
        return not over

    def check_may_watch(self, visitor: Visitor, run: Run) -> None:
        """It goes by the seed, so a replay of today's game gives nothing away either."""
        today = self._current_day()
        if run.seed == self._attempts.seed(today, run.game) and not self._done(visitor, run.game):
            raise Refused("today's game can be watched once your own attempt is over")

    def replay(self, visitor: Visitor, number: int) -> None:
        self._readings.spend(visitor.player)
        if (attempt := self._attempts.numbered(number)) is None:
            raise Refused(f"that entry is gone: the host keeps {DAYS_KEPT} days")
        run = self._attempts.run(number)
        self.check_may_watch(visitor, run)
        name = self._attempts.name_of(attempt.player)
        visitor.send(Showing(name=name, run=run, live=False))

    def board(self, visitor: Visitor, game: str, days_ago: int) -> Board:
        _check_has_board(game)
        today, day = self._current_day(), _day(days_ago)
        midnight = datetime.combine(now().date() + timedelta(1), time(), UTC)
        own = self._attempts.find(day, game, visitor.player)
        return Board(
            game=game,
            day=day,
            days_ago=days_ago,
            entries=self._attempts.entries(day, game, visitor.player),
            begun=own is not None,
            may_watch=day != today or self._done(visitor, game),
            minutes_left=(midnight - now()) // timedelta(minutes=1),
        )

    async def keep_scoring(self) -> None:
        """One recording at a time. What a stop interrupts is scored after the next start."""
        while True:
            try:
                self._current_day()
                self._to_score.clear()
                for attempt in self._attempts.unscored():
                    await self._score(attempt)
            except Refused:
                pass  # The database has logged why.
            timer = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._to_score.set)
            try:
                await self._to_score.wait()
            finally:
                timer.cancel()

    def _current_day(self) -> str:
        """Today's date. The first call after midnight ends the attempts of the day before."""
        if self._today != (day := _day()):
            self._attempts.turn_day(day, oldest=_day(DAYS_KEPT - 1))
            self._today, self._holders = day, {}
            self._to_score.set()
        return day

    async def _score(self, attempt: Attempt) -> None:
        if not self._attempts.numbered(attempt.number):
            return
        try:
            points, result = await scorer.score(self._attempts.run(attempt.number))
        except OSError as error:
            _log.warning("attempt %s is not scored yet: %s", attempt.number, error.strerror)
            return
        self._attempts.score(attempt.number, points, result)
        scored = Scored(
            game=attempt.game,
            player=attempt.player,
            name=self._attempts.name_of(attempt.player),
            score=points,
            today=attempt.day == self._current_day(),
        )
        for visitor in self._crowd:
            visitor.send(scored)

    def _open_attempt(self, visitor: Visitor, game: str) -> Attempt:
        attempt = self._attempts.find(self._current_day(), game, visitor.player)
        if attempt is None:
            raise Refused("you have not begun today's game")
        if attempt.ended:
            raise Refused("you have had today's attempt; the next comes at midnight UTC")
        return attempt

    def _done(self, visitor: Visitor, game: str) -> bool:
        own = self._attempts.find(self._current_day(), game, visitor.player)
        return bool(own and own.ended)
