"""The daily boards: one attempt a key a day, kept move by move and scored by the host."""

import asyncio
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, time, timedelta

from core.errors import BadInput, Refused, unknown
from core.games import content_of, rules_of
from tui.games import RECORDED
from tui.host.limits import DAYS_KEPT, LATE_SECONDS, RateLimit
from tui.host.lobby import scorer
from tui.host.lobby.crowd import Crowd, Visitor
from tui.host.protocol.news import (
    AttemptStopped,
    DailyBoard,
    Leader,
    Scored,
    SharedRun,
    Showing,
    YourAttempt,
)
from tui.host.records.attempts import Attempt, Attempts

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 60  # between tries at scoring
_ELSEWHERE = "Your daily game goes on in your other window."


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
        # When each was last played. The host's own absence is not held against anyone.
        self._played = {it.number: now() for it in attempts.unfinished() if it.day >= _day(1)}
        self._to_score = asyncio.Event()
        self._readings = RateLimit(20, 60, "recordings")

    def unfinished(self) -> list[Attempt]:
        return self._attempts.unfinished()

    def leaders(self) -> list[Leader]:
        return self._attempts.leaders(_day())

    def streak(self, player: str) -> int:
        return self._attempts.streak(player).on(_day())

    def tick(self) -> None:
        """An attempt that has passed midnight goes on for as long as it is being played."""
        for attempt in self.unfinished():
            played = self._played.get(attempt.number)
            left = not played or now() - played > timedelta(seconds=LATE_SECONDS)
            if left and attempt.day < _day():
                self._end(attempt, "The day is over, and your attempt is scored as it stood.")
        self._attempts.forget_before(_day(DAYS_KEPT - 1))

    def attempt(self, visitor: Visitor, game: str) -> None:
        """The attempt always goes on from the host's copy, so there is no going back in it."""
        _check_has_board(game)
        self._readings.spend(visitor.player)
        self.tick()
        day = _day()
        if not (self._own(visitor, game) or self._attempts.find(day, game, visitor.player)):
            content = json.dumps(content_of(game).to_json())
            options = {**rules_of(game).DAILY, "daily": day}
            start = SharedRun(game=game, seed=0, options=options, content=content)
            self._attempts.begin(day, visitor.player, visitor.name, start)
        if not (attempt := self._own(visitor, game)):
            raise Refused("you have had today's attempt; the next comes at midnight UTC")
        if (holder := self._holders.get(attempt.number, visitor)) is not visitor:
            holder.send(AttemptStopped(game=game, reason=_ELSEWHERE))
        self._holders[attempt.number], self._played[attempt.number] = visitor, now()
        visitor.send(YourAttempt(run=self._attempts.run(attempt.number)))

    def give_up(self, visitor: Visitor, game: str) -> None:
        if not (attempt := self._own(visitor, game)):
            raise Refused("you have no attempt under way")
        self._end(attempt, "You have given this attempt up in another window.")

    def resumed(self, visitor: Visitor, run: SharedRun) -> tuple[int, list[str]] | None:
        """If this run is the visitor's open attempt: its number, and its commands so far."""
        attempt = self._own(visitor, run.game)
        if attempt and self._holders.get(attempt.number) is visitor:
            kept = self._attempts.run(attempt.number)
            if kept.seed == run.seed:
                return attempt.number, kept.commands
        return None

    def record(
        self, visitor: Visitor, number: int, first: int, commands: Sequence[str], over: bool
    ) -> bool:
        """False if the attempt takes no more moves from this visitor, who has been told why."""
        if self._holders.get(number) is not visitor:
            return False
        self._attempts.record(number, first, commands, over)
        self._played[number] = now()
        if over:
            self._ended(number)
        return not over

    def check_may_watch(self, visitor: Visitor, run: SharedRun) -> None:
        """It goes by the seed, so a replay of today's game gives nothing away either."""
        if (day := self._attempts.day_of(run)) and not self._may_watch(visitor, run.game, day):
            raise Refused("this game can be watched once your own attempt is over")

    def replay(self, visitor: Visitor, number: int) -> None:
        self._readings.spend(visitor.player)
        if (attempt := self._attempts.numbered(number)) is None:
            raise Refused(f"that entry is gone: the host keeps {DAYS_KEPT} days")
        run = self._attempts.run(number)
        self.check_may_watch(visitor, run)
        name = self._crowd.members.names[attempt.player]
        visitor.send(Showing(name=name, run=run, live=False))

    def board(self, visitor: Visitor, game: str, days_ago: int) -> DailyBoard:
        _check_has_board(game)
        self.tick()
        day, own = _day(days_ago), self._own(visitor, game)
        midnight = datetime.combine(now().date() + timedelta(1), time(), UTC)
        return DailyBoard(
            game=game,
            day=day,
            days_ago=days_ago,
            entries=self._attempts.entries(day, game, visitor.player),
            begun=own and own.day,
            may_watch=self._may_watch(visitor, game, day),
            minutes_left=(midnight - now()) // timedelta(minutes=1),
        )

    async def keep_scoring(self) -> None:
        """One recording at a time. What a stop interrupts is scored after the next start."""
        while True:
            self._to_score.clear()
            with suppress(Refused):  # The database has logged why.
                for attempt in self._attempts.unscored():
                    await self._score(attempt)
            timer = asyncio.get_running_loop().call_later(_RETRY_SECONDS, self._to_score.set)
            try:
                await self._to_score.wait()
            finally:
                timer.cancel()

    def _end(self, attempt: Attempt, reason: str) -> None:
        self._attempts.end(attempt.number)
        if holder := self._holders.get(attempt.number):
            holder.send(AttemptStopped(game=attempt.game, reason=reason))
        self._ended(attempt.number)

    def _ended(self, number: int) -> None:
        self._holders.pop(number, None)
        self._played.pop(number, None)
        self._to_score.set()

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
            name=self._crowd.members.names[attempt.player],
            score=points,
            today=attempt.day == _day(),
        )
        for visitor in self._crowd:
            visitor.send(scored)

    def _own(self, visitor: Visitor, game: str) -> Attempt | None:
        """The one under way, of whichever day."""
        own = (it for it in self.unfinished() if (it.player, it.game) == (visitor.player, game))
        return next(own, None)

    def _may_watch(self, visitor: Visitor, game: str, day: str) -> bool:
        own = self._attempts.find(day, game, visitor.player)
        return bool(own.ended) if own else day < _day()
