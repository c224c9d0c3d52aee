"""The rules of the three games, and what they share. Nothing here draws or reads a clock."""
