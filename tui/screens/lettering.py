"""Large capitals, three lines high, for titles and great moments."""

from functools import lru_cache

HEIGHT = 3

# Five rows of pixels for each letter. Add a letter when a word needs it.
_PIXELS = {
    "A": ".##. #..# #### #..# #..#",
    "C": ".### #... #... #... .###",
    "D": "###. #..# #..# #..# ###.",
    "E": "#### #... ###. #... ####",
    "F": "#### #... ###. #... #...",
    "G": ".### #... #.## #..# .###",
    "H": "#..# #..# #### #..# #..#",
    "I": "### .#. .#. .#. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "###. #..# ###. #... #...",
    "R": "###. #..# ###. #.#. #..#",
    "S": ".### #... .##. ...# ###.",
    "T": "##### ..#.. ..#.. ..#.. ..#..",
    "V": "#...# #...# #...# .#.#. ..#..",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#...# .#.#. ..#.. ..#.. ..#..",
}
_BLOCKS = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}


@lru_cache(16)
def large(word: str, glyph_set: str) -> tuple[str, ...]:
    """`word` as lines of equal width. In ASCII, or with a letter missing, it is only spaced out."""
    word = word.upper()
    if glyph_set == "ascii" or not _PIXELS.keys() >= set(word):
        spaced = f"  {' '.join(word)}  "
        return "=" * len(spaced), spaced, "=" * len(spaced)
    rows = [".".join(_PIXELS[letter].split()[row] for letter in word) for row in range(5)]
    rows.insert(0, "." * len(rows[0]))
    return tuple(
        "".join(_BLOCKS[upper + lower] for upper, lower in zip(*rows[y : y + 2], strict=True))
        for y in (0, 2, 4)
    )
