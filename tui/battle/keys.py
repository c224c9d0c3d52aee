"""Battle's own keys."""

from textual.keys import _character_to_key

from tui.kit.keys import Key

MOVE = Key("battle.move", "m", "Pick a unit up, or put it down")
CLEAR = Key("battle.clear", "c", "Clear the board")
VERSUS = Key("battle.versus", "v", "Let the computer draft the opponent")
NEW_SEED = Key("battle.seed", "n", "Set the seed")
TICK_BACK = Key("battle.tick_back", "comma", "One tick back")
TICK_ON = Key("battle.tick_on", "full_stop", "One tick on")
NEXT_EVENT = Key("battle.event", "e", "To the next event")
GO_TO = Key("battle.go_to", "g", "Go to a tick")
FINISH = Key("battle.finish", "f", "Skip to the end")
REPORT = Key("battle.report", "i", "The report")
UNITS = [
    Key(f"battle.unit{number}", _character_to_key(sign), f"Unit {number} of the bar")
    for number, sign in enumerate("1234567890!@#$%", 1)
]

KEYS = [
    MOVE,
    CLEAR,
    VERSUS,
    NEW_SEED,
    TICK_BACK,
    TICK_ON,
    NEXT_EVENT,
    GO_TO,
    FINISH,
    REPORT,
    *UNITS,
]
