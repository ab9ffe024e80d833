"""A file for each scenario."""
