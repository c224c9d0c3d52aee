"""A clean JSON text, as people and their editors really save it."""

import re

NAMES = r'("(?:id|unit|type|kind|side|goal|targeting)": )"(\w+)"'

GUISES = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 big-endian, no mark": lambda text: text.encode("utf-16-be"),
    "Windows line ends": lambda text: text.replace("\n", "\r\n"),
    "old Mac line ends": lambda text: f"// mine\n{text}".replace("\n", "\r"),
    "trailing commas": lambda text: re.sub(r"([^\s\[{])(\n *[\]}])", r"\1,\2", text),
    "comments": lambda text: "/* v2 */" + text.replace(",\n", ", // why\n") + "// end",
    "capitals in names": lambda text: re.sub(NAMES, lambda m: f'{m[1]}"{m[2].upper()}"', text),
    "capitals in keys": lambda text: re.sub(r'"\w+":', lambda key: key[0].title(), text),
    "spaces around names": lambda text: re.sub(NAMES, r'\1" \2 "', text),
    "spaces around keys": lambda text: re.sub(r'"(\w+)":', r'" \1 ":', text),
    "numbers in quotes": lambda text: re.sub(r"(?m) (-?\d+)(,?)$", r' "\1"\2', text),
    "whole numbers with a point": lambda text: re.sub(r"(?m) (-?\d+)(,?)$", r" \1.0\2", text),
}
