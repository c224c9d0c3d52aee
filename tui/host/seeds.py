"""The seeds that a host keeps from its guests."""

import secrets


def secret_seed() -> int:
    """A seed short enough to read out could be found by trying them all against what is seen."""
    return secrets.randbits(59)
