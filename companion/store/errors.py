"""Why something could not be stored or read. The messages are for the player."""


class StoreError(Exception):
    pass


class NoSuchGame(StoreError):
    pass


class InUse(StoreError):
    """Another copy of the app has the data folder."""


class DiskFull(StoreError):
    pass


class Damaged(StoreError):
    pass


class BadBackup(StoreError):
    """The file that was offered as a backup cannot be restored."""
