"""A file for each city, with both its sides."""
