"""Games, their logs and photos, in SQLite."""
