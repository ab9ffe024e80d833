"""Making a game of a file: a film, a record, a capture or an export."""
