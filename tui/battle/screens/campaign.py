"""The campaign: see the enemy, build an answer, fight."""

from functools import partial

from rich.text import Text

from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.lineup import Lineup
from core.battle.model.scenario import Scenario
from core.battle.modes.campaign import LIVES, Campaign, rounds
from core.battle.modes.saves import Saved
from core.errors import Refused
from core.saves import Snapshot
from core.text import counted
from tui.battle.screens.setup import SetupPage
from tui.battle.widgets.sidebar import Sidebar
from tui.kit.dialogs import Choice
from tui.kit.rows import Row


class CampaignPage(SetupPage):
    ABOUT = (
        "You see the enemy's army; spend your gold on an answer to it. A win leads to the next "
        "round, with more gold and new units. A loss or a draw costs one of three lives. Put the "
        "cursor on an enemy to read about it. Friends who use your seed meet the same armies."
    )

    def __init__(self, campaign: Campaign, units: Units, saved: Saved | None = None) -> None:
        scenario = saved.scenario if saved else Scenario(rows=campaign.round.rows)
        super().__init__(Lineup(scenario, units, campaign.terms(units)), campaign.battle_seed)
        self.campaign = campaign
        self.fight_tick = saved.tick if saved else None

    def on_mount(self) -> None:
        with self.acting():
            if self.fight_tick is not None:
                self.begin_fight(self.fight_tick)
            elif not self.lineup.scenario.opponent:
                self._muster()

    def heading(self) -> str:
        return f"Campaign · {self.campaign.round.title}"

    def status(self) -> str:
        return f"Round {min(self.campaign.won + 1, len(rounds()))} of {len(rounds())}"

    def snapshot(self) -> Snapshot:
        lives = counted(self.campaign.lives, "life", "lives")
        saved = self.saved().model_copy(update={"campaign": self.campaign})
        return Snapshot("campaign", f"Campaign, {self.status().lower()}, {lives}", saved.to_state())

    def advice(self) -> Text | str:
        if not self.lineup.scenario.opponent:
            return "The enemy is mustering…"
        return Text(self.campaign.round.lesson, self.palette.text)

    def fill_sidebar(self, sidebar: Sidebar) -> None:
        lineup, lives = self.lineup, self.campaign.lives
        gold = self.campaign.terms(lineup.units).gold
        left = gold - lineup.scenario.cost(Side.PLAYER, lineup.units)
        sidebar.buttons("", ("Start Battle", self.action_start))
        sidebar.fact("Gold", f"{left}/{gold}", self.palette.title)
        sidebar.fact("Lives", "♥" * lives + "·" * (LIVES - lives), self.palette.bad)
        sidebar.fact("Enemy gold", str(lineup.scenario.cost(Side.OPPONENT, lineup.units)))
        sidebar.fact("Seed", str(self.campaign.seed))

    def action_start(self) -> None:
        if not self.lineup.scenario.opponent:
            self._muster()
            raise Refused("The enemy is not on the board yet.")
        super().action_start()

    def fight_left(self, replay: Replay) -> None:
        """Running away does not undo a fight."""
        self.finished(replay)

    def finished(self, replay: Replay) -> None:
        before, self.fight_tick = self.campaign, None
        self.campaign = before.after(replay.outcome.winner)
        self.seed = self.campaign.battle_seed
        if self.campaign.over:
            self.drop_autosave()
            self._farewell()
        elif self.campaign.won > before.won:
            units = self.lineup.units
            self.lineup = Lineup(
                Scenario(rows=self.campaign.round.rows), units, self.campaign.terms(units)
            )
            self._muster()
        else:
            self.warn(f"{counted(self.campaign.lives, 'life', 'lives')} left. Try another answer.")
            self.autosave()

    def _muster(self) -> None:
        def arrive(board: Scenario) -> None:
            lineup = self.lineup
            board = board.with_army(Side.PLAYER, lineup.scenario.player)
            self.lineup = Lineup(board, lineup.units, lineup.terms)
            self.autosave()

        if new := self.campaign.round.unlocks:
            self.choose(new[0])
            self.tell("New: " + ", ".join(self.lineup.units.by_id[name].name for name in new) + ".")
        self.autosave()
        self.think(partial(self.campaign.challenge, self.lineup.units), arrive)

    def _farewell(self) -> None:
        campaign = self.campaign
        title = "The campaign is won!" if campaign.lives else "The campaign is over"
        text = (
            f"You won {campaign.won} of {len(rounds())} rounds. "
            f"Dare a friend with the seed {campaign.seed}."
        )
        self.app.push_screen(Choice(title, text, [Row("Back to the menu", self.close)], self.close))
