class VisionError(Exception):
    """A picture, video, camera or profile that cannot be used. The message is for the player."""
