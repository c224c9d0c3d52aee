"""The Descent's screens and words."""
