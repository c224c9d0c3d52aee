"""What the host says to guests and to its operator, and what they may ask."""
