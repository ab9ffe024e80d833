"""Routes for campaigns."""
