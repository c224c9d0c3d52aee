"""The games behind one face, for the tests that hold for all of them."""

from pathlib import Path

from core import descent, warband
from core.battle import Battle, load_units
from core.battle.model.armies import random_battle
from core.battle.model.lineup import Lineup
from core.battle.saves import Saved
from core.chance import Chance
from core.descent import Descent
from core.dungeon import Dungeon, load_config, load_level
from core.play.bots import play_turn
from core.terra import Terra, generate
from core.terra.model.things import seats_for
from core.warband.game import Warband
from tui.battle.screens.sandbox import SandboxPage
from tui.descent.fights.page import DescentFightPage
from tui.dungeon.run import Run
from tui.dungeon.screens.play import PlayPage
from tui.terra.screens.local_game import LocalGame
from tui.warband.solo import SoloPage

UNITS, WARBAND, DESCENT = load_units(), warband.load_content(), descent.load_content()
WAYS = ("up", "down", "left", "right")


def rivals_answer(game):
    """The built-in bots of a game play until it waits for a person."""
    if isinstance(game, Warband) and game.waiting_for == ["b"]:
        play_turn(game, "b", game.bot(game.rival, "b"))
    while isinstance(game, Terra) and game.bot_to_play:
        game.play_bot()


class Player:
    def play(self, command):
        self.game.play(command)
        rivals_answer(self.game)

    def state(self):
        return self.game.to_state()

    def result(self):
        return self.game.summary()


class BattleGame:
    """The commands change the line-up, and the result is that of its fight."""

    COMMANDS = (
        *(("place", u, (c, r)) for u in ("archer", "bard") for c in (9, 15, 22) for r in (1, 3)),
        *(("move", (9, 1), (col, 2)) for col in (3, 12, 28)),
        *(("remove", (col, 1)) for col in (9, 22)),
        ("change_rows", 1),
        ("change_rows", -1),
    )

    def __init__(self, seed):
        self.seed = seed
        self.lineup = Lineup(random_battle(UNITS, 6, 1, Chance(seed)), UNITS)

    def play(self, command):
        getattr(self.lineup, command[0])(*command[1:])

    def state(self):
        lineup = self.lineup
        saved = Saved(scenario=lineup.scenario, units=UNITS, seed=self.seed, bench=lineup.bench)
        return saved.to_state()

    def result(self):
        battle = Battle(self.lineup.scenario, self.lineup.units, self.seed, record=True)
        battle.run()
        return [event.to_json() for event in battle.events]

    @staticmethod
    def screen():
        return SandboxPage(UNITS)

    @staticmethod
    def keys_for(move):
        return [*"+" * 6, "enter"] if move == 0 else ["down", *["left"] * (move % 7 == 0), "enter"]

    @staticmethod
    def moves_in(state):
        return len(Saved.from_state(state).scenario.player)


class DungeonGame(Player):
    COMMANDS = (*WAYS * 3, "wait", "use bomb", "build bow", "interact 1 1", "rewind 5", "dance")

    def __init__(self, seed):
        self.game = Dungeon(load_level("the-gauntlet"), "hard", seed)

    @staticmethod
    def screen():
        return PlayPage(Run(Dungeon(load_level("first-steps"), "peaceful")))

    @staticmethod
    def keys_for(move):
        return ["space"]

    @staticmethod
    def moves_in(state):
        return Run.from_state(state).game.moves


class LaterDungeonGame(DungeonGame):
    """By the 2023 rules."""

    def __init__(self, seed):
        config = load_config(Path(__file__).parent / "samples/1.1/dungeon/config.json")
        self.game = Dungeon(load_level("the-gauntlet"), seed=seed, config=config)


class TerraGame(Player):
    """One person against two bots."""

    COMMANDS = (
        *(f"{verb} {way}" for verb in ("go", "go", "shoot", "grenade", "concrete") for way in WAYS),
        *("pass", "end", "say hello", "dance"),
    )

    def __init__(self, seed):
        self.game = Terra(generate(seed, (6, 6), seats_for([None, "hunter", "random"])), seed)

    def result(self):
        """Without what came after release 1.0.0, whose results the recorded games pin."""
        report, said = self.game.report(), []
        for message in report["messages"]:
            if not (message["kind"] == "found" and said[-1]["kind"] == "dropped"):
                said.append(message)
        return {key: value for key, value in report.items() if key != "dragon"} | {"messages": said}

    @staticmethod
    def screen():
        return LocalGame(Terra(generate(1, players=1, bears=0)))

    @staticmethod
    def keys_for(move):
        return [*"pass", "enter"]

    @staticmethod
    def moves_in(state):
        return Terra.from_state(state).round - 1


class WildsGame(TerraGame):
    def __init__(self, seed):
        seats = seats_for([None, "hunter", "random"])
        self.game = Terra(generate(seed, (6, 6), seats, rules="wilds"), seed)

    @staticmethod
    def screen():
        return LocalGame(Terra(generate(1, players=1, bears=0, rules="wilds")))

    def result(self):
        return self.game.report()


class WarbandGame(Player):
    """Against the rival that does not search."""

    COMMANDS = (
        *("buy 1", "buy 2", "buy 3 9 1", "buy 4 9 1", "buy 5 1 2", "pick 1", "pick 2", "freeze 5"),
        *("move 9 1 7 1", "merge 10 1 9 1", "sell 7 1", "reroll", "fight", "fight", "dance"),
    )

    def __init__(self, seed):
        self.game = Warband(WARBAND, seed, {"rival": "random"})

    @staticmethod
    def screen():
        return SoloPage(Warband(WARBAND, 1, {"rival": "random"}))

    @staticmethod
    def keys_for(move):
        return ["F"]

    @staticmethod
    def moves_in(state):
        return len(state["commands"])


class DescentGame(Player):
    COMMANDS = (*WAYS * 2, "explore", "explore", "wait", "bash up", "pick 1", "dance")

    def __init__(self, seed):
        self.game = Descent(DESCENT, seed)

    @staticmethod
    def screen():
        return DescentFightPage(Descent(DESCENT, 1))

    @staticmethod
    def keys_for(move):
        return ["space"]

    @staticmethod
    def moves_in(state):
        return len(Descent.from_state(state).recording.commands)


GAMES = {"battle": BattleGame, "dungeon": DungeonGame, "terra": TerraGame}
# These keep the same contract.
MODES = {
    "warband": WarbandGame,
    "dungeon-2023": LaterDungeonGame,
    "wilds": WildsGame,
    "descent": DescentGame,
}
SAVING = GAMES | {name: MODES[name] for name in ("warband", "descent", "wilds")}  # on screen
