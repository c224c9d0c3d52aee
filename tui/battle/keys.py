"""Battle's own keys."""

from tui.kit.keys import OPEN, TIP, Key

MOVE = Key("battle.move", "m", "Pick a unit up, or put it down")
CLEAR = Key("battle.clear", "c", "Clear the board")
BROWSE = Key("battle.browse", "b", "List all units; in Warband, the clans")
VERSUS = Key("battle.versus", "v", "Let the computer draft the opponent")
NEW_SEED = Key("battle.seed", "n", "Set the seed")
NEXT_EVENT = Key("battle.event", "e", "To the next event")
GO_TO = Key("battle.go_to", "g", "Go to a tick")
HURRY = Key("battle.hurry", "z", "Fast-forward through lulls, or not")
REPORT = Key("battle.report", "i", "The report")
REPLAY = Key("battle.replay", "p", "Play the last fight back")

FREEZE = Key("battle.freeze", "F", "Freeze an offer for the next round, or thaw it")
REHEARSE = TIP.also("Try your army against the rival's last one")
CLANS = BROWSE.also("The clans and their bonds")
PLAY_ON = OPEN.also("Play on from this round")
RESIGN = Key("battle.resign", "R", "Resign the match")
LEND = Key("club.lend", "L", "Let a bot play for a rival who stays away, unrated")
_SHIFTED = "exclamation_mark", "at", "number_sign", "dollar_sign", "percent_sign"
UNITS = [
    Key(f"battle.unit{number}", name, f"Unit {number} of the bar")
    for number, name in enumerate((*"1234567890", *_SHIFTED), 1)
]

KEYS = [
    MOVE,
    CLEAR,
    BROWSE,
    VERSUS,
    NEW_SEED,
    NEXT_EVENT,
    GO_TO,
    HURRY,
    REPORT,
    REPLAY,
    FREEZE,
    RESIGN,
    LEND,
    *UNITS,
]
