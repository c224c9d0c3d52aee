"""A match between two seats, 0 and 1. It alone knows the seed and both seats' moves."""

from copy import copy
from dataclasses import dataclass, replace

from core.chance import branch
from core.errors import Refused
from core.warband.commands import Command, Pick, parse
from core.warband.content import WarbandContent
from core.warband.deals import FirstClans, first_clans
from core.warband.fight import Fight, fight
from core.warband.seat import Seat, first_round, next_round
from core.warband.view import Ending, PublicView, SeatView

MOST_COMMANDS = 500  # of one seat in one round, so that a recording has a limit
SEATS = ("a", "b")


@dataclass(frozen=True, slots=True)
class Round:
    """A round that has been fought, and how each seat got there."""

    seats: tuple[Seat, Seat]
    fight: Fight


class Match:
    def __init__(self, content: WarbandContent, seed: int, clans: FirstClans | None = None) -> None:
        """A seat whose clan is None picks its captain. Without `clans`, the seed deals both."""
        self.content, self.seed = content, seed
        clans = clans or first_clans(content, seed, (None, None))
        self.public = PublicView(content, 1, (content.lives, content.lives), first_clans=clans)
        self.seats = first_round(seed, 0, self.public), first_round(seed, 1, self.public)
        self.rounds: list[Round] = []

    def copy(self) -> "Match":
        twin = copy(self)
        twin.rounds = self.rounds.copy()
        if not self.public.ending:
            twin.seats = self.seats[0].copy(), self.seats[1].copy()
        return twin

    @property
    def lines(self) -> tuple[str, ...]:
        """Both seats' commands, round by round: 'a buy 1 9 1', 'b fight'. Undone ones are gone."""
        pairs = [round.seats for round in self.rounds]
        if not pairs or pairs[-1] is not self.seats:
            pairs.append(self.seats)
        lines = [
            f"{mark} {command}"
            for seats in pairs
            for mark, seat in zip(SEATS, seats, strict=True)
            for command in seat.commands
        ]
        if (ending := self.public.ending) and ending.reason == "resigned":
            lines.append(f"{SEATS[ending.winner == 0]} resign")
        return tuple(lines)

    @property
    def history(self) -> list[PublicView]:
        """What a watcher has seen so far."""
        seen = [round.seats[0].opening.public for round in self.rounds]
        resigned = self.public.ending and self.public.ending.reason == "resigned"
        return seen + [self.seats[0].opening.public] * bool(resigned) + [self.public]

    @property
    def reviewable(self) -> bool:
        """Was there a fight, and are all the rounds known?"""
        return 0 < len(self.rounds) == len(self.public.winners)

    def view(self, seat: int) -> SeatView:
        view = self.seats[seat].view
        return replace(view, public=self.public, can_undo=False) if self.public.ending else view

    def play(self, seat: int, command: Command | str) -> None:
        """A command or its line. The second `fight` of a round settles it and opens the next."""
        if self.public.ending:
            raise Refused("The match is over.")
        command = parse(command) if isinstance(command, str) else command
        if command == "resign":
            self.public = replace(self.public, ending=Ending(1 - seat, "resigned"))
            return
        ends_round = command in ("fight", "undo", "unready") or isinstance(command, Pick)
        if len(self.seats[seat].commands) >= MOST_COMMANDS and not ends_round:
            raise Refused(f"A round takes {MOST_COMMANDS} commands at most. It is time to fight.")
        self.seats[seat].send(command)
        if all(seat.view.ready for seat in self.seats):
            self._fight()

    def time_out(self, seat: int) -> None:
        """End a seat's shopping as it stands. A pick that is due takes the first option."""
        if self.public.ending or self.view(seat).ready:
            return
        if self.view(seat).due:
            self.play(seat, Pick(1))
        self.play(seat, "fight")

    def _fight(self) -> None:
        before, (first, second) = self.public, (seat.view for seat in self.seats)
        seed = branch(self.seed, "fight", before.round)
        fought = fight(self.content, before.round, (first.band, second.band), seed)
        self.rounds.append(Round(self.seats, fought))
        lives = before.lives[0] - (fought.winner == 1), before.lives[1] - (fought.winner == 0)
        ending = _ending(lives, fought, len(self.content.lanes))
        round = before.round if ending else before.round + 1
        self.public = public = PublicView(
            self.content, round, lives, (*before.winners, fought.winner), fought, ending
        )
        if not ending:
            self.seats = next_round(self.seed, first, public), next_round(self.seed, second, public)


def _ending(lives: tuple[int, int], last: Fight, rounds: int) -> Ending | None:
    if not all(lives):
        return Ending(lives.index(max(lives)), "no lives left")
    if last.round < rounds:
        return None
    if lives[0] != lives[1]:
        return Ending(lives.index(max(lives)), "more lives")
    gold = last.surviving_gold
    if gold[0] != gold[1]:
        return Ending(gold.index(max(gold)), "surviving gold")
    return Ending(None, "level")
