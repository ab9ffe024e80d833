"""What the camera has seen of each site, whichever hypothesis is right."""
