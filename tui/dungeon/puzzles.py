"""Sokoban levels in play: where one came from, which comes next, and the fewest moves for each."""

from pathlib import Path

from core.dungeon import Dungeon
from core.dungeon.formats.catalogue import puzzle_level
from core.dungeon.formats.sokoban import Collection, read_collection
from core.dungeon.model.config import Config
from core.dungeon.progress import FewestMoves
from core.errors import Refused
from core.store.saves import SaveStore
from tui.dungeon.run import PuzzleSource, Run

_NOTE = "sokoban"


def fewest_moves(store: SaveStore) -> dict[str, int]:
    return store.recall_as(_NOTE, FewestMoves).fewest_moves


def record_moves(store: SaveStore, source: PuzzleSource, moves: int) -> int | None:
    """Returns the earlier best."""
    earlier = fewest_moves(store).get(source.fingerprint)
    store.amend(_NOTE, FewestMoves, lambda bests: bests.having_solved(source.fingerprint, moves))
    return earlier


def begin(collection: Collection, number: int, config: Config | None = None) -> Run:
    game = Dungeon(puzzle_level(collection, number), config=config)
    file, is_last = str(Path(collection.source).absolute()), not _after(collection, number)
    return Run(
        game, puzzle=PuzzleSource(file, number, collection.puzzle(number).fingerprint, is_last)
    )


def following(source: PuzzleSource, config: Config | None) -> Run:
    """The file is read again, since a saved game holds only its own level."""
    collection = read_collection(source.file)
    if not (number := _after(collection, source.number)):
        raise Refused("the collection has no further level")
    return begin(collection, number, config)


def _after(collection: Collection, number: int) -> int | None:
    return next((puzzle.number for puzzle in collection.puzzles[number:] if not puzzle.fault), None)
