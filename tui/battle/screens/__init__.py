"""Battle's screens."""
