"""The screens that only guests see."""
