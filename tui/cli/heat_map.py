"""The balance matrix as text, in colour if it goes to a terminal."""

from rich.console import Console
from rich.text import Text

from core.battle.analysis.lab import TABLES, Matrix
from tui.battle.wording import TABLE_NAMES, letters, share


def print_matrix(lab: Matrix) -> None:
    console = Console(soft_wrap=True)
    units = [lab.units.by_id[name] for name in lab.units.placeable]
    for table in TABLES:
        print(f"How often the row beats the column, {TABLE_NAMES[table]} (%, {lab.runs} runs)")
        print(" " * 19 + "".join(f"{letters(unit):>4}" for unit in units))
        for unit in units:
            row = Text(f"{letters(unit)} {unit.name[:16]:<16}")
            for rival in units:
                won = lab.share(table, unit.id, rival.id)
                heat = "" if won is None or 0.4 <= won <= 0.6 else "green" if won > 0.5 else "red"
                row.append("   ." if won is None else f"{100 * won:4.0f}", heat)
            console.print(row)
        print()
    print("Wins of mixed armies that have more of the unit than their enemy")
    for unit in units:
        points, battles = lab.worth(unit.id)
        wins = share(points, battles) if battles else "never bought"
        print(f"{letters(unit)} {unit.name[:16]:<16}{unit.price:>4} gold  {wins}")
