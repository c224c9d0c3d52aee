"""Sokoban collections: boards drawn in plain text, among comments and titles."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from core.errors import BadInput
from core.store.files import read_text
from core.text import counted, plain, quoted

SUFFIXES = ".xsb", ".sok", ".txt"
MOST_LINES = 300_000
MOST_TILES, LONGEST_SIDE = 30_000, 1_000  # of one board; within these it fits a map's limits

_TYPES = {
    "#": ["wall"],
    "@": ["player"],
    "+": ["switch", "player"],
    "$": ["boulder"],
    "*": ["switch", "boulder"],
    ".": ["switch"],
}
_FLOOR = str.maketrans("-_\xa0", "   ")
_STRAY = re.compile(r"[^#@+$*. ]")
_PIECE = re.compile(r"[@+$*.]")
_FIELD = re.compile(r"([A-Za-z][A-Za-z -]{0,20}):\s*(.*)")  # Such as "Author: ..."
_SOLUTION = re.compile(r"(?i)(best )?solution\b")  # Its moves follow, and are no title.
_MOST_SLIPS = 2  # unknown characters in a row of a board; more make it text
_LONGEST_HEADING = 3  # lines; a longer paragraph is about the whole collection


@dataclass(frozen=True, slots=True)
class Puzzle:
    number: int
    line: int
    """Of the board's first row, from 1."""
    rows: tuple[str, ...]
    title: str = ""

    @property
    def boxes(self) -> int:
        return self._count("$*")

    @property
    def fingerprint(self) -> str:
        """The same for the same board in any file, so that a record outlives a renamed file."""
        return blake2b("\n".join(self.rows).encode(), digest_size=8).hexdigest()

    @property
    def fault(self) -> str | None:
        """Why this level cannot be played, with its number and line."""
        for line, row in enumerate(self.rows, self.line):
            if stray := _STRAY.search(row):
                return f"level {self.number}, line {line}: unknown character {quoted(stray[0])}"
        players, goals = self._count("@+"), self._count(".+*")
        width, height = max(map(len, self.rows)), len(self.rows)
        if players != 1:
            cause = f"there are {players} players" if players else "there is no player"
        elif self.boxes < goals:
            cause = f"fewer boxes than goals: {self.boxes} for {goals}"
        elif width * height > MOST_TILES or max(width, height) > LONGEST_SIDE:
            cause = f"larger than the limit of {LONGEST_SIDE} tiles a side and {MOST_TILES} in all"
        else:
            return None
        return f"level {self.number}, line {self.line}: {cause}"

    def _count(self, letters: str) -> int:
        return sum(map("".join(self.rows).count, letters))


@dataclass(frozen=True, slots=True)
class Collection:
    source: str
    puzzles: tuple[Puzzle, ...]

    @property
    def name(self) -> str:
        return plain(Path(self.source).stem)

    def puzzle(self, number: int) -> Puzzle:
        """Counted from 1. Raises BadInput if there is none, or if it cannot be played."""
        if not 1 <= number <= len(self.puzzles):
            levels = counted(len(self.puzzles), "level")
            raise BadInput(f"{plain(self.source)}: no level {number}; the file has {levels}")
        puzzle = self.puzzles[number - 1]
        if fault := puzzle.fault:
            raise BadInput(f"{plain(self.source)}: {fault}")
        return puzzle

    def content(self, number: int) -> dict[str, Any]:
        """A level in the common map format."""
        puzzle = self.puzzle(number)
        return {
            "name": f"{self.name} {number}" + (f": {puzzle.title}" if puzzle.title else ""),
            "lesson": "Push a boulder onto every switch.",
            "spawns": False,
            "goal-condition": {"goal": "boulders"},
            "entities": [
                {"type": kind, "x": x, "y": y}
                for y, row in enumerate(puzzle.rows)
                for x, letter in enumerate(row)
                for kind in _TYPES.get(letter, ())
            ],
        }


class _Board(NamedTuple):
    """Its lines in the file, as a slice."""

    start: int
    stop: int


def is_collection(path: str | os.PathLike[str]) -> bool:
    """By its suffix, except that a map or a config may have been saved as `.txt`."""
    suffix = Path(path).suffix.lower()
    if suffix == ".txt":
        return not re.search(r'\{\s*"|\A\s*\{', read_text(path, errors="replace"))
    return suffix in SUFFIXES


