"""A match as a `Game`, between the seats "a" and "b"."""

from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from itertools import takewhile
from types import MappingProxyType
from typing import Self

from core.batch import Stop, never
from core.errors import BadInput, Refused, unknown
from core.play.bots import Bot
from core.play.game import Game, Json, Result
from core.play.recording import PAST_LOST, Recording
from core.warband import saves
from core.warband.army import Band
from core.warband.commands import Command
from core.warband.content import WarbandContent
from core.warband.deals import first_clans
from core.warband.fight import Fight
from core.warband.match import SEATS, Match
from core.warband.rivals import Shopper
from core.warband.shopping import legal
from core.warband.summary import summary
from core.warband.view import SeatView, Verdict

FIRST_RIVAL = "recruit"
DAILY_RIVAL = "veteran"
PLAYED_ON = "played_on"  # the option that holds the round from which a match was taken up again
PLAYER, RIVAL = 0, 1  # their places in a pair

_FINAL = ["fight"], ["reroll"], ["pick"], ["rehearse"], ["undo"]  # These stay in the record.


class Warband(Game[SeatView]):
    """`options` name the `rival`'s level and any `daily` date; a duel's name seats `a` and `b`.

    `captain_a` and `captain_b` name a captain, or are "pick". The seed deals one that is left out.
    """

    KIND = "warband"
    DAILY = MappingProxyType({"rival": DAILY_RIVAL})

    def __init__(
        self, content: WarbandContent, seed: int, options: Mapping[str, str] | None = None
    ) -> None:
        self.content, self.seed, self.options = content, seed, dict(options or {})
        if self.rival is not None and self.rival not in content.rival:
            raise BadInput(unknown("rival", self.rival, content.rival))
        wanted = [self.options.get(f"captain_{seat}") for seat in SEATS]
        liked = content.rival[self.rival].clans if self.rival else ()
        self.match = Match(content, seed, first_clans(content, seed, wanted, liked))

    @property
    def rival(self) -> str | None:
        """The level of the computer rival in seat "b". A duel has none."""
        return self.options.get("rival")

    @property
    def over(self) -> Verdict | None:
        """For seat "a"."""
        return self.view().over

    @property
    def seats(self) -> Sequence[str]:
        return SEATS

    @property
    def waiting_for(self) -> Sequence[str]:
        return [] if self.result else [seat for seat in SEATS if not self.view(seat).ready]

    @property
    def stage(self) -> int:
        return self.match.public.round

    @property
    def result(self) -> Result | None:
        if not (ending := self.match.public.ending):
            return None
        return Result(None if ending.winner is None else SEATS[ending.winner], ending.reason)

    @property
    def score(self) -> int:
        """Of seat "a", on a daily board."""
        view = self.view()
        bonus = {"won": 500 + 50 * view.lives - view.public.round, "draw": 250}
        return 100 * (self.content.lives - view.rival_lives) + bonus.get(view.over or "", 0)

    @staticmethod
    def settled(commands: Sequence[str]) -> int:
        finals = (n for n, line in enumerate(commands, 1) if line.split()[1:2] in _FINAL)
        return max(finals, default=0)

    def view(self, seat: str | None = None) -> SeatView:
        return self.match.view(_place(seat))

    def legal(self, seat: str | None = None) -> list[str]:
        return list(map(str, legal(self.view(seat))))

    def play(self, command: Command | str, seat: str | None = None) -> list[Fight]:
        """Gives the fight, if this was the round's second `fight`."""
        fought = len(self.match.rounds)
        self.match.play(_place(seat or next(iter(self.waiting_for), None)), command)
        return [round.fight for round in self.match.rounds[fought:]]

    def bot(self, name: str, seat: str, stop: Stop = never) -> Bot[SeatView]:
        return self.programs.get(seat) or Shopper(self.content, name, self.seed, stop)

    def copy(self) -> Self:
        twin = copy(self)
        twin.match = self.match.copy()
        return twin

    def played_on(self, round: int) -> Self:
        """Another match, as this one stood when that round opened. It counts for no record."""
        options = {("practice" if k == "daily" else k): v for k, v in self.options.items()}
        game = type(self)(self.content, self.seed, options | {PLAYED_ON: str(round)})
        for line in takewhile(lambda _: game.stage < round, self.commands):
            game.follow(line)
        return game

    @staticmethod
    def summarise(view: SeatView, earlier: SeatView | None = None) -> Json:
        return summary(view)

    def to_state(self) -> Json:
        position = [self.view(seat).to_json() for seat in SEATS]
        return self.beginning.to_state(saves.VERSION, self.commands) | {"position": position}

    @classmethod
    def from_state(cls, state: Json) -> Self:
        """If the commands no longer lead to the position, the match goes on without its past."""
        stored = saves.read(state)
        recording = stored.recording(cls.KIND)
        game = cls.begin(recording)
        views = stored.views(game.content)
        try:
            replayed = cls.replay(recording)
        except BadInput:
            if not views:
                raise
        else:
            if views in ((), tuple(map(replayed.view, SEATS))):
                if replayed.rival and len(replayed.waiting_for) == 1:
                    raise BadInput("the save ends between the two armies' commands for a fight")
                return replayed
        game.options = stored.options | PAST_LOST
        saves.set_up(game.match, views)
        return game

    @property
    def stored_content(self) -> Json:
        return self.content.to_json()

    @property
    def commands(self) -> Sequence[str]:
        return self.match.lines

    def stages(self) -> Iterator[object]:
        for round in self.match.rounds:
            fight = round.fight
            yield fight.winner, fight.surviving_gold, *map(_outline, fight.bands)
        if not self.result or self.result.reason == "resigned":
            yield [(view.gold, _outline(view.band)) for view in map(self.view, SEATS)]

    @classmethod
    def begin(cls, recording: Recording) -> Self:
        return cls(WarbandContent.from_json(recording.content), recording.seed, recording.options)


def _place(seat: str | None) -> int:
    if seat not in (None, *SEATS):
        raise Refused(unknown("seat", str(seat), SEATS))
    return SEATS.index(seat) if seat else PLAYER


def _outline(band: Band) -> object:
    return [(s.unit, s.at, s.level, s.perks) for s in band.soldiers], band.relics, *band.clans
