"""Observations and the rules, to events. No pixels; time comes with the observations."""
