"""Sokoban's spelling of moves: `l`, `u`, `r` and `d`, with a capital for a push."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

from core.dungeon.formats.run_lengths import expanded
from core.dungeon.game import Dungeon
from core.dungeon.model.events import Happened, What

_MOVES = {"l": "left", "u": "up", "r": "right", "d": "down"}
_MOST_MOVES = 100_000  # in a line
_LINE = 70  # letters


def commands_in(line: str) -> list[str]:
    """The moves in a line of LURD, which may have run lengths. Any other line is one command."""
    with suppress(OverflowError):
        letters = expanded("".join(line.lower().split()), _MOST_MOVES)
        if re.fullmatch("[lurd]+", letters):
            return [_MOVES[letter] for letter in letters]
    return [line]


def lurd_lines(game: Dungeon, commands: Iterable[str]) -> Iterator[str]:
    """Plays `commands` to tell the pushes. One that is no move keeps a line of its own."""

    def spelt(command: str) -> str:
        pushed = any(isinstance(e, Happened) and e.what is What.PUSHED for e in game.play(command))
        if command not in _MOVES.values():
            return command
        return command[0].upper() if pushed else command[0]

    for are_moves, words in groupby(map(spelt, commands), lambda word: len(word) == 1):
        if are_moves:
            yield from re.findall(f".{{1,{_LINE}}}", "".join(words))
        else:
            yield from words
