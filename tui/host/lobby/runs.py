"""The recorded games that guests are playing now, and who watches them.

The host passes on only the commands. Each watcher's own process plays and draws them.
"""

from dataclasses import dataclass, field

from core.errors import Refused, unknown
from core.games import rules_of
from core.store.journal import shared_start
from tui.games import RECORDED
from tui.host.limits import LONGEST_MOVE, LONGEST_RUN, MOST_WATCHERS, RateLimit
from tui.host.lobby.crowd import Visitor
from tui.host.lobby.dailies import Dailies
from tui.host.protocol.news import (
    AttemptStopped,
    Audience,
    MoreMoves,
    SharedRun,
    ShowEnded,
    Showing,
)
from tui.host.protocol.requests import BeginRun, Moves
from tui.host.records.members import Members


@dataclass(slots=True)
class _Live:
    run: SharedRun
    attempt: int | None = None  # Set while its moves count for the daily board.
    arriving: Moves | None = None  # The start of moves that take several requests.
    watchers: list[Visitor] = field(default_factory=list)


class Runs:
    def __init__(self, dailies: Dailies, members: Members) -> None:
        self._dailies, self._members = dailies, members
        self._live: dict[Visitor, _Live] = {}
        self._watching: dict[Visitor, Visitor] = {}  # from a watcher to the player
        self._visits = RateLimit(20, 60, "games watched")

    def doing(self, visitor: Visitor) -> str | None:
        if live := self._live.get(visitor):
            return f"{'daily ' * ('daily' in live.run.options)}{RECORDED[live.run.game].name}"
        if player := self._watching.get(visitor):
            return f"watching {player.name}"
        return None

    def watchable(self, visitor: Visitor) -> bool:
        return visitor in self._live and visitor.player not in self._members.private

    def begin(self, visitor: Visitor, start: BeginRun) -> None:
        self.end(visitor)
        if start.game not in RECORDED:
            raise Refused(unknown("game", start.game, RECORDED))
        live = self._live[visitor] = _Live(SharedRun(**start.model_dump()))
        if resumed := self._dailies.resumed(visitor, live.run):
            live.attempt, live.run.commands[:] = resumed

    def move(self, visitor: Visitor, moves: Moves) -> None:
        if (live := self._live.get(visitor)) is None:
            return  # It was refused, and the guest has been told.
        if earlier := live.arriving:
            joined = earlier.commands + moves.commands
            moves = moves.model_copy(update={"first": earlier.first, "commands": joined})
        try:
            _check(live, moves)
            live.arriving = moves if moves.more else None
            if not moves.more:
                self._apply(visitor, live, moves)
        except Refused as refusal:
            self.end(visitor)
            if live.attempt is not None:  # Or it would be played on, and count for nothing.
                reason = f"Your daily game has stopped at its last saved move: {refusal}."
                visitor.send(AttemptStopped(game=live.run.game, reason=reason))
            raise

    def end(self, visitor: Visitor) -> None:
        if visitor in self._live:
            self.send_watchers_away(visitor, f"{visitor.name} has left the game.")
            del self._live[visitor]

    def send_watchers_away(self, visitor: Visitor, reason: str) -> None:
        for watcher in list(self._live[visitor].watchers if visitor in self._live else ()):
            watcher.send(ShowEnded(reason=reason))
            self.stop_watching(watcher)

    def watch(self, watcher: Visitor, player: str) -> None:
        self.stop_watching(watcher)
        self._visits.spend(watcher.player)
        visitor = next((visitor for visitor in self._live if visitor.player == player), None)
        if visitor is None:
            raise Refused("that guest is not in a Warband match or a Descent just now")
        if player in self._members.private:
            raise Refused(f"{visitor.name} allows no watchers")
        live = self._live[visitor]
        self._dailies.check_may_watch(watcher, live.run)
        if len(live.watchers) >= MOST_WATCHERS:
            raise Refused(f"that game has its limit of {MOST_WATCHERS} watchers")
        live.watchers.append(watcher)
        self._watching[watcher] = visitor
        watcher.send(Showing(name=visitor.name, run=live.run, live=True))
        self._tell_audience(visitor)

    def stop_watching(self, watcher: Visitor) -> None:
        if visitor := self._watching.pop(watcher, None):
            self._live[visitor].watchers.remove(watcher)
            self._tell_audience(visitor)

    def _apply(self, visitor: Visitor, live: _Live, moves: Moves) -> None:
        commands, first, new = live.run.commands, moves.first, moves.commands
        # A game that has just been opened tells all of its commands again.
        same = shared_start(commands[first:], new)
        first, new = first + same, new[same:]
        if live.attempt is not None:
            if first < rules_of(live.run.game).settled(commands):
                raise Refused("a move of the daily game cannot be taken back; open it again")
            if not self._dailies.record(visitor, live.attempt, first, new, moves.over):
                live.attempt = None
        commands[first:] = new
        for watcher in live.watchers:
            watcher.send(MoreMoves(first=first, commands=new))

    def _tell_audience(self, visitor: Visitor) -> None:
        visitor.send(Audience(names=[watcher.name for watcher in self._live[visitor].watchers]))


def _check(live: _Live, moves: Moves) -> None:
    if moves.first > len(live.run.commands):
        raise Refused("the host has missed some moves of this game")
    if moves.first + len(moves.commands) > LONGEST_RUN:
        raise Refused(f"the host follows a game for {LONGEST_RUN:,} moves at most")
    if any(len(command) > LONGEST_MOVE for command in moves.commands):
        raise Refused(f"a move is longer than the limit of {LONGEST_MOVE} characters")
