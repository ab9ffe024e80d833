"""The coach's words: what a plan does, and how it differs from another."""
