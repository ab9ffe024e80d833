"""A file for each rule that comes with the campaign's tiles."""
