"""The search for advice after a defeat, shared by the result and the report."""

from collections.abc import Callable
from functools import partial

from core.battle.analysis.advice import Advice, Change, advise
from core.battle.engine.replay import Replay
from core.battle.model.lineup import Terms
from tui.battle.commentary import advice_in_words
from tui.kit.view import View


class Coach:
    """`retry` makes a change and fights again. Without it, the advice is only shown."""

    def __init__(
        self,
        replay: Replay,
        terms: Terms | None = None,
        retry: Callable[[Change], object] | None = None,
    ) -> None:
        self._replay, self._terms, self.retry = replay, terms, retry
        self.needed = replay.outcome.winner != "player"
        self.advice: Advice | None = None
        self._words = ""

    def consult(self, view: View, then: Callable[[], object] = lambda: None) -> None:
        """Search in the background for as long as `view` is open, unless that is done."""

        def found(advice: Advice | None) -> None:
            self.advice, self._words = advice, advice_in_words(advice, replay.units)
            then()

        replay = self._replay
        if self.needed and not self._words:
            search = partial(advise, replay.scenario, replay.units, replay.seed, terms=self._terms)
            with view.acting():
                view.think(search, found)

    def words(self, view: View) -> str:
        looking = "Looking for the one change that would help most…"
        return looking if view.is_thinking() else self._words
