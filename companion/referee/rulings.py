"""What is out of place on a table that is being laid out."""

from companion.referee.setting_up import misplaced

__all__ = ["misplaced"]
