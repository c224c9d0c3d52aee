"""Sokoban collections: boards drawn in plain text among comments and titles, or in XML."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2b
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

from core.dungeon.formats import slc
from core.dungeon.formats.run_lengths import expanded
from core.errors import BadInput
from core.grid import around, flood
from core.store.files import LARGEST_FILE, read_text
from core.text import counted, plain, quoted

SUFFIXES = ".xsb", ".sok", ".slc", ".txt"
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
_LETTERS = str.maketrans("pPbB", "@+$*")
_STRAY = re.compile(r"[^#@+$*. ]")
_ONLY_LETTERS = re.compile(r"(?<![A-Za-z])[pPbB]+(?![A-Za-z])")  # and so no part of a word
_HEADING = re.compile(r"[ #]* [^#@+$*. ]+( [ #]*)?")  # Such as "### 12 ###"
_PIECE_IN_WALLS = re.compile(r" *#[#. ]*[@+$*][@+$*. ]*#")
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
    lines: tuple[int, ...] = ()
    """Of each row, since several may share one."""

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
        for line, row in zip(self.lines, self.rows, strict=True):
            if stray := _STRAY.search(row):
                return f"level {self.number}, line {line}: unknown character {quoted(stray[0])}"
        players, goals = self._count("@+"), self._count(".+*")
        width, height = max(map(len, self.rows), default=0), len(self.rows)
        if players != 1:
            cause = f"there are {players} players" if players else "there is no player"
        elif self.boxes < goals:
            cause = f"fewer boxes than goals: {self.boxes} for {goals}"
        elif width * height > MOST_TILES or max(width, height) > LONGEST_SIDE:
            cause = f"larger than the limit of {LONGEST_SIDE} tiles a side and {MOST_TILES} in all"
        elif self._is_open():
            cause = "the player can walk out, as the walls have a gap or are those of Hexoban"
        else:
            return None
        return f"level {self.number}, line {self.line}: {cause}"

    def _count(self, letters: str) -> int:
        return sum(map("".join(self.rows).count, letters))

    def _is_open(self) -> bool:
        """Boxes on goals may stand in for a wall."""
        tiles = {(x, y): tile for y, row in enumerate(self.rows) for x, tile in enumerate(row)}
        start = [at for at, tile in tiles.items() if tile in "@+"]
        inside = {at for at, tile in tiles.items() if tile not in "#*"}
        walk = flood(start, lambda at: inside.intersection(around(at)))
        return any(near not in tiles for at in walk for near in around(at))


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
    return parse_collection(read_text(path, errors="surrogateescape"), str(path))


def parse_collection(text: str, source: str = "collection") -> Collection:
    try:
        if text.count("\n") + text.count("|") >= MOST_LINES:
            raise BadInput(f"more lines than the limit of {MOST_LINES}, counting rows that | ends")
        is_xml = re.match(r"\s*<[?!A-Za-z]", text) and re.search(r"(?i)<\?xml|<level\b", text)
        # Boards are ASCII, so an old encoding can spoil no more than a title.
        puzzles = tuple(_in_xml(text) if is_xml else _in_text(text))
        if not puzzles:
            raise BadInput("no Sokoban level, drawn with # @ $ and ., is in it")
    except ValueError as fault:
        raise BadInput(f"{plain(source)}: {fault}") from None
    return Collection(source, puzzles)


def _puzzle(number: int, line: int, rows: list[str], title: str, lines: list[int]) -> Puzzle:
    indent = min((len(row) - len(row.lstrip(" ")) for row in rows if row), default=0)
    title = "" if re.sub(r"(?i)^(level)?[ #0]*", "", title) == str(number) else title
    title = plain(re.sub("[\udc80-\udcff]", "\ufffd", title))[:60]
    return Puzzle(number, line, tuple(row[indent:] for row in rows), title, tuple(lines))


def _in_xml(text: str) -> Iterator[Puzzle]:
    for number, (title, line, rows, lines) in enumerate(slc.levels_in(text), 1):
        yield _puzzle(number, line, list(map(_tiles, rows)), title.strip(), lines)


def _in_text(text: str) -> Iterator[Puzzle]:
    numbers, lines, rows = map(list, zip(*_unpacked(text), strict=True))
    for index in *_comment_blocks(lines), *_ornaments(rows):
        rows[index] = ""
    if boards := _joined(_boards(rows), rows, lines):
        titled = zip(boards, _titles(lines, boards), strict=True)
        for number, ((start, stop), title) in enumerate(titled, 1):
            yield _puzzle(number, numbers[start], rows[start:stop], title, numbers[start:stop])


def _tiles(row: str) -> str:
    """In the usual letters, with spaces for floor."""
    if "#" in row:
        row = _ONLY_LETTERS.sub(lambda letters: letters[0].translate(_LETTERS), row)
    return row.expandtabs().translate(_FLOOR).rstrip()


def _unpacked(text: str) -> Iterator[tuple[int, str, str]]:
    """Each row with its line's number and text. A line with run lengths may hold many."""
    room, count = LARGEST_FILE, 0
    for number, line in enumerate(text.split("\n"), 1):
        drawn = line.partition(";")[0]
        if not _is_encoded(drawn):
            yield number, line, _tiles(drawn)
            continue
        try:
            drawn = expanded(drawn.rstrip(), room).lstrip("|")
            room, count = room - len(drawn), count + drawn.count("|")
            if count > MOST_LINES:
                raise OverflowError
        except OverflowError:
            limit = f"{MOST_LINES} rows and {LARGEST_FILE >> 20} MB"
            raise BadInput(f"line {number}: it unpacks to more than the limit of {limit}") from None
        rows = drawn.removesuffix("|").split("|")
        tiles = list(map(_tiles, rows))
        # A whole level in one line needs no blank lines round it.
        is_whole = len(rows) > 2 and not _puzzle(0, 0, tiles, "", [0] * len(rows)).fault
        apart = [(number, "", "")] * (is_whole and not drawn.endswith("|"))
        yield from (*apart, *zip([number] * len(rows), rows, tiles, strict=True), *apart)


