"""Files: reading and checking what people write, and keeping what they have played."""
