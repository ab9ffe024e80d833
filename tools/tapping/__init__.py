"""Seeded games that are played in a browser, from the screen alone."""
