"""Backups: making them, knowing what each holds, and bringing their games back."""

from companion.store.errors import BadBackup

__all__ = ["BadBackup"]
