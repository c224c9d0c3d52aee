"""What the solver made of a draft, in words."""

from typing import NamedTuple

from core.batch import Stop
from core.dungeon import Dungeon
from core.dungeon.advice import warnings
from core.dungeon.solver import Solution, solve_from
from core.dungeon.solver.impasse import Impasse, dead_gates, doom_behind, impasse
from core.grid import Tile
from core.text import counted
from tui.dungeon.wording import capital, setting


class Verdict(NamedTuple):
    game: Dungeon
    solution: Solution
    dead_gates: dict[Tile, str]
    remarks: list[str]
    impasse: Impasse | None
    """Set when no win was found."""

    @property
    def shut(self) -> list[Tile]:
        """The gates and doors to point out. Those that can never open come first."""
        unopened = self.impasse.unopened - self.dead_gates.keys() if self.impasse else set()
        return [*self.dead_gates, *sorted(unopened)]

    @property
    def text(self) -> str:
        game, found = self.game, self.solution
        if self.impasse:
            text = f"{capital(found.verdict)}: {found.reason}. The + marks show how far you get."
        else:
            text = f"The solver wins {setting(game)} in {counted(len(found.steps), 'move')}."
        text += "".join(f" {capital(remark)}." for remark in self.remarks)
        for at in self.shut[:1]:
            name = "gate" if at in game.world.terrain.switch_doors else "door"
            text += f" The {name} at {at[0]}, {at[1]} {self.about(at)}."
        return text

    def about(self, at: Tile) -> str:
        """What is wrong with the gate or door on a tile, if anything."""
        if reason := self.dead_gates.get(at):
            return f"can never open: {reason}"
        return "never opened in the search" if at in self.shut else ""


def judge(game: Dungeon, stop: Stop) -> Verdict:
    dead = dead_gates(game.world, stop)
    if dead and (reason := doom_behind(game.world, dead)):
        solution = Solution("impossible", reason=reason)
    else:
        solution = solve_from(game.now, stop=stop)
    if solution.steps and not stop():
        return Verdict(game, solution, dead, warnings(game.world), None)
    return Verdict(game, solution, dead, [], impasse(game.world, stop))
