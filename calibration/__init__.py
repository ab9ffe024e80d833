"""A photo of the set-up position, with or without clicks, to a saved profile."""
