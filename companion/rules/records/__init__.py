"""Reading and writing a game as text."""
