"""What `help` says: the goal and the first commands, then the rest under headings."""

from collections.abc import Collection
from typing import NamedTuple

from core.terra.model.things import Setup

GOAL = (
    "Find the treasure and carry it out through the one gap in the outer wall.",
    "Nobody sees the labyrinth: the referee tells everyone what each action did.",
)
_TERM_WIDTH = 17  # This leaves 57 cells for a line of a meaning.

_BEFORE_THE_MOVE = {
    "shoot DIR": "Kill all in that line, or find a wall without a step",
    "grenade DIR": "Break a wall, but never the outer one",
}
_OWN_WORDS = "Or in your own words: 'fire north, then walk east'"
_FIRST_ON_SCREEN = {
    **_BEFORE_THE_MOVE,
    "arrows, pass": "Move one tile, or stay. Either ends your turn",
    "": _OWN_WORDS,
}
_FIRST_BY_LINES = {
    **_BEFORE_THE_MOVE,
    "go DIR, pass": "Move one tile, or stay. A wall uses up the move",
    "": f"DIR is up, down, left or right.\n{_OWN_WORDS}",
}
_CONCRETE_ON_SCREEN = {"concrete DIR": "Build a wall. After the move: 'up; concrete down'"}
_CONCRETE_BY_LINES = {
    "concrete DIR": "Build a wall, before or after the move",
    "end": "End the turn, and keep the concrete for later",
    "quit": "Stop playing",
}
_MORE = {
    "say TEXT": "Talk to everyone, at any time",
    "status": "Who carries what",
    "resign": "Drop everything, and let the others play on",
}
# Each is listed only on a screen that takes its first word.
_SCREEN_WORDS = {
    "map": "See your whole notebook, and pencil in it",
    "seek": "As a ghost, take a step in search of a Hospital",
    "mark TEXT": "Pencil a note on your tile",
    "notebook on|off": "Show or hide it. While shown, it warns of known walls",
    "log PLAYER": "Show one player's lines; 'log' shows all again",
    "hold": "Let the turn wait after the move, for your concrete",
    "lend": "Let a bot play for someone who is away",
    "reveal": "After the game: see the true labyrinth",
    "rematch": "After the game: play again in a new one",
}


class LessonPart(NamedTuple):
    heading: str
    rows: dict[str, str]  # a term, and its meaning in one or more lines
    commands: bool = True

    def table(self) -> list[tuple[str, str]]:
        """Each line's two columns."""
        return [
            (f"  {'' if number else term:<{_TERM_WIDTH}}", line)
            for term, meaning in self.rows.items()
            for number, line in enumerate(meaning.splitlines())
        ]


def lesson_by_lines(setup: Setup) -> list[str]:
    lines = list(GOAL)
    for section in _sections(setup, _FIRST_BY_LINES, _CONCRETE_BY_LINES | _MORE):
        lines += section.heading, *(term + meaning for term, meaning in section.table())
    return lines


def lesson_on_screen(setup: Setup, words: Collection[str]) -> list[LessonPart]:
    """`words` are those that the screen takes besides the referee's commands."""
    own = {term: meaning for term, meaning in _SCREEN_WORDS.items() if term.split()[0] in words}
    return _sections(setup, _FIRST_ON_SCREEN, _CONCRETE_ON_SCREEN | _MORE | own)


def _sections(setup: Setup, first: dict[str, str], more: dict[str, str]) -> list[LessonPart]:
    return [
        LessonPart("On your turn", first),
        LessonPart("In this labyrinth", _things(setup), commands=False),
        LessonPart("More commands", more),
    ]


def _things(setup: Setup) -> dict[str, str]:
    """Only what this labyrinth holds, the most dangerous first."""
    things = {}
    if setup.rules.pace:
        things["Dragon"] = (
            "Snores on the treasure. Robbed, it flies over walls to\n"
            "kill the thief; a bullet delays it"
        )
    if setup.bears:
        things["Bears"] = "Copy every step, and kill. You hear one 2 moves away"
    if setup.rules.pits:
        things["Pits"] = "Drop you into the next pit; 'pass' rides on"
    if setup.rules.river:
        things["River"] = "Sweeps you one tile downstream"
    for location in setup.locations:
        things[location.site.name] = location.site.about.capitalize()
    return things | {"Ghosts": "The dead drop everything, and can only move"}
