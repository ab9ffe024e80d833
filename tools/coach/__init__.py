"""Training the coach's network by self-play. See docs/coach.md."""
