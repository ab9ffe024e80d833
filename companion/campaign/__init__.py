"""Linked missions: results to the next set-up and the score. Pure."""
