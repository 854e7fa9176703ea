"""The SQLite database and its repositories."""
