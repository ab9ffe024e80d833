"""Reading the decoder out: what goes into the log, and what is said to the player."""
