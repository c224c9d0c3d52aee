"""Disks that fail."""

import errno
import os
from pathlib import Path


def fill_the_disk(monkeypatch, error=errno.ENOSPC, only=""):
    """Writing to any file, or to those whose path holds `only`, fails."""
    open_file = Path.open

    def refuse(path, mode="r", *arguments, **options):
        if mode[0] != "r" and only in str(path):
            raise OSError(error, os.strerror(error))
        return open_file(path, mode, *arguments, **options)

    monkeypatch.setattr(Path, "open", refuse)
