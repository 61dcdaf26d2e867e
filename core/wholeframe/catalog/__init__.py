"""The SQLite catalog, its migrations and the thumbnail cache."""
