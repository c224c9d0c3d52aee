"""The one who sees the labyrinth, and tells the players what happens."""
