"""Finding the board in a photo, with no clicks. `finder` has the whole fit."""
