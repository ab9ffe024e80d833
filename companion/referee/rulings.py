"""What is out of place on a table that is being laid out."""

from companion.referee.referee import misplaced

__all__ = ["misplaced"]
