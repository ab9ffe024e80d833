"""Reports that the referee was wrong: saving what it saw, making the file, and replaying it."""
