"""Choosing a JSON file on this machine. Guests of a host never get here."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from core.errors import BadInput, Refused
from core.files import cause
from core.text import plain
from tui.kit.dialogs import Prompt
from tui.kit.page import ListPage
from tui.kit.rows import Row
from tui.kit.view import View


def pick_file(view: View, title: str, then: Callable[[Path], object]) -> None:
    if not view.session.may_use_files:
        raise Refused("Guests cannot open files on this host.")
    view.app.push_screen(FilePicker(title, then))


class FilePicker(ListPage):
    ABOUT = "Walk through folders and choose a .json file, or type its path."

    def __init__(self, title: str, then: Callable[[Path], object]) -> None:
        super().__init__()
        self._title, self._then = title, then
        self._rows: list[Row] = []
        self._enter(Path.cwd())

    def heading(self) -> str:
        return self._title

    def status(self) -> str:
        return plain(self._folder.name or str(self._folder))

    def rows(self) -> Sequence[Row]:
        return self._rows

    def _enter(self, folder: Path) -> None:
        try:
            paths = sorted(
                (not path.is_dir(), path.name.lower(), path)
                for path in folder.iterdir()
                if not path.name.startswith(".")
            )
        except OSError as error:
            raise BadInput(f"{folder}: {cause(error)}") from None
        self._folder = folder
        self._rows = [
            Row("Type a path…", self._ask),
            Row("../", partial(self._take, folder.parent)),
            *(
                Row(plain(path.name) + ("" if is_file else "/"), partial(self._take, path))
                for is_file, name, path in paths
                if not is_file or name.endswith(".json")
            ),
        ]
        self.list.index = 0

    def _ask(self) -> None:
        self.app.push_screen(
            Prompt("Path", lambda text: self._take(typed_path(text, self._folder)))
        )

    def _take(self, path: Path) -> None:
        if path.is_dir():
            self._enter(path.resolve())
            return
        self.close()
        if isinstance(beneath := self.app.screen, View):
            with beneath.acting():
                self._then(path)


def typed_path(text: str, folder: Path = Path()) -> Path:
    """The path that a player typed, seen from `folder`."""
    try:
        return folder / Path(text).expanduser()
    except RuntimeError:  # ~nobody
        return folder / text
