"""A camera referee for the board game Under Falling Skies."""
