"""A copy of the state folder that a host can start from."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from core.errors import BadInput
from core.store.disk import sync_now
from core.store.files import cause
from tui.host.protocol.orders import SOCKET
from tui.host.records.database import DATABASE, check_whole

_LEFT_OUT = SOCKET, "lock", f"{DATABASE}*", ".*.tmp"
_TRIES = 5


def back_up(state: Path, target: Path) -> None:
    """The copy gets its name only once it is whole, and only its owner can read it."""
    target = target.resolve()
    if not (state / DATABASE).is_file():
        raise BadInput(f"{state}: no host has used this state folder")
    if target.is_relative_to(state.resolve()):
        raise BadInput(f"{target}: a backup cannot be inside the state folder")
    if target.exists() and any(target.iterdir()):
        raise BadInput(f"{target}: not empty; a backup replaces nothing")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
            (draft := Path(scratch) / "state").mkdir()
            # The records come first: a duel that ends meanwhile is then rated at the next start.
            _copy_records(state / DATABASE, draft / DATABASE)
            _copy_files(state, draft)
            draft.chmod(0o700)
            for path in *draft.rglob("*"), draft:
                sync_now(path)
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"no backup in {target}: {error.filename}: {cause(error)}") from None
    except sqlite3.Error as error:
        raise BadInput(f"no backup in {target}: {state / DATABASE}: {error}") from None
    sync_now(target.parent)


def _copy_records(source: Path, target: Path) -> None:
    target.touch(mode=0o600)
    with closing(sqlite3.connect(source)) as records, closing(sqlite3.connect(target)) as copy:
        records.backup(copy)
        check_whole(copy)


def _copy_files(source: Path, target: Path) -> None:
    """A folder is read again if a file left it meanwhile, since it may have been renamed."""
    for tries_left in reversed(range(_TRIES)):
        paths = [path for path in source.iterdir() if not any(map(path.match, _LEFT_OUT))]
        try:
            for path in paths:
                if path.is_dir():
                    (target / path.name).mkdir(exist_ok=True)
                    _copy_files(path, target / path.name)
                else:
                    shutil.copy2(path, target)
            return
        except FileNotFoundError:
            if not tries_left:
                raise
