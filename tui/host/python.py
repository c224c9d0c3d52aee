"""Starting a Python process that inherits nothing of the host's memory or environment."""

import os
import sys

# Without these, a Python that is installed in an unusual place cannot start.
_NEEDED = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME")


def python(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-X", "utf8", "-m", module


def clean_environment() -> dict[str, str]:
    needed = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return needed | {"LANG": "C.UTF-8", "PYTHONPATH": path}
