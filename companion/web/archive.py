"""Routes for backing up, restoring and exporting."""

from flask import Blueprint

from companion.table.table import Table


def archive_routes(table: Table) -> Blueprint:
    return Blueprint("archive", __name__, url_prefix="/api")
