"""A file for each character, with both sides."""
