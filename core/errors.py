"""The two ways in which the games say no."""

from collections.abc import Iterable
from difflib import get_close_matches

from core.text import quoted


class BadInput(ValueError):
    """A file or an argument cannot be used. The message names the place and the cause."""


class Refused(Exception):
    """The rules do not allow a command. The message gives the reason, and nothing has changed."""


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is not a known `what`, and offer the nearest names."""
    names = list(known)
    complaint = f"unknown {what} {quoted(word)}"
    if nearest := get_close_matches(word[:60], names, n=1, cutoff=0.6):
        return f"{complaint}; did you mean {quoted(nearest[0])}?"
    if 0 < len(names) <= 20:
        return f"{complaint}; choose from {', '.join(names)}"
    if nearest := get_close_matches(word[:60], names, n=1, cutoff=0):
        return f"{complaint}; the nearest is {quoted(nearest[0])}"
    return complaint
