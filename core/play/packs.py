"""Packs: files that add to the games' content, or change a little of it. They are data only."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import reduce
from operator import getitem
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import Field
from pydantic.json_schema import SkipJsonSchema

from core.errors import BadInput, suggestion, unknown
from core.games import GAMES
from core.play.content import Content
from core.store.files import REMARKS, read_json
from core.store.forms import Form, Label, Name, check, loose_keys
from core.text import plain, quoted

SECTIONS = [section for game in GAMES.values() for section in game.sections]
"""All that a pack may hold. Each is applied by the game that has a `Section` of its name."""

HEADING = "name", "about"

# These hold for the sum of all packs. A recording holds them too, and must stay readable.
MOST_PACKS = 20
MOST_ENTRIES = 1000
MOST_CHARACTERS = 2_000_000

Source = str | os.PathLike[str] | Mapping[str, Any]
"""A file, or what one would hold."""


class Packed(Content):
    """Content that packs can change."""

    packs: SkipJsonSchema[Annotated[tuple[Label, ...], Field(max_length=MOST_PACKS)]] = ()
    """The names of those that did."""


Kind = TypeVar("Kind", bound=Packed)


@dataclass(frozen=True, slots=True)
class Section:
    """Entries by id, in a list or an object. In the content it has its name, less the game's."""

    name: str
    form: type[Form]
    key: str = "id"  # in a list, the field of the id
    twins: Mapping[str, str] = field(default_factory=dict)  # Fields that say one thing two ways.
    vet: Callable[[Any], str | None] | None = None  # Finds a fault that the form lets through.
    elsewhere: Callable[[], Sequence[str]] = tuple  # Ids that only another game has, and patches.

    @property
    def path(self) -> list[str]:
        first, *rest = self.name.split(".")
        return rest or [first]

    def entries_in(self, data: dict[str, Any]) -> dict[str, Any]:
        """By id, from content as JSON."""
        *parents, last = self.path
        entries = reduce(getitem, parents, data).get(last, [])  # An empty one is left out.
        return entries if isinstance(entries, dict) else {e[self.key]: e for e in entries}


class _Heading(Form):
    name: Annotated[Label, Field(max_length=40)] = ""
    about: Label = ""


class _Id(Form):
    id: Name


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    has_name: bool  # of its own, and not its file's
    about: str
    source: str  # for messages
    file: Path | None
    sections: dict[str, list[Any] | dict[str, Any]]

    def entries(self, section: Section) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """Each one's place for messages, its id, and its other fields."""
        listed = self.sections.get(section.name, ())
        for key, entry in listed.items() if isinstance(listed, dict) else enumerate(listed):
            place = f"{self.source}: {section.name}"
            place += f"[{key}]" if isinstance(key, int) else f".{plain(str(key))[:60]}"
            fields = _fields(entry, place)
            given = key if isinstance(key, str) else fields.pop("id", fields.get(section.key))
            name = check(_Id, {} if given is None else {"id": given}, place).id
            if name != plain(name):
                raise BadInput(f"{place}: id: {quoted(name)} has characters that cannot be shown")
            yield place + f" ({name})" * isinstance(key, int), name, fields


def read_source(source: Source, what: str) -> tuple[Any, str]:
    """The data, and its name for messages: the file's, or else `what` it is."""
    if isinstance(source, str | os.PathLike):
        return read_json(source), plain(str(source))
    return dict(source) if isinstance(source, Mapping) else source, what


def read_pack(source: Source) -> Pack:
    """Its entries are checked when a game applies them."""
    data, label = read_source(source, "the pack")
    fields, file = _fields(data, label), None if isinstance(source, Mapping) else Path(source)
    words = {name: fields.pop(name) for name in HEADING if name in fields}
    heading = check(_Heading, words, label)
    name = heading.name or (plain(file.stem)[:40] if file else "A pack")
    sections = dict(_sections(fields, label))
    return Pack(name, bool(heading.name), heading.about, label, file and file.absolute(), sections)


def read_packs(sources: Iterable[Source | Pack]) -> tuple[Pack, ...]:
    packs: list[Pack] = []
    entries = characters = 0
    for source in sources:
        packs.append(pack := source if isinstance(source, Pack) else read_pack(source))
        entries += sum(map(len, pack.sections.values()))
        characters += len(json.dumps(pack.sections, ensure_ascii=False, default=str))
        for count, most, what in (
            (len(packs), MOST_PACKS, "packs"),
            (entries, MOST_ENTRIES, "entries in all packs"),
            (characters, MOST_CHARACTERS, "characters in all packs"),
        ):
            if count > most:
                raise BadInput(f"{pack.source}: more {what} than the limit of {most:,}")
    return tuple(packs)


