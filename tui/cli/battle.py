"""`triptych battle`: playing, running and drafting. The lab's commands are in `lab/`."""

import json
import sys
from argparse import Namespace
from pathlib import Path

from core.errors import BadInput
from core.text import counted, plain
from tui.cli import lab, warband
from tui.cli.options import blamed_on, open_screen, print_json, seed_of
from tui.cli.parser import Parser

UNSEEN_RUNS = 200  # for the win rate of a counter


def add_commands(commands: Parser) -> None:
    battle = commands.group("battle", "A lane auto-battler, and its balance lab")

    warband.add_commands(battle)

    parser = battle.command("play", play, "--seed --units --pack")
    parser.add_argument("scenario", nargs="?", metavar="SCENARIO", help="a file or a built-in name")
    parser.switch("--start", "begin the fight at once")

    parser = battle.command("run", run, "--seed --units --pack --json")
    parser.add_argument("scenarios", nargs="+", metavar="SCENARIO")
    parser.number("--until", 0, 10**12, "stop after it", word="TICK")
    parser.switch("--events", "list all that happens")

    parser = battle.command("counter", counter, "--seed --units --pack --json")
    parser.add_argument("scenario", metavar="SCENARIO")
    parser.number("--budget", 0, 10**9, "default: the player's cost", word="GOLD")
    parser.add_argument("--strength", choices=("easy", "normal", "hard"), default="hard")

    lab.add_commands(battle)

    parser = battle.command("export", export, "--pack")
    parser.add_argument("file", nargs="?", type=Path, default=Path("units.json"), metavar="FILE")


def play(options: Namespace) -> int:
    """Open the battle screen."""
    from core.battle import load_scenario
    from core.battle.model.catalogue import UnitFiles

    files = UnitFiles(options.units, options.packs)
    units, scenario = files.load(), None
    if options.scenario:
        scenario = load_scenario(options.scenario, units, ready=options.start)
    elif options.start:
        raise BadInput("--start needs a scenario, such as 'skirmish'")

    from tui.battle.screens.sandbox import SandboxPage

    return open_screen(
        options, lambda: SandboxPage(units, scenario, options.seed, files, options.start)
    )


def run(options: Namespace) -> None:
    """Fight scenarios without a screen."""
    from core.battle import Battle, load_scenario
    from tui.battle.wording import told, verdict

    units = lab.units_of(options)
    scenarios = [load_scenario(path, units) for path in options.scenarios]
    seed = seed_of(options)
    for path, scenario in zip(options.scenarios, scenarios, strict=True):
        with blamed_on(path):
            battle = Battle(scenario, units, seed, record=options.events)
            outcome = battle.run(options.until)
        result = battle.to_json()
        if options.json:
            events = {"events": [e.to_json() for e in battle.events]} if options.events else {}
            print_json({**result, "seed": seed, **events})
            continue
        for event in battle.events:
            print(f"{event.tick:>7} {told(event, units)}")
        ending = outcome and verdict(outcome, battle.tick, len(result["units"]))
        print(f"{plain(path)}: {ending or f'No winner yet after tick {battle.tick}.'}")
        for unit in sorted(battle.field.standing(), key=lambda unit: unit.tile):
            name, (col, row) = units.by_id[unit.kind.id].name, unit.at
            place = f"column {col:>2}, row {row}"
            print(f"  {unit.army.side:<9}{name:<18}{place}  {unit.hp}/{unit.max_hp} HP")


def counter(options: Namespace) -> None:
    """Draft an opponent army against a scenario's player."""
    from core.battle import load_scenario
    from core.battle.analysis import opponent
    from core.battle.analysis.odds import sample
    from core.battle.model.board import Side
    from core.chance import branch
    from tui.battle.wording import share
    from tui.cli.lab.running import warn_of_missing_costs

    units = lab.units_of(options)
    scenario = load_scenario(options.scenario, units, ready=False)
    warn_of_missing_costs(units)
    seed = seed_of(options)
    with blamed_on(options.scenario):
        drafted = opponent.counter(scenario, units, seed, options.budget, options.strength)
        runs = opponent.scaled(UNSEEN_RUNS, len(drafted.player) + len(drafted.opponent))
        results = sample(drafted, units, [branch(seed, "unseen", n) for n in range(runs)])
    wins, runs = results["opponent"], results.total()
    if options.json:
        print_json(drafted.to_json() | {"win_rate": round(wins / runs, 4)})
        return
    print(f"The opponent's army, for {drafted.cost(Side.OPPONENT, units)} gold:")
    for placed in drafted.opponent:
        print(f"  {units.by_id[placed.unit].name:<18}column {placed.col}, row {placed.row}")
    print(f"It wins {share(wins, runs)} of {counted(runs, 'battle')} that the search did not see.")


def export(options: Namespace) -> None:
    """Copy the units file, and the schemas of units and scenarios, for editing."""
    from core.battle.model.catalogue import UNITS_FILE, load_units
    from core.battle.model.schemas import scenario_schema, units_schema
    from core.store.files import cause, write_file

    file: Path = options.file
    text = UNITS_FILE.read_text(encoding="utf-8")
    if options.packs:
        units = load_units(packs=options.packs).to_json()["units"]
        text = json.dumps(
            {"$schema": "units.schema.json", "units": units}, indent=2, ensure_ascii=False
        )
    try:
        write_file(file, text, replace=False)
        for name, schema in ("units", units_schema()), ("scenario", scenario_schema()):
            path, text = file.with_name(f"{name}.schema.json"), json.dumps(schema, indent=2) + "\n"
            try:
                write_file(path, text, replace=False)
            except FileExistsError:
                print(f"{plain(str(path))} is there already, and was left alone.", file=sys.stderr)
    except OSError as error:
        raise BadInput(f"{file}: {cause(error)}") from None
    print(f"Edit it, and try it with: triptych battle play --units {plain(str(file))}")
