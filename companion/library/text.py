"""Turning the bytes of a player's file into text."""

from companion.rules import Unreadable


def text_of(data: bytes) -> str:
    """Decodes UTF-8, with or without the byte-order mark that some editors add."""
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Unreadable("That is not UTF-8 text: save it again as UTF-8.") from None
