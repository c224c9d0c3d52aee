"""The parts of Battle's screens."""
