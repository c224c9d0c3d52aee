"""Computer players. Each is given a seat's view, as a person is."""

from core.warband.rivals.bots import Shopper

__all__ = ["Shopper"]
