"""Waivers of the standard rules."""
