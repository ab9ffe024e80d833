"""Routes for the camera, the strip and the player's tiles."""
