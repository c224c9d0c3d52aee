"""What a seat can say. `str(command)` is its line, and `parse` reads it back."""

import re
from dataclasses import dataclass
from typing import Literal

from core.errors import Refused, unknown
from core.warband.army import Tile

USAGE = {
    "buy": "buy N [COL ROW]",
    "sell": "sell COL ROW",
    "move": "move COL ROW COL ROW",
    "merge": "merge COL ROW COL ROW",
    "reroll": "reroll",
    "freeze": "freeze N",
    "pick": "pick N",
    "rehearse": "rehearse",
    "undo": "undo",
    "fight": "fight",
    "unready": "unready",
    "resign": "resign",
}
LONGEST_LINE = 200


@dataclass(frozen=True, slots=True)
class Buy:
    offer: int  # from 1
    at: Tile | None = None

    def __str__(self) -> str:
        return _line("buy", self.offer, *(self.at or ()))


@dataclass(frozen=True, slots=True)
class Sell:
    at: Tile

    def __str__(self) -> str:
        return _line("sell", *self.at)


@dataclass(frozen=True, slots=True)
class Move:
    """Onto another unit, the two swap places."""

    start: Tile
    to: Tile

    def __str__(self) -> str:
        return _line("move", *self.start, *self.to)


@dataclass(frozen=True, slots=True)
class Merge:
    """The veteran stands on `to`."""

    start: Tile
    to: Tile

    def __str__(self) -> str:
        return _line("merge", *self.start, *self.to)


@dataclass(frozen=True, slots=True)
class Freeze:
    offer: int

    def __str__(self) -> str:
        return _line("freeze", self.offer)


@dataclass(frozen=True, slots=True)
class Pick:
    option: int  # from 1

    def __str__(self) -> str:
        return _line("pick", self.option)


Step = Buy | Sell | Move | Merge | Freeze | Pick
"""A command whose result follows from the seat's view alone."""
Command = Step | Literal["reroll", "rehearse", "undo", "fight", "unready", "resign"]


def parse(line: str) -> Command:
    if len(line) > LONGEST_LINE:
        raise Refused(f"The line is longer than the limit of {LONGEST_LINE} characters.")
    word, *rest = line.lower().replace(",", " ").split() or [""]
    if word not in USAGE:
        raise Refused(unknown("command", word, USAGE))
    if all(re.fullmatch("[0-9]{1,4}", part) for part in rest):
        match word, [int(part) for part in rest]:
            case "buy", [offer]:
                return Buy(offer)
            case "buy", [offer, col, row]:
                return Buy(offer, (col, row))
            case "sell", [col, row]:
                return Sell((col, row))
            case "move", [col, row, to_col, to_row]:
                return Move((col, row), (to_col, to_row))
            case "merge", [col, row, to_col, to_row]:
                return Merge((col, row), (to_col, to_row))
            case "freeze", [offer]:
                return Freeze(offer)
            case "pick", [option]:
                return Pick(option)
            case (("reroll" | "rehearse" | "undo" | "fight" | "unready" | "resign") as alone, []):
                return alone
    raise Refused(f"Write it as: {USAGE[word]}")


def _line(*parts: object) -> str:
    return " ".join(map(str, parts))
