"""Routes for playing a game."""
