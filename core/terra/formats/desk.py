"""What a save holds beside its game: the players' pencil marks, and the score of the series."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from core.grid import Direction
from core.store.forms import Form, Label, Whole, check_saved
from core.terra.notebook.pencil import MOST_MARKS, Anchor, Pencil

VERSION = 1

_Line = Annotated[Whole, Field(ge=-1000, le=1000)]
_At = tuple[Whole, _Line, _Line]


class PencilForm(Form):
    notes: list[tuple[_At, Label]] = Field([], max_length=MOST_MARKS, fail_fast=True)
    walls: list[tuple[_At, Direction]] = Field([], max_length=MOST_MARKS, fail_fast=True)
    guesses: list[tuple[_At, _At]] = Field([], max_length=MOST_MARKS, fail_fast=True)


class DeskForm(Form):
    version: Whole = VERSION
    pencils: dict[Label, PencilForm] = Field(default_factory=dict)
    wins: dict[Label, Annotated[Whole, Field(ge=0, lt=2**63)]] = Field(default_factory=dict)


def with_desk(
    state: dict[str, Any], pencils: Mapping[str, Pencil], wins: Mapping[str, int]
) -> dict[str, Any]:
    """A game's state with the desk in it, unless the desk is empty."""
    marks = {name: pencil.to_json() for name, pencil in pencils.items() if pencil}
    if not (marks or wins):
        return state
    desk = {"version": VERSION, "pencils": marks, "wins": dict(wins)}
    return state | {"desk": desk}


def read_desk(content: object) -> tuple[dict[str, Pencil], dict[str, int]]:
    """Each player's pencil, and their wins in the earlier games."""
    form = check_saved(DeskForm, content, "the saved game: desk", VERSION)
    pencils = {
        name: Pencil(
            {_anchor(at): text for at, text in pencil.notes if text},
            [(_anchor(at), side) for at, side in pencil.walls],
            [(_anchor(one), _anchor(other)) for one, other in pencil.guesses],
        )
        for name, pencil in form.pencils.items()
    }
    return pencils, dict(form.wins)


def _anchor(at: tuple[int, int, int]) -> Anchor:
    return at[0], (at[1], at[2])
