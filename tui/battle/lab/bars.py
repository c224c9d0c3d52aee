"""A share as a bar of text."""

from typing import Literal

Standing = Literal["good", "bad", "even"]


def bar(share: float, width: int, plain: bool = False) -> tuple[str, str]:
    """Its full part and its empty part."""
    full = round(share * width)
    return ("#" if plain else "▆") * full, ("." if plain else "·") * (width - full)


def standing(share: float, even: float | None) -> Standing:
    if even is None or abs(share - even) <= 0.05:
        return "even"
    return "good" if share > even else "bad"
