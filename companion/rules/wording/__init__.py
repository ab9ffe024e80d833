"""Moves and pieces in a player's words."""
