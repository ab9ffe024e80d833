"""The one pipeline from frames to a game's log, for cameras, films and the simulated table."""
