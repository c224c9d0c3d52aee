"""Starting a Python process that inherits nothing of the host's memory or environment."""

import os
import sys


def python(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-X", "utf8", "-m", module


def clean_environment() -> dict[str, str]:
    return {"LANG": "C.UTF-8", "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
