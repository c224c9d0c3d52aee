"""Text from users and files, made safe to show and easy to compare."""

import re
from collections.abc import Sequence
from unicodedata import normalize

# Control characters, line separators, direction overrides and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_PLURALS = (
    ("([sxz]|sh|(?<!ar)ch)", r"\1es"),
    ("([^aeiou])y", r"\1ies"),
    ("([aeo]l|war|thie|lea)f", r"\1ves"),
    ("(?<!hu)(?<!sha)(?<!talis)(m)an", r"\1en"),
)


def plain(text: str) -> str:
    """One line that cannot steer a terminal."""
    return _UNPRINTABLE.sub(lambda found: " " if found[0].isspace() else "?", text)


def quoted(value: object, longest: int = 40) -> str:
    """A value as an error message shows it."""
    if value is None or isinstance(value, bool):
        return "null" if value is None else str(value).lower()
    text = str(value)
    return f"'{plain(text[:longest])}{'...' if len(text) > longest else ''}'"


def as_name(text: str) -> str:
    """The spelling that names are compared in: ' Frost Mage' is 'frost_mage'."""
    return "_".join(normalize("NFKC", text).lower().replace("-", " ").split())


def plural(noun: str) -> str:
    """'Archers', 'Liches', 'Wolves', 'Masters of Arms'."""
    head, of, rest = noun.partition(" of ")
    for ending, several in _PLURALS:
        if found := re.search(f"(?i:{ending})$", head):
            return head[: found.start()] + found.expand(several) + of + rest
    return f"{head}s{of}{rest}"


def indefinite(noun: str) -> str:
    """'a bear', 'an Archer'."""
    return f"{'an' if noun[0].lower() in 'aeiou' else 'a'} {noun}"


def counted(count: int, noun: str, several: str | None = None) -> str:
    """'1 row', '3 rows'."""
    return f"{count} {noun if count == 1 else several or plural(noun)}"


def joined(parts: Sequence[str], word: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    return f" {word} ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
