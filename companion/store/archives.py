"""Reading zip files that may be damaged."""

import zipfile
import zlib

# RuntimeError is raised for a zip with a password, and ValueError for garbled names.
UNREADABLE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, RuntimeError, ValueError)


def checked(file: zipfile.ZipInfo) -> zipfile.ZipInfo:
    """Refuses a member that Python would unpack into memory at once, whatever its stated size."""
    streamed = file.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    if not streamed or file.header_offset < 0:
        raise zipfile.BadZipFile
    return file
