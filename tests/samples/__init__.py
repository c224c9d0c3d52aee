"""Files as released versions stored them. They must open for ever: add to them, never edit them."""

from pathlib import Path

SAMPLES = Path(__file__).parent
