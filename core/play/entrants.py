"""Who may take a seat: a built-in bot, a user's program, or a user's object."""

import shutil
from copy import deepcopy
from pathlib import PurePath
from typing import Any, Protocol

from core.errors import BadInput, Refused
from core.play.bots import Bot, Forfeit
from core.play.game import Game, Json, View
from core.play.program import Program, words_of
from core.text import as_name, plain

USUAL_SECONDS = 5.0


class UserBot(Protocol):
    """A user's bot. The view is its seat's, as `run --json` prints it."""

    def command(self, view: Json, /) -> str: ...


Entrant = str | UserBot
"""A text is the name of a built-in bot, or else a command line."""


class Outsider(Bot[View]):
    """Shows views as JSON to a program or an object."""

    def __init__(self, rules: type[Game[View]], player: UserBot) -> None:
        self.player, self._summarise = player, rules.summarise
        self._seen: View | None = None
        self._refusal: str | None = None

    def command(self, view: View) -> str:
        return str(self.player.command(self._shown(view)))

    def refused(self, refusal: Refused) -> None:
        self._refusal = plain(str(refusal))

    def leave(self, view: View, over: str | None) -> None:
        if isinstance(self.player, Program):
            self.player.leave(self._shown(view) | {"over": over} if over else None)

    def _shown(self, view: View) -> Json:
        shown = self._summarise(view, self._seen) | {"refused": self._refusal}
        self._seen, self._refusal = view, None
        return shown


def seated(
    entrant: Entrant, game: Game[View], seat: str, seconds: float = USUAL_SECONDS
) -> Bot[View]:
    """A bot for one game. An object is copied, so that no game depends on those before it."""
    if not isinstance(entrant, str):
        return Outsider(type(game), deepcopy(entrant))
    try:
        return game.bot(as_name(entrant), seat)
    except BadInput:
        if not is_command_line(entrant):
            raise
    if not shutil.which(first := words_of(entrant)[0]):
        advice = "name its interpreter too, as in 'python mine.py'"
        raise BadInput(f"{plain(first)}: no program that can be run; {advice}")
    return Outsider(type(game), Program(entrant, seconds))


def check_that_it_runs(bot: Bot[Any], command_line: str) -> None:
    """A person should not have to play a turn to learn that their program cannot start."""
    if isinstance(bot, Outsider) and isinstance(bot.player, Program):
        try:
            bot.player.start_early()
        except Forfeit as cause:
            raise BadInput(f"{plain(command_line)}: {cause}") from None


def is_command_line(text: str) -> bool:
    """A plain word that names no program is rather a misspelt bot."""
    first, *rest = words_of(text) or [""]
    return bool(first and (rest or not as_name(first).isidentifier() or shutil.which(first)))


def is_program(bot: Bot[Any]) -> bool:
    return isinstance(bot, Outsider) and isinstance(bot.player, Program)


def name_of(entrant: Entrant) -> str:
    return entrant if isinstance(entrant, str) else type(entrant).__name__


def short_name(entrant: Entrant) -> str:
    """For a seat: 'python bots/mine.py -v' is 'mine'."""
    words = [word for word in words_of(name_of(entrant)) if not word.startswith("-")]
    file = next((word for word in words[1:] if PurePath(word).suffix), "".join(words[:1]))
    return plain(PurePath(file).stem)[:20] or "program"
