"""`triptych battle matrix`."""

from argparse import Namespace
from typing import Any

from core.battle.lab.bouts import Score
from core.battle.lab.matrix import TABLES, Matrix
from core.errors import BadInput, unknown
from tui.battle.lab.wording import TABLE_NAMES, cell, scored
from tui.battle.wording import letters
from tui.cli.lab import units_of
from tui.cli.lab.running import carry_out, rounded, warn_of_missing_costs
from tui.cli.options import open_screen, print_csv, print_json, seed_of


def matrix(options: Namespace) -> int:
    units = units_of(options)
    for name in options.watch or ():
        if name not in units.placeable:
            raise BadInput(f"--watch: {unknown('unit', name, units.placeable)}")
    if options.watch and len(set(options.watch)) < 2:
        raise BadInput("--watch: name two different units")
    warn_of_missing_costs(units)
    lab = Matrix(units, seed_of(options), options.runs)
    if options.watch:
        bout = lab.typical_bout(lab.matchup(options.table, *options.watch))

        from tui.battle.lab.experiment import fight_page

        return open_screen(options, lambda: fight_page(bout))
    carry_out(lab, options)
    if options.json:
        print_json(_json(lab))
    elif options.csv:
        _print_csv(lab)
    else:
        _print_heat_map(lab)
    return 0


def _scores(lab: Matrix) -> dict[str, dict[str, dict[str, Score]]]:
    names = lab.units.placeable
    return {
        table: {a: {b: s for b in names if (s := lab.score(table, a, b))} for a in names}
        for table in TABLES
    }


def _mixed(lab: Matrix, unit: str) -> dict[str, Any]:
    score = lab.worth(unit)
    return {
        "cost": lab.units.by_id[unit].price,
        "battles": score.battles,
        "share": round(score.share, 4) if score.battles else None,
        "interval": rounded(score.interval) if score.battles else None,
    }


def _json(lab: Matrix) -> dict[str, Any]:
    shares, draws = {}, {}
    for table, rows in _scores(lab).items():
        shares[table] = {a: {b: round(s.share, 4) for b, s in r.items()} for a, r in rows.items()}
        draws[table] = {
            a: {b: round(s.draws / s.battles, 4) for b, s in r.items()} for a, r in rows.items()
        }
    mixed = {name: _mixed(lab, name) for name in lab.units.placeable}
    return {"seed": lab.seed, "runs": lab.runs, **shares, "draws": draws, "mixed": mixed}


def _print_csv(lab: Matrix) -> None:
    cells: list[list[object]] = [
        [table, unit, rival, round(score.share, 4), score.battles, score.draws]
        for table, rows in _scores(lab).items()
        for unit, row in rows.items()
        for rival, score in row.items()
    ]
    for name in lab.units.placeable:
        score = lab.worth(name)
        cells.append(["mixed", name, "", _mixed(lab, name)["share"], score.battles, score.draws])
    print_csv(["table", "unit", "rival", "share", "battles", "draws"], cells)


def _print_heat_map(lab: Matrix) -> None:
    from rich.console import Console
    from rich.text import Text

    console = Console(soft_wrap=True)
    units = [lab.units.by_id[name] for name in lab.units.placeable]
    for table in TABLES:
        print(f"How often the row beats the column, {TABLE_NAMES[table]} (%, {lab.runs} runs)")
        print(" " * 19 + "".join(f"{letters(unit):>3} " for unit in units).rstrip())
        for unit in units:
            row = Text(f"{letters(unit)} {unit.name[:16]:<16}")
            for rival in units:
                score = lab.score(table, unit.id, rival.id)
                won = score.share if score else 0.5
                heat = "" if 0.4 <= won <= 0.6 else "green" if won > 0.5 else "red"
                row.append(cell(score).replace("·", "."), heat)
            row.rstrip()
            console.print(row)
        print()
    print("A lone = means mostly draws; after a number, a quarter or more. A draw counts half.\n")
    print("Wins of mixed armies that have more of the unit than their enemy")
    for unit in units:
        score = lab.worth(unit.id)
        wins = scored(score) if score.battles else "never bought"
        print(f"{letters(unit)} {unit.name[:16]:<16}{unit.price:>4} gold  {wins}")
