"""Catching a step into a wall that the player's own notebook shows, before it costs the move."""

from collections.abc import Sequence

from core.grid import Direction
from core.terra import Command, Notebook
from core.terra.model.commands import Verb
from core.terra.notebook.page import Border

WARNING = "Your notebook has a wall there. Go again to try anyway."


class SlipCatcher:
    """It reads only the notebook, so it gives nothing away."""

    def __init__(self, notebook: Notebook) -> None:
        self._notebook = notebook
        self._caught: tuple[int, str, Direction] | None = None  # round, player, side
        self._sent_at = -1  # how many messages had been heard when a line was last let through

    def catches(self, player: str, commands: Sequence[Command]) -> bool:
        """Should this line be held back? The same step, tried again in that turn, is not."""
        notebook, tally = self._notebook, self._notebook.tally
        if not player or commands[0].verb not in tally.allowed(player):
            return False
        # Until a host has answered the last line, the player may be elsewhere or the wall gone.
        if self._sent_at != notebook.heard and (side := self._walled_side(player, commands)):
            slip = tally.round, player, side
            if slip != self._caught:
                self._caught = slip
                return True
        self._sent_at = notebook.heard
        return False

    def _walled_side(self, player: str, commands: Sequence[Command]) -> Direction | None:
        """The side of the line's first move, if a wall is proved there and no grenade is thrown."""
        page, tile = self._notebook.spot(player)
        for number, command in enumerate(commands):
            if command.verb in (Verb.PASS, Verb.END):
                break
            if command.verb is Verb.GO and (side := command.direction):
                blasted = Command(Verb.GRENADE, side) in commands[:number]
                walled = page.border(tile, side) in (Border.WALL, Border.OUTER)
                return side if walled and not blasted else None
        return None