def _is_encoded(line: str) -> bool:
    """Titles have numbers too: '#1.', '## 2 ##', 'Set 3 (#4)'."""
    if re.fullmatch("[0-9]{1,3}[-_]", line.strip()):
        return True
    if "#" not in line or not re.search("[0-9(|]", line) or re.search(" [0-9]+ ", line):
        return False
    if len(line) > 3 * MOST_TILES:
        return False  # No board is as large, however it is spelt.
    slips = len(_STRAY.findall(_tiles(re.sub("[0-9()|]", "#", line))))
    ends_in_wall = line.rstrip("-_ \t0123456789)")[-1] in "#*B" and not line.rstrip()[-1].isdigit()
    return slips <= _MOST_SLIPS and ("|" in line or ends_in_wall)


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

    def is_drawn(index: int) -> bool:
        row = rows[index]
        if not (slips := len(_STRAY.findall(row))):
            return bool(row)
        is_walls = row.count("#") > 1 and slips <= _MOST_SLIPS and not _HEADING.fullmatch(row)
        return is_walls or bool(_PIECE_IN_WALLS.match(row))

    def may_be_drawn(index: int) -> bool:
        row = rows[index].lstrip()
        return row[:1] == row[-1:] == "#" or is_drawn(index)

    boards = []
    for drawn, run in groupby(range(len(rows)), may_be_drawn):
        sure = [index for index in run if is_drawn(index)] if drawn else []
        inside = range(sure[0], sure[-1] + 1) if sure else ()
        # Rules and frames of '#' decorate many files. The words in a frame are no part of a board.
        drawing = [
            rows[index]
            for index in inside
            if is_drawn(index) or len(_STRAY.findall(rows[index])) <= _MOST_SLIPS
        ]
        picture, is_room = "".join(drawing), len(drawing) == len(inside) > 2
        if "#" in picture and (is_room or re.search("[@+$]", picture)):
            boards.append(_Board(sure[0], sure[-1] + 1))
    return boards


def _joined(boards: list[_Board], rows: list[str], lines: list[str]) -> list[_Board]:
    """A row of floor parts two levels, but joins a level to a part with nothing to do in it."""

    def is_level(board: _Board) -> bool:
        return any(re.search("[@+$.]", row) for row in rows[board.start : board.stop])

    joined, has_level = boards[:1], any(map(is_level, boards[:1]))
    for above, board in pairwise(boards):
        between = lines[above.stop : board.start]
        is_floor = all(set(line.strip()) in ({"-"}, {"_"}) for line in between)
        if is_floor and not (has_level and is_level(board)):
            joined[-1] = _Board(joined[-1].start, board.stop)
            has_level = has_level or is_level(board)
        else:
            joined.append(board)
            has_level = is_level(board)
    return joined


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
                return field[2]
            fields_began = True
        elif _SOLUTION.match(line):
            fields_began = True
        elif not fields_began and any(map(str.isalnum, line)):
            title = line
    return title
