"""Sokoban collections in XML: a `<Level>` holds an `<L>` for each row."""

import re
from typing import NamedTuple
from xml.parsers import expat

from core.errors import BadInput


class Drawn(NamedTuple):
    title: str
    line: int
    rows: list[str]
    lines: list[int]


def levels_in(text: str) -> list[Drawn]:
    """`text` keeps the bytes that are not UTF-8 as surrogates. No DTD is fetched."""
    parser, levels, path = expat.ParserCreate(), list[Drawn](), list[str]()

    def start(tag: str, fields: dict[str, str]) -> None:
        path.append(tag.lower())
        if path[-1] == "level":
            title = next((value for name, value in fields.items() if name.lower() == "id"), "")
            levels.append(Drawn(title, parser.CurrentLineNumber, [], []))
        elif path[-2:] == ["level", "l"]:
            levels[-1].rows.append("")
            levels[-1].lines.append(parser.CurrentLineNumber)

    def letters(data: str) -> None:
        if path[-2:] == ["level", "l"] and levels[-1].rows:
            levels[-1].rows[-1] += data

    def refuse_entity(*_: object) -> None:
        raise BadInput(f"line {parser.CurrentLineNumber}: a collection may not declare entities")

    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda tag: path.pop()
    parser.CharacterDataHandler, parser.EntityDeclHandler = letters, refuse_entity
    try:
        # Given bytes, the parser follows the file's own declaration, usually ISO-8859-1.
        is_raw = re.search("[\udc80-\udcff]", text)
        parser.Parse(text.encode(errors="surrogateescape") if is_raw else text, True)
    except expat.ExpatError as error:
        raise BadInput(f"line {error.lineno}: not XML: {expat.ErrorString(error.code)}") from None
    except LookupError as error:
        raise BadInput(f"line 1: {error}") from None
    return levels
