"""A match against a computer rival, played by lines and kept as a recording."""

from collections.abc import Sequence
from typing import Any, ClassVar, Self

from core.errors import BadInput, Refused, unknown
from core.play.recording import Recording, follow
from core.warband.army import Band, across
from core.warband.commands import Command, parse
from core.warband.match import Match
from core.warband.rivals import plan
from core.warband.rules import rules
from core.warband.shopping import legal
from core.warband.view import SeatView, Verdict

KIND = "warband"
FIRST_RIVAL = "recruit"
DAILY_RIVAL = "veteran"
PLAYER, RIVAL = 0, 1  # their seats
UNRECORDED = {"past": "lost"}  # the option of a match that went on from a position alone


class Warband:
    """`options` name the `rival`'s level and any `daily` date; a duel's name seats `a` and `b`."""

    RULES: ClassVar[int] = rules().version

    def __init__(self, seed: int, options: dict[str, str]) -> None:
        self.options = options
        self.match = Match(seed)
        if "rival" in options and options["rival"] not in rules().rival:
            raise BadInput(unknown("rival", options["rival"], rules().rival))

    @classmethod
    def start(cls, seed: int, rival: str | None = None, daily: str | None = None) -> Self:
        rival = rival or (DAILY_RIVAL if daily else FIRST_RIVAL)
        return cls(seed, {"rival": rival} | ({"daily": daily} if daily else {}))

    @classmethod
    def replay(cls, recording: Recording) -> Self:
        """A recording holds the rival's commands too, so nobody has to think."""
        if UNRECORDED.items() <= recording.options.items():
            raise BadInput("this match was begun under other rules, so it cannot be played again")
        game = cls(recording.seed, recording.options)
        follow(recording, game.match.play_marked)
        halfway = game.view.ready or game.match.seats[RIVAL].commands
        if game.rival and halfway and not game.over:
            raise BadInput("it ends between the two armies' commands for a fight")
        return game

    @property
    def recording(self) -> Recording:
        return Recording(KIND, self.RULES, self.match.seed, self.options, self.match.lines)

    @property
    def rival(self) -> str | None:
        """The rival's level. A duel has none."""
        return self.options.get("rival")

    @property
    def view(self) -> SeatView:
        return self.match.view(PLAYER)

    @property
    def over(self) -> Verdict | None:
        return self.view.over

    def play(self, line: str) -> object:
        """Gives the command. On `fight`, the rival does its thinking first."""
        command = parse(line)
        if command == "fight":
            if not self.rival:
                raise Refused("A duel has no computer rival to fight.")
            thinks = not (self.over or self.view.due)
            self.fight(plan(self.match, RIVAL, self.rival) if thinks else ())
        else:
            self.match.play(PLAYER, command)
        return command

    def fight(self, rivals_plan: Sequence[Command]) -> None:
        """End the round, with the commands that `rivals.plan` gave for it."""
        self.match.play(PLAYER, "fight")
        for command in rivals_plan:
            self.match.play(RIVAL, command)

    def summary(self) -> dict[str, Any]:
        view = self.view
        last, due = view.public.last, view.due
        return {
            "round": view.public.round,
            "rows": view.public.rows,
            "gold": view.gold,
            "lives": view.lives,
            "rival_lives": view.rival_lives,
            "over": view.over,
            "army": _army(view.band, rivals=False),
            "rival_army": _army(view.rival_band, rivals=True),
            "shop": [
                offer
                and {"unit": offer.unit, "cost": view.cost(offer.unit), "frozen": offer.frozen}
                for offer in view.shop
            ],
            "pick": due and {"kind": "perk" if due.at else "relic", "options": list(due.options)},
            "relics": list(view.band.relics),
            "rival_relics": list(view.rival_band.relics),
            "moves_left": view.moves_left,
            "reroll_cost": view.reroll_cost,
            "can_undo": view.can_undo,
            "last_fight": last and view.verdict(last.winner),
            "legal": [str(command) for command in legal(view)],
        }


def duel_recording(match: Match, names: tuple[str, str]) -> Recording:
    return Recording(KIND, Warband.RULES, match.seed, {"a": names[0], "b": names[1]}, match.lines)


def _army(band: Band, rivals: bool) -> list[dict[str, Any]]:
    return [
        {
            "unit": soldier.unit,
            "col": (across(soldier.at) if rivals else soldier.at)[0],
            "row": soldier.at[1],
            "level": soldier.level,
            "perks": list(soldier.perks),
        }
        for soldier in band.soldiers
    ]
