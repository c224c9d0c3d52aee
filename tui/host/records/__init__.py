"""What the host keeps on disk: tables in files, and all else in SQLite."""
