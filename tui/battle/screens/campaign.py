"""The campaign: see the enemy, build an answer, fight."""

from collections import Counter
from dataclasses import replace
from functools import partial

from rich.text import Text

from core.battle.campaign import LIVES, Campaign
from core.battle.engine.replay import Replay
from core.battle.model.board import Side
from core.battle.model.catalogue import Units
from core.battle.model.lineup import Lineup
from core.battle.model.scenario import Scenario
from core.battle.saves import Saved
from core.chance import fresh_seed
from core.errors import Refused
from core.store.saves import Snapshot
from core.text import counted, joined
from tui.battle.billing import Billing
from tui.battle.screens.rounds import RoundsPage
from tui.battle.widgets.sidebar import Panel
from tui.kit import keys
from tui.kit.dialogs import Choice
from tui.kit.rows import Row


class CampaignPage(RoundsPage):
    ABOUT = (
        "You see the enemy's army; spend your gold on an answer to it. A win leads to the next "
        "round, with more gold and new units. A loss or a draw costs one of three lives. Put the "
        "cursor on an enemy to read about it. Friends who use your seed meet the same armies."
    )
    BINDINGS = [keys.TIP.does("tip", "What the lesson has in mind", "tip")]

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
        rounds = len(self.campaign.rounds)
        return f"Round {min(self.campaign.won + 1, rounds)} of {rounds}"

    def snapshot(self) -> Snapshot:
        lives = counted(self.campaign.lives, "life", "lives")
        saved = self.saved().model_copy(update={"campaign": self.campaign})
        return Snapshot("campaign", f"Campaign, {self.status().lower()}, {lives}", saved.to_state())

    def caption(self) -> Text | str:
        if not self.lineup.scenario.opponent:
            return "The enemy is mustering…"
        this, units = self.campaign.round, self.lineup.units
        new = ", ".join(units.by_id[name].name for name in this.unlocks)
        return Text.assemble((f"New: {new}. " * bool(new), self.palette.title), this.lesson)

    def fill_sidebar(self, panel: Panel) -> None:
        lineup, campaign, palette = self.lineup, self.campaign, self.palette
        panel.heading("You")
        panel.fact("Lives", "♥" * campaign.lives + "·" * (LIVES - campaign.lives), palette.bad)
        gold = f"{lineup.gold_left} of {campaign.terms(lineup.units).gold}"
        panel.fact("Gold", gold, palette.title)
        panel.buttons("", ("Start Battle", self.action_start))
        panel.heading("Enemy")
        panel.fact("Gold", str(lineup.scenario.cost(Side.OPPONENT, lineup.units)))
        for name, count in Counter(placed.unit for placed in lineup.scenario.opponent).items():
            panel.name(lineup.units.by_id[name], Side.OPPONENT, count)
        if panel.room > 1:
            panel.y = panel.area.bottom - 1
            panel.fact("Seed", str(campaign.seed), palette.dim)

    def billing(self, replay: Replay) -> Billing:
        after = self.campaign.after(replay.outcome.winner)
        billing = Billing(title=f"Campaign · {self.status()}")
        if after.won > self.campaign.won:
            return billing if after.over else replace(billing, go_on="Next round")
        if after.over:
            return replace(billing, stakes="That was your last life.")
        lives = counted(after.lives, "life", "lives")
        return replace(billing, stakes=f"You have {lives} left.", go_on="Change the army")

    def may_retry(self) -> bool:
        return self.campaign.lives > 1

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        return action != "tip" or bool(self.campaign.round.unlocks)

    def action_tip(self) -> None:
        units = self.lineup.units.by_id
        army = [counted(n, units[name].name) for name, n in self.campaign.round.gold_for.items()]
        self.tell(f"Try {joined(army)}, spread evenly and near the front.")

    def action_start(self) -> None:
        if not self.lineup.scenario.opponent:
            self._muster()
            raise Refused("The enemy is not on the board yet.")
        super().action_start()

    def fight_left(self, replay: Replay) -> None:
        """Running away does not undo a fight."""
        self.finished(replay)

    def finished(self, replay: Replay) -> None:
        before, self.fight_tick, self.touched = self.campaign, None, True
        self.campaign = before.after(replay.outcome.winner)
        self.seed = self.campaign.battle_seed
        if self.campaign.over:
            self.drop_autosave()
            self._farewell()
        elif self.campaign.won > before.won:
            self._next_round()
            self.tell_of_last_fight("Won.")
        else:
            self.tell_of_last_fight(f"{counted(self.campaign.lives, 'life', 'lives')} left.")
            self.autosave()

    def _next_round(self) -> None:
        units, campaign = self.lineup.units, self.campaign
        self.lineup = Lineup(Scenario(rows=campaign.round.rows), units, campaign.terms(units))
        self.seed = campaign.battle_seed
        self._muster()

    def _muster(self) -> None:
        def arrive(board: Scenario) -> None:
            lineup = self.lineup
            board = board.with_army(Side.PLAYER, lineup.scenario.player)
            self.lineup = Lineup(board, lineup.units, lineup.terms)
            self.autosave()

        if new := self.campaign.round.unlocks:
            self.choose(new[0])
        self.autosave()
        self.think(partial(self.campaign.challenge, self.lineup.units), arrive)

    def _farewell(self) -> None:
        campaign = self.campaign
        title = "The campaign is won!" if campaign.lives else "The campaign is over"
        text = (
            f"You won {campaign.won} of {len(campaign.rounds)} rounds. "
            f"Dare a friend with the seed {campaign.seed}."
        )
        options = [
            Row("Another go, against new armies", lambda: self._begin_anew(fresh_seed())),
            Row("The same armies again", partial(self._begin_anew, campaign.seed)),
            Row("Back to the menu", self.close),
        ]
        self.app.push_screen(Choice(title, text, options, self.close))

    def _begin_anew(self, seed: int) -> None:
        self.campaign, self.touched = Campaign(content=self.campaign.content, seed=seed), False
        self._next_round()
