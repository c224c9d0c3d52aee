"""TerraIncognita's nouns: the labyrinth, commands and messages."""
