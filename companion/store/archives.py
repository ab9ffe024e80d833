"""Reading zip files that may be damaged."""

import zipfile
import zlib

# The last two are for a file that is locked, and for garbled names.
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


def checked(file: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """Only two kinds are unpacked a piece at a time, whatever size the file claims."""
    piecemeal = file.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not piecemeal or file.header_offset < 0:
        raise zipfile.BadZipFile
    return file
