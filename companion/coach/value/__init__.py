"""What a position is worth: its margin and its win chance."""
