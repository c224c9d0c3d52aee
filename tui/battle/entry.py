"""The ways into Battle's screens that `tui.games` asks for."""

from typing import Any

from textual.screen import Screen

from core.battle.engine.replay import Replay
from core.battle.modes.saves import Saved
from tui.battle.coach import Coach
from tui.battle.screens.campaign import CampaignPage
from tui.battle.screens.fight import FightPage
from tui.battle.screens.menu import BattleMenu
from tui.battle.screens.sandbox import SandboxPage
from tui.battle.warband import solo


def first_screen() -> Screen[None]:
    return BattleMenu()


def resume(kind: str, state: dict[str, Any]) -> Screen[None]:
    if kind == "warband":
        return solo.resume(state)
    saved = Saved.from_state(state)
    if kind == "replay":
        replay = Replay(saved.scenario, saved.units, saved.seed)
        return FightPage(replay, coach=Coach(replay))
    if saved.campaign:
        return CampaignPage(saved.campaign, saved.units, saved)
    return SandboxPage.resumed(saved)
