"""Telling a person's keys from what a terminal sends by itself."""

import re

_SEQUENCE = re.compile(
    rb"\x1b\[M...|\x1b\[(?!M)[0-?]*[ -/]*[@-~]|\x1b[P\]][^\x07\x1b]*(?:\x07|\x1b\\)", re.DOTALL
)
_REPORT = re.compile(
    rb"""\x1b(?:
        \[[IO]                         # the window gained or lost the focus
      | \[[?>]?[\d;:]*(?:[Rcnt]|\$y)   # the cursor's place, and other answers
      | \[<35;\d+;\d+M | \[MC..        # the pointer passed over, with no button held
      | [P\]].*                        # a name or a colour
    )""",
    re.VERBOSE | re.DOTALL,
)
_UNFINISHED = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*|\[M.{0,2}|[P\]][^\x07\x1b]*\x1b?)?\Z", re.DOTALL)
_LONGEST_REPORT = 200


class KeyPresses:
    def __init__(self) -> None:
        self._held = b""  # A slow link splits a report anywhere.

    def among(self, data: bytes) -> bool:
        """Do these next bytes hold anything that a person did?"""
        data, self._held = self._held + data, b""
        if cut := _UNFINISHED.search(data, max(0, len(data) - _LONGEST_REPORT)):
            data, self._held = data[: cut.start()], cut[0]
        return bool(_SEQUENCE.sub(lambda it: b"" if _REPORT.fullmatch(it[0]) else it[0], data))
