"""A file for each house rule."""
