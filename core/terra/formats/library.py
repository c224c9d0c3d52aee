"""The built-in labyrinths."""

import os
from pathlib import Path

from core.errors import BadInput, unknown
from core.store.files import DATA
from core.terra.referee.labyrinth import Labyrinth
from core.text import as_name


def built_in() -> dict[str, Path]:
    """Each one's name, such as 'the-pits', and its file, in the order in which they teach."""
    files = sorted((DATA / "labyrinths").glob("*.json"))
    return {path.stem.partition("-")[2]: path for path in files}


def open_labyrinth(name: str) -> Labyrinth:
    """The file of that name if there is one, or else a built-in labyrinth."""
    files = built_in()
    path = files.get(as_name(name).replace("_", "-"))
    try:
        return Labyrinth.load(name)
    except BadInput as error:
        if os.path.lexists(name) or Path(name).suffix or Path(name).name != name:
            raise
        if path is None:
            raise BadInput(f"{error}, and {unknown('labyrinth', name, files)}") from None
    return Labyrinth.load(path)
