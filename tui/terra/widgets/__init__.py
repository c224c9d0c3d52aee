"""The parts of TerraIncognita's screens."""
