"""Packs as a player meets them: checked against every game, and switched on from the menu."""
