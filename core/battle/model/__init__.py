"""What a battle is made from: unit types, the board and the armies on it."""
