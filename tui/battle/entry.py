"""The ways into Battle's screens that `tui.games` asks for."""

from functools import partial
from typing import Any

from textual.screen import Screen

from core.battle.engine.replay import Replay
from core.battle.saves import Saved
from tui.battle.coach import Coach
from tui.battle.screens.campaign import CampaignPage
from tui.battle.screens.fight import FightPage
from tui.battle.screens.menu import BattleMenu
from tui.battle.screens.sandbox import SandboxPage
from tui.battle.screens.working_out import page_for

first_screen = BattleMenu


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    saved = Saved.from_state(state)
    if kind == "replay":
        work_out = partial(Replay, saved.scenario, saved.units, saved.seed)
        return page_for(work_out, lambda replay: FightPage(replay, coach=Coach(replay)))
    if saved.campaign:
        return CampaignPage(saved.campaign, saved.units, saved)
    return SandboxPage.resumed(saved)
