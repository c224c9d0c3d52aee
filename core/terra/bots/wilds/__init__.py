"""The bots for labyrinths with pits, a river or a dragon, where the map comes in fragments."""
