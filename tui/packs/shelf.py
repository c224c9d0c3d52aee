"""The packs in the saves folder, and which of them are on. The command line uses this too."""

from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NamedTuple

from core.errors import BadInput
from core.games import GAMES, content_of
from core.play.packs import Pack, Section, read_pack, read_packs
from core.store.notes import Notes

NOTE = "packs"


class Checked(NamedTuple):
    """What a pack does after those before it, or why it cannot be used."""

    file: Path
    pack: Pack | None = None
    fault: str | None = None
    adds: Sequence[str] = ()
    changes: Sequence[str] = ()


def checked(file: Path, earlier: Sequence[Pack] = ()) -> Checked:
    try:
        pack = read_pack(file)
        ids_with(read_packs([*earlier, pack]))
    except BadInput as fault:
        return Checked(file, fault=str(fault))
    known = {
        name: name in before
        for section, before in ids_with(earlier)
        for _, name, _ in pack.entries(section)
    }
    adds = [name for name in known if not known[name]]
    return Checked(file, pack, None, adds, [name for name in known if known[name]])


def ids_with(packs: Sequence[Pack]) -> list[tuple[Section, set[str]]]:
    """Every game's entries with these packs. BadInput unless every game can be played so."""
    contents = {kind: content_of(kind, packs) for kind, game in GAMES.items() if game.sections}
    return [
        (section, {*section.entries_in(content.to_json()), *section.elsewhere()})
        for kind, content in contents.items()
        for section in resolve_name(f"core.{kind}:SECTIONS")
    ]


def folder(notes: Notes) -> Path:
    return notes.folder / "packs"


def switched_on(notes: Notes) -> list[Path]:
    """In the order of their names, which is the order in which they apply."""
    on = notes.recall(NOTE)
    return [file for file in _files(notes) if on.get(file.name)]


def switch(notes: Notes, file: Path) -> None:
    on = notes.recall(NOTE)
    notes.remember(NOTE, on | {file.name: not on.get(file.name)})


def shelf(notes: Notes, files: Sequence[Path] | None = None) -> list[Checked]:
    """Each of `files`, or else of the folder's, as it does after those that are on and sound."""
    on, sound, listed = switched_on(notes), list[Pack](), []
    for file in _files(notes) if files is None else files:
        listed.append(each := checked(file, sound))
        if each.pack and file in on:
            sound.append(each.pack)
    return listed


def sound_packs(notes: Notes) -> tuple[Pack, ...]:
    """Those that are on. A broken one is left out, and the rest go on."""
    return tuple(each.pack for each in shelf(notes, switched_on(notes)) if each.pack)


def _files(notes: Notes) -> list[Path]:
    files = sorted(folder(notes).glob("[!.]*"))
    return [file for file in files if file.suffix.lower() == ".json" and file.is_file()]
