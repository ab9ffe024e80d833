"""Routes for games that have been played."""