def load(
    form: type[Kind],
    data: object,
    source: object,
    sections: Sequence[Section],
    packs: Sequence[Pack],
) -> Kind:
    """A game's own `data`, checked, and then with what these packs have for its sections."""
    content = check(form, data, source)
    for section in sections:
        entries: Any = reduce(getattr, section.path, content)
        for index, entry in enumerate(entries if section.vet else ()):
            _vet(section, entry, f"{source}: {section.name}[{index}] ({plain(entry.id)}).")
    packs = [pack for pack in packs if any(pack.sections.get(each.name) for each in sections)]
    return _applied(content, sections, packs)


def _applied(content: Kind, sections: Sequence[Section], packs: Sequence[Pack]) -> Kind:
    if not packs:
        return content
    data = deepcopy(content.to_json())
    for section in sections:
        entries = _merged(section.entries_in(data), section, packs)
        *parents, last = section.path
        parent: Any = reduce(getitem, parents, data)
        parent[last] = entries if isinstance(parent.get(last), dict) else list(entries.values())
    data["packs"] = list(dict.fromkeys([*content.packs, *(pack.name for pack in packs)]))
    try:
        return check(type(content), data, packs[-1].source)
    except BadInput:
        _applied(content, sections, packs[:-1])  # If the fault is there already, blame that pack.
        raise


def _merged(entries: dict[str, Any], section: Section, packs: Sequence[Pack]) -> dict[str, Any]:
    defined: dict[str, str] = {}  # where each whole entry stood
    for pack in packs:
        for place, name, fields in pack.entries(section):
            if section.key in section.form.model_fields:
                fields[section.key] = name
            if not (lacking := _lacking(section.form, fields, section.twins, place)):
                if name in defined:
                    raise BadInput(
                        f"{place}: this id has a whole entry already, in {defined[name]}"
                    )
                defined[name] = place
            elif name in entries:
                fields = _patched(entries[name], fields, section.twins, place)
            elif name in section.elsewhere():
                continue
            else:
                hint = f"unknown id {quoted(name)}{suggestion(name, entries)}"
                raise BadInput(f"{place}: {lacking}: missing for a new entry; as a patch, {hint}")
            entry = check(section.form, fields, place)
            _vet(section, entry, f"{place}: ")
            entries[name] = entry.model_dump(mode="json", exclude_defaults=True, by_alias=True)
    return entries


def _vet(section: Section, entry: Form, place: str) -> None:
    if section.vet and (fault := section.vet(entry)):
        raise BadInput(place + fault)


def _lacking(form: type[Form], fields: dict[str, Any], twins: Mapping[str, str], place: str) -> str:
    """The first required field that an entry lacks. Of two twins, one is required.

    One that is only misspelt does not lack: the form's own check then names the slip.
    """
    strangers = fields.keys() - form.model_fields.keys()
    for name, about in form.model_fields.items():
        value, part = fields.get(name), about.annotation
        if value is None and (about.is_required() or (name in twins and twins[name] not in fields)):
            return "" if suggestion(name, strangers) else name
        if about.is_required() and isinstance(value, dict) and isinstance(part, type):
            inner = issubclass(part, Form) and _lacking(part, _fields(value, place), twins, place)
            if inner:
                return f"{name}.{inner}"
    return ""


def _patched(old: object, patch: object, twins: Mapping[str, str], place: str) -> Any:
    """A JSON merge patch, in which giving one of two twins clears the other."""
    if not isinstance(patch, dict):
        return patch
    new, changes = dict(old) if isinstance(old, dict) else {}, _fields(patch, place)
    for name, value in changes.items():
        if value is None:
            new.pop(name, None)
            continue
        new[name] = _patched(new.get(name), value, twins, place)
        if name in twins and twins[name] not in changes:
            new.pop(twins[name], None)
    return new


def _sections(fields: dict[str, Any], source: str, within: str = "") -> Iterator[tuple[str, Any]]:
    known = [
        name.removeprefix(within).split(".")[0] for name in SECTIONS if name.startswith(within)
    ]
    for key, value in fields.items():
        name = within + key
        if key not in known:
            place = f"{source}: {within[:-1]}" if within else source
            raise BadInput(f"{place}: {unknown('section', key, dict.fromkeys(known))}")
        if name not in SECTIONS:
            yield from _sections(_fields(value, f"{source}: {name}"), source, f"{name}.")
        elif isinstance(value, list | tuple):
            yield name, list(value)
        elif within and isinstance(value, dict):
            yield name, {key: entry for key, entry in value.items() if key not in REMARKS}
        else:
            raise BadInput(f"{source}: {name}: should be a list in [ ], not {quoted(value)}")


def _fields(value: object, place: str) -> dict[str, Any]:
    """An object's fields under their plain names, without the remarks."""
    if not isinstance(value, dict):
        raise BadInput(f"{place}: should be an object in {{ }}, not {quoted(value)}")
    try:
        return {name: each for name, each in loose_keys(value).items() if name not in REMARKS}
    except ValueError as fault:
        raise BadInput(f"{place}: {fault}") from None
