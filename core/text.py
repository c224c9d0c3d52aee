"""Text from users and files, made safe to show and easy to compare."""

import re
from collections.abc import Sequence
from unicodedata import normalize

# Control characters, line separators, direction overrides and halves of surrogate pairs.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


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


def counted(count: int, noun: str, plural: str | None = None) -> str:
    """'1 row', '3 rows'."""
    return f"{count} {noun if count == 1 else plural or noun + 's'}"


def joined(parts: Sequence[str], word: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    return f" {word} ".join(filter(None, [", ".join(parts[:-1]), parts[-1]]))
