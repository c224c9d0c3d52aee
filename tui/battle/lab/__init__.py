"""The balance lab: its findings in words and bars, and its screens."""
