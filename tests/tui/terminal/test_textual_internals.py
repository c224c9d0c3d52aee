"""The private parts of Textual and Rich that `tui/terminal` relies on.

If one of these fails after an upgrade, read what has become of that part before going on.
"""

import ast
import inspect
import re
from pathlib import Path

import pytest
from textual._xterm_parser import XTermParser
from textual.app import App
from textual.drivers.linux_driver import LinuxDriver
from textual.screen import Screen

import tui

METHODS = {
    App: {
        "_check_bindings": ["key", "priority"],
        "_display": ["screen", "renderable"],
        "_handle_exception": ["error"],
        "_print_error_renderables": [],
    },
    LinuxDriver: {
        "_get_terminal_size": [],
        "_query_in_band_window_resize": [],
        "_request_terminal_sync_mode_support": [],
        "_run_input_thread": [],
        "_sigcont_application": ["_"],
        "_sigtstp_application": ["_"],
    },
    XTermParser: {"feed": ["data"], "tick": []},
}


@pytest.mark.parametrize(
    ("owner", "name"), [(owner, name) for owner in METHODS for name in METHODS[owner]]
)
def test_the_method_is_still_there(owner, name):
    assert list(inspect.signature(getattr(owner, name)).parameters)[1:] == METHODS[owner][name]


@pytest.mark.parametrize("name", ["_batch_count", "_driver", "_exit", "_filters", "_loop"])
def test_the_app_still_has(name):
    assert name in vars(App())


@pytest.mark.parametrize("name", ["_compositor", "_layout_required", "_repaint_required"])
def test_a_screen_still_has(name):
    assert name in vars(Screen())


def test_the_console_still_has_a_colour_system():
    assert "_color_system" in vars(App().console)


@pytest.mark.parametrize("name", ["_app", "_key_thread", "_loop", "exit_event"])
def test_the_driver_still_sets(name):
    source = "".join(map(inspect.getsource, LinuxDriver.__mro__[:2]))
    assert re.search(rf"self\.{name}\b.* = ", source)


def private_names(tree):
    """Those that a module uses, private modules among them, and those that it defines."""
    used = set()
    defined = {"_replace", "_asdict", "_fields", "_make", "_actions"}  # NamedTuple's and argparse's
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(value=ast.Name("os")):
                pass
            case ast.Attribute(attr=name, ctx=ast.Store(), value=ast.Name("self")):
                defined.add(name)
            case ast.Attribute(attr=name):
                used.add(name)
            case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name) | ast.Name(id=name):
                defined.add(name)
            case ast.ImportFrom(module=str(module)) if module.startswith(("textual", "rich")):
                used.update(module.split("."))
    return {name for name in used if re.match("_[a-z]", name)}, defined


def test_no_other_folder_uses_private_parts():
    root = Path(tui.__file__).parent
    paths = [path for path in root.rglob("*.py") if path.parent != root / "terminal"]
    used, defined = zip(*(private_names(ast.parse(p.read_text())) for p in paths), strict=True)
    assert set().union(*used) - set().union(*defined) == set()
