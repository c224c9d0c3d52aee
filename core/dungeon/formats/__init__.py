"""Maps and saves, read and written."""
