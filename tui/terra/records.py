"""A game as it is saved, on the screen and by lines."""

from collections.abc import Mapping

from core.store.saves import Snapshot
from core.terra import Terra
from core.terra.formats.desk import with_desk
from core.terra.notebook.pencil import Pencil


def snapshot(game: Terra, pencils: Mapping[str, Pencil], wins: Mapping[str, int]) -> Snapshot:
    setup = game.setup
    progress = f"{setup.name or 'TerraIncognita'} {setup.width}x{setup.height}, round {game.round}"
    return Snapshot(game.KIND, progress, with_desk(game.to_state(), pencils, wins))
