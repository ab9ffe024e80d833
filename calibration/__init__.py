"""Clicks on a photo of the set-up position, to a saved profile."""
