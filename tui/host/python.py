"""Starting a Python process that inherits nothing of the host's memory or environment."""

import asyncio
import os
import sys
from contextlib import suppress

# Without these, a Python that is installed in an unusual place cannot start. TZ is for the chat.
_NEEDED = ("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "TZ")


def python(module: str) -> tuple[str, ...]:
    return sys.executable, "-P", "-X", "utf8", "-m", module


def clean_environment() -> dict[str, str]:
    needed = {name: os.environ[name] for name in _NEEDED if name in os.environ}
    path = os.pathsep.join(map(os.path.abspath, sys.path))
    return needed | {"LANG": "C.UTF-8", "PYTHONPATH": path}


async def output_of(module: str, given: str) -> bytes:
    """Run a module on some input. If it fails: ChildProcessError, whose `errno` is its status."""
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(
        *python(module), stdin=pipe, stdout=pipe, env=clean_environment(), start_new_session=True
    )
    try:
        output, _ = await process.communicate(given.encode())
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.wait()
    if status := process.returncode:
        raise ChildProcessError(status, f"{module} ended with status {status}")
    return output
