"""What a player can work out from the messages."""
