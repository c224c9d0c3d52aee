"""What the solver made of a draft, in words."""

from typing import NamedTuple

from core.dungeon import Dungeon
from core.dungeon.advice import warnings
from core.dungeon.solver import Solution, solve_from
from core.dungeon.solver.effort import Stop
from core.dungeon.solver.impasse import Impasse, impasse
from core.grid import Tile
from core.text import counted
from tui.dungeon.wording import capital, rules_name


class Verdict(NamedTuple):
    game: Dungeon
    solution: Solution
    remarks: list[str]
    impasse: Impasse | None
    """Set when no win was found."""

    @property
    def text(self) -> str:
        game, found = self.game, self.solution
        if not self.impasse:
            setting = f"by the {rules_name(game)}" if game.config else f"on {game.mode}"
            remarks = "".join(f" {capital(remark)}." for remark in self.remarks)
            return f"The solver wins {setting} in {counted(len(found.steps), 'move')}.{remarks}"
        text = f"{capital(found.verdict)}: {found.reason}. The player gets as far as the + marks."
        if (at := self.culprit) is None:
            return text
        name = "gate" if at in game.world.terrain.switch_doors else "door"
        return f"{text} The {name} at {at[0]}, {at[1]} {self.about(at)}."

    @property
    def culprit(self) -> Tile | None:
        """The gate or door to look at first."""
        if not self.impasse:
            return None
        return min(self.impasse.dead_gates or self.impasse.unopened, default=None)

    def about(self, at: Tile) -> str:
        """What is wrong with the gate or door on a tile, if anything."""
        if not self.impasse:
            return ""
        if reason := self.impasse.dead_gates.get(at):
            return f"can never open: {reason}"
        return "stayed shut in every try" if at in self.impasse.unopened else ""


def judge(game: Dungeon, stop: Stop) -> Verdict:
    solution = solve_from(game.now, stop=stop)
    if solution.steps and not stop():
        return Verdict(game, solution, warnings(game.world), None)
    return Verdict(game, solution, [], impasse(game.world, stop))
