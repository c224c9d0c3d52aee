"""The main job on edited data: a unit is added to units.json, and another's numbers change."""

import json
import subprocess
from unittest.mock import patch

from tests.terminal import Terminal
from tests.tui.host import hosting
from tests.tui.host.hosting import Host, choose

GOLEM = {
    "id": "golem",
    "name": "Golem",
    "emoji": "🗿",
    "stats": {"health": 30, "speed": 10},
    "attack": {"type": "melee", "frequency_ticks": 900, "damage": 3},
}


def check_edited_data(triptych, units_file, folder):
    def run(*arguments, stdin=""):
        command = [triptych, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, text=True, capture_output=True, cwd=folder)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout.splitlines()[-1])

    def battles():
        run("battle", "odds", "duel", "--runs", 2, "--jobs", 1, "--json")
        return run("battle", "run", "duel", "--seed", 1, "--json")

    yesterday = folder / "yesterday.json"
    ending, duel = play_warband(triptych, 1, "athlete", "--record", yesterday), battles()

    units = json.loads(units_file.read_text(encoding="utf-8"))
    units["units"].append(GOLEM)
    next(unit for unit in units["units"] if unit["id"] == "athlete")["stats"]["health"] *= 9
    units_file.write_text(json.dumps(units), encoding="utf-8")

    assert battles() != duel
    assert run("replay", yesterday, "--json") == ending
    armies = (play_warband(triptych, seed, "golem")["army"] for seed in range(1, 20))
    assert any(each["unit"] == "golem" and each["perks"] for army in armies for each in army)
    with Terminal(triptych, "--glyphs", "safe") as terminal:
        visit_battle(terminal)
    with (
        patch.object(hosting, "TRIPTYCH", triptych),
        Host(folder, "--host", "127.0.0.1", "--open") as host,
        host.connect("ann") as terminal,
    ):
        visit_battle(terminal, ("Sandbox", "Start Battle"))


def visit_battle(terminal, *places):
    terminal.expect("Settings")
    choose(terminal, "Battle")
    usual = ("Sandbox", "Start Battle"), ("Balance lab", "air cost"), ("Warband", "Rivals")
    for row, sign in places or (*usual, ("New campaign", "seed")):
        choose(terminal, row)
        terminal.expect(sign)
        if row == "New campaign":
            terminal.send("\r")
            terminal.expect("Round 1")
        else:
            terminal.send("q")
            terminal.expect("Watch a fight")


def play_warband(triptych, seed, wanted, *options):
    """Buys every such unit that it sees, and merges them. Gives the last state."""
    command = [triptych, "battle", "warband", "run", "--rival", "random", "--json", "--seed", seed]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, [*command, *options])), **pipes) as process:
        while not (state := json.loads(process.stdout.readline()))["over"]:
            offers = enumerate(state["shop"], 1)
            buys = [f"buy {n}" for n, offer in offers if offer and offer["unit"] == wanted]
            merges = [line for line in state["legal"] if line.startswith("merge")]
            wishes = "pick 1", *merges, *buys, "reroll" if state["gold"] > 30 else "", "fight"
            print(next(w for w in wishes if w in state["legal"]), file=process.stdin, flush=True)
    return state
