"""Backups: making them, knowing what each holds, and bringing their games back."""
