"""What guests can read of the past: records, kept duels, and what they have missed."""

from core.errors import Refused
from tui.host.limits import RateLimit
from tui.host.lobby.crowd import Crowd, Visitor
from tui.host.lobby.dailies import Dailies
from tui.host.protocol.news import DuelResult, PastDuel, PlayerRecord, Welcome
from tui.host.protocol.requests import ShowDuel
from tui.host.records.duels import Duels
from tui.host.records.ladder import Rankings

_OLD = "It is from before duels were recorded."


class Annals:
    def __init__(self, crowd: Crowd, ratings: Rankings, duels: Duels, dailies: Dailies) -> None:
        self._crowd, self._ratings, self._duels, self._dailies = crowd, ratings, duels, dailies
        self._members = crowd.members
        self._readings = RateLimit(20, 60, "recordings")

    def welcome(self, player: str) -> Welcome:
        seen, read = self._members.last_visit(player)
        return Welcome(
            player=player,
            chat=self._crowd.chat.lines(),
            read=read,
            seen=seen,
            letters=self._members.letters(player, seen or 0),
            passed_by=self._ratings.passed(player, self._duels.changes_since(seen or 0)),
        )

    def record(self, reader: Visitor, player: str) -> PlayerRecord:
        if player not in (names := self._members.names):
            raise Refused("the host knows no such player")
        duels = [
            DuelResult(
                number=past.number,
                rival=names.get(past.rival, "somebody"),
                verdict="won" if past.victor == player else "lost" if past.victor else "draw",
                ended=past.ended,
                rating=past.rating,
                change=past.change,
                closed=self._closed(reader, [player, past.rival], names) if past.ended else _OLD,
            )
            for past in self._duels.latest(player)
        ]
        return PlayerRecord(
            player=player,
            name=names[player],
            rung=next((rung for rung in self._ratings.rungs() if rung.player == player), None),
            streak=self._dailies.streak(player),
            captains=self._duels.captains(player),
            duels=duels,
        )

    def past_duel(self, reader: Visitor, wish: ShowDuel) -> PastDuel:
        self._readings.spend(reader.player)
        players, run = self._duels.recording(wish.duel)
        if reason := self._closed(reader, players, self._members.names):
            raise Refused(reason)
        return PastDuel(run=run, seat=int(wish.player == players[1]), review=wish.review)

    def _closed(self, reader: Visitor, players: list[str], names: dict[str, str]) -> str:
        """Why this reader may not watch their duel, if so."""
        private = [player for player in players if player in self._members.private]
        if private and reader.player not in players:
            return f"{names.get(private[0], 'A player')} allows no watchers."
        return ""
