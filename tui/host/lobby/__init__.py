"""What the host keeps about its guests and their tables."""
