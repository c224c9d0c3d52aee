"""Who may know of whom."""

import ast
import re
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
GAMES = ("battle", "warband", "dungeon", "descent", "terra")
FAMILIES = ({"battle", "warband"}, {"dungeon", "descent"}, {"terra"})


@cache
def imports_and_calls(path):
    nodes = ast.walk(ast.parse(path.read_text("utf-8")))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom | ast.Call)]


def called(node):
    if isinstance(node, ast.Attribute):
        return f"{called(node.value)}.{node.attr}"
    return getattr(node, "id", "?")


def offences(folder, forbidden, pattern="**/*.py"):
    files = list((ROOT / folder).glob(pattern))
    assert files
    found = []
    for path in files:
        for node in imports_and_calls(path):
            names = []
            if isinstance(node, ast.Import):
                names = [alias.name for alias in node.names]
            elif isinstance(node, ast.ImportFrom):
                names = [f"{node.module}.{alias.name}" for alias in node.names]
            elif isinstance(node, ast.Call):
                names = [called(node.func) + "()"]
            found += [f"{path.name}: {name}" for name in names if re.match(forbidden, name)]
    return found


def test_core_knows_no_screen_reads_no_clock_and_prints_nothing():
    forbidden = r"(textual|rich|tui|time|random)(\.|$)|print\(|datetime\.(now|today)\("
    assert offences("core", forbidden) == []


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("layer", ["core", "tui"])
def test_no_game_imports_another(layer, game):
    """Warband is built on Battle, and the Descent on the Dungeon, whose menus lead to them."""
    family = next(family for family in FAMILIES if game in family)
    is_the_base = layer == "core" and game in ("battle", "dungeon")
    others = "|".join(set(GAMES) - ({game} if is_the_base else family))
    assert offences(f"{layer}/{game}", rf"(core|tui)\.({others})\b") == []


def test_what_the_games_share_imports_no_game():
    games = rf"(core|tui)\.({'|'.join(GAMES)})\b"
    shared = ("core", "core/play", "core/store", "tui")
    assert [each for folder in shared for each in offences(folder, games, "*.py")] == []


@pytest.mark.parametrize("layer", ["core", "tui"])
def test_no_text_is_run_as_code(layer):
    assert offences(layer, r"(eval|exec|compile|__import__)\(\)$|pickle") == []


def modules():
    paths = [path for layer in ("core", "tui") for path in (ROOT / layer).rglob("*.py")]
    parts = (path.relative_to(ROOT).with_suffix("").parts for path in paths)
    return dict(zip((".".join(p).removesuffix(".__init__") for p in parts), paths, strict=True))


def run_time_imports(node):
    """Those inside functions too, but not those under TYPE_CHECKING."""
    if isinstance(node, ast.Import | ast.ImportFrom):
        yield node
    elif not (isinstance(node, ast.If) and called(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            if not isinstance(child, ast.expr):
                yield from run_time_imports(child)


@cache
def import_graph():
    known, graph = modules(), {}
    for module, path in known.items():
        graph[module] = set()
        for node in run_time_imports(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                assert not node.level, f"{module} has a relative import"
                wholes = (f"{node.module}.{alias.name}" for alias in node.names)
                graph[module] |= {name if name in known else node.module for name in wholes}
            else:
                graph[module] |= {alias.name for alias in node.names}
    return graph


def test_no_module_imports_itself_by_way_of_others():
    assert "core.errors" in import_graph()["core.store.files"]
    TopologicalSorter(import_graph()).prepare()  # Its CycleError names the circle.


def test_battles_folders_form_no_circle():
    graph = defaultdict(set)
    for module, imported in import_graph().items():
        folder, *others = (".".join(name.split(".")[:3]) for name in (module, *imported))
        if folder.startswith("core.battle."):
            graph[folder] |= set(others) - {folder}
    assert "core.battle.model" in graph["core.battle.engine"]
    TopologicalSorter(graph).prepare()


def test_the_kit_knows_no_screen():
    assert (
        offences("tui/kit", r"tui\.(app|screens|cli|host|battle|warband|dungeon|descent|terra)\b")
        == []
    )


def test_a_folder_has_14_files_at_most():
    paths = [path for layer in ("core", "tui", "tests") for path in (ROOT / layer).rglob("*.py")]
    sizes = Counter(str(path.parent.relative_to(ROOT)) for path in paths)
    assert {folder: size for folder, size in sizes.items() if size > 14} == {}


def imported_by(script):
    report = "import sys; print(*sys.modules, file=sys.stderr)"
    command = [sys.executable, "-c", f"{script}\n{report}"]
    return subprocess.run(command, input="", text=True, capture_output=True).stderr.split()


def test_commands_without_a_screen_never_import_textual():
    commands = [
        "battle run skirmish --events",
        "battle odds skirmish --runs 1",
        "battle counter duel --strength easy",
        "battle matrix --runs 1 --jobs 1 --units tests/samples/units-plain.json",
        "battle diff data/units.json data/units.json",
        "dungeon run data/levels/01-first-steps.json",
        "dungeon check data/levels/01-first-steps.json",
        "dungeon solve data/levels/01-first-steps.json",
        "dungeon generate",
        "terra run",
        "terra match --bots random,explorer --games 1",
    ]
    modules = imported_by(
        f"from tui.cli import main\nassert not any(main(line.split()) for line in {commands})"
    )
    assert "core.terra.referee.game" in modules
    assert "textual" not in modules


def test_the_menu_waits_for_no_game():
    modules = imported_by(
        "import tui.cli, tui.launch, tui.screens.menu; tui.cli.main(['--version'])"
    )
    assert "textual" in modules
    assert not {"pydantic", "asyncssh", *(f"core.{game}" for game in GAMES)} & set(modules)


def test_a_generated_labyrinth_is_played_without_pydantic():
    modules = imported_by("from tui.cli import main\nmain(['terra', 'run'])")
    assert "core.terra.referee.game" in modules
    assert "pydantic" not in modules
