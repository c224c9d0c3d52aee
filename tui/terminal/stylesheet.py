"""Textual's style sheet, which parses each text once for all the apps of a process.

A host's guests are forked from a process that has shown the menu, and so find that work done.
"""

from textual.css.model import RuleSet
from textual.css.stylesheet import Stylesheet
from textual.css.types import CSSLocation

_PARSED: dict[object, dict[object, list[RuleSet]]] = {}  # by theme, and then by text


class SharedStylesheet(Stylesheet):
    def _parse_rules(
        self,
        css: str,
        read_from: CSSLocation,
        is_default_rules: bool = False,
        tie_breaker: int = 0,
        scope: str = "",
    ) -> list[RuleSet]:
        parsed = _PARSED.setdefault(tuple(self._variables.values()), {})
        source = css, read_from, is_default_rules, tie_breaker, scope
        if source not in parsed:
            parsed[source] = super()._parse_rules(*source)
        return parsed[source]

    def reparse(self) -> None:
        """Textual's own goes through a plain style sheet, in case a file was edited badly."""
        self.parse()
