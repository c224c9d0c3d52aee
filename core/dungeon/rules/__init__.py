"""What happens in a tick. `turn` gives the order."""
