"""A running battle, and the phases of its tick."""
