"""Computer players. Each is given a seat's view and its commands, as a person is."""

from core.warband.rivals.bots import plan

__all__ = ["plan"]
