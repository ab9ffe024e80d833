"""Linked missions: results to the next set-up and the score, and which parts are opened. Pure."""
