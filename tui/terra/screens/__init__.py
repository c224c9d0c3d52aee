"""TerraIncognita's screens."""