def read_collection(path: str | os.PathLike[str]) -> Collection:
    # Boards are ASCII, so an old encoding can spoil no more than a title.
    return parse_collection(read_text(path, errors="replace"), str(path))


def parse_collection(text: str, source: str = "collection") -> Collection:
    lines = text.split("\n")
    if len(lines) > MOST_LINES:
        raise BadInput(f"{plain(source)}: more lines than the limit of {MOST_LINES}")
    rows = [line.partition(";")[0].expandtabs().translate(_FLOOR).rstrip() for line in lines]
    for index in *_comment_blocks(lines), *_ornaments(rows):
        rows[index] = ""
    boards = _boards(rows)
    if not boards:
        raise BadInput(f"{plain(source)}: no Sokoban level, drawn with # @ $ and ., is in it")
    puzzles = []
    for number, (board, title) in enumerate(zip(boards, _titles(lines, boards), strict=True), 1):
        drawn = rows[board.start : board.stop]
        indent = min(len(row) - len(row.lstrip(" ")) for row in drawn)
        title = "" if re.fullmatch(rf"(?i)(level)?[ #0]*{number}", title) else title
        puzzles.append(Puzzle(number, board.start + 1, tuple(r[indent:] for r in drawn), title))
    return Collection(source, tuple(puzzles))


def _comment_blocks(lines: list[str]) -> Iterator[int]:
    """The lines from 'Comment:' to 'Comment-End:', where a diagram is no level."""
    start = None
    for index, line in enumerate(lines):
        line = line.strip().lower()
        if line.startswith("comment:"):
            start = index
        elif start is not None and line.startswith(("comment-end", "comment_end")):
            yield from range(start, index)
            start = None


def _ornaments(rows: list[str]) -> Iterator[int]:
    """Rows of stars or dots that lie against a board's outer wall, and so are no part of it."""
    for index, row in enumerate(rows):
        if row and not row.strip("*. "):
            beside = [near.strip() for near in rows[max(0, index - 1) : index + 2] if "#" in near]
            if beside and not any(near.strip("#") for near in beside):
                yield index


def _boards(rows: list[str]) -> list[_Board]:
    """A row with a slip in it stays in its board, so that the level is refused and not split."""

    def may_be_drawn(index: int) -> bool:
        row = rows[index].lstrip()
        return bool(row) and (not _STRAY.search(row) or row[0] == row[-1] == "#")

    boards = []
    for drawn, run in groupby(range(len(rows)), may_be_drawn):
        clean = [index for index in run if not _STRAY.search(rows[index])] if drawn else []
        inside = rows[clean[0] : clean[-1] + 1] if clean else []
        # Rules and frames of '#' decorate many files. The words in a frame are no part of a board.
        drawing = [row for row in inside if len(_STRAY.findall(row)) <= _MOST_SLIPS]
        picture, is_room = "".join(drawing), len(drawing) == len(inside) > 2
        if "#" in picture and (is_room or _PIECE.search(picture)):
            boards.append(_Board(clean[0], clean[-1] + 1))
    return boards


def _titles(lines: list[str], boards: list[_Board]) -> list[str]:
    """Some files put each title above its board and some below. The fuller side is taken."""
    starts, stops = zip(*boards, strict=True)
    gaps = [lines[stop:start] for stop, start in zip((0, *stops), (*starts, None), strict=True)]
    paragraphs = ["\n".join(line.strip() for line in gap).rstrip() for gap in gaps]
    headings = [text.rpartition("\n\n")[2].split("\n") for text in paragraphs[:-1]]
    above = [_title(heading) if len(heading) <= _LONGEST_HEADING else "" for heading in headings]
    below = [_title(text.partition("\n\n")[0].split("\n")) for text in paragraphs[1:]]
    below = [
        title if gap and gap[0].strip() else "" for title, gap in zip(below, gaps[1:], strict=True)
    ]
    return max(below, above, key=lambda titles: sum(map(bool, titles)))


def _title(paragraph: list[str]) -> str:
    """Its 'Title:' field, or else its last line before any other field."""
    title, fields_began = "", False
    for line in paragraph:
        line = line.strip(";#'\" \t")
        if field := _FIELD.fullmatch(line):
            if field[1].lower() == "title":
                return plain(field[2])[:60]
            fields_began = True
        elif _SOLUTION.match(line):
            fields_began = True
        elif not fields_began and any(map(str.isalnum, line)):
            title = line
    return plain(title)[:60]
