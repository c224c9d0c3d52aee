"""The parts that every screen is made of. They know no game."""
