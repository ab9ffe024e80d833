"""Finding the board in a photo, with no clicks."""
