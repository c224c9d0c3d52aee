"""Sokoban's run lengths, in boards and in solutions: `3#` is `###`, and `2(ul)` is `ulul`."""

import re

_RUN = re.compile(r"(?<![0-9])([0-9]+)([^0-9()])")
_GROUP = re.compile(r"(?<![0-9])([0-9]*)\(([^()]*)\)")
_DEEPEST = 8  # brackets within brackets


def expanded(text: str, most: int) -> str:
    """What cannot be read stays as it is. Raises OverflowError beyond `most` characters."""
    size = len(text)

    def repeated(run: re.Match[str]) -> str:
        nonlocal size
        count = int(run[1][:12] or 1)
        size += count * len(run[2]) - len(run[0])
        if size > most:
            raise OverflowError
        return run[2] * count

    text = _RUN.sub(repeated, text)
    for _ in range(_DEEPEST):
        if "(" in text:
            text = _GROUP.sub(repeated, text)
    return text
