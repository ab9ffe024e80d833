"""Hints, win chances and the analysis of games."""
