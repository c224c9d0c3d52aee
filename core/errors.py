"""The ways in which the games say no."""

from collections.abc import Iterable
from difflib import get_close_matches

from core.text import quoted

MOST_CHOICES = 50  # in one message


class BadInput(ValueError):
    """A file or an argument cannot be used. The message names the place and the cause."""


class Refused(Exception):
    """The rules do not allow a command. The message gives the reason, and nothing has changed."""


class NotSaved(Exception):
    """Storing failed for the reason given. Everything stored earlier is whole."""


def unknown(what: str, word: str, known: Iterable[str]) -> str:
    """Say that `word` is not a known `what`. A near miss gets a suggestion, others the choices."""
    names = list(known)
    more = ", ..." if len(names) > MOST_CHOICES else ""
    choices = f"; choose from {', '.join(names[:MOST_CHOICES])}{more}" if names else ""
    return f"unknown {what} {quoted(word)}{suggestion(word, names) or choices}"


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a complaint about `word`, if it is a near miss."""
    names = list(known)
    swapped = [name for name in names if sorted(name) == sorted(word[:60])]
    near = get_close_matches(word[:60], names, n=1, cutoff=0.8) or swapped
    return f"; did you mean {quoted(near[0])}?" if near else ""
