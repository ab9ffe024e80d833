"""Making the pictures in the manual."""
