"""Routes for hints and analysis."""

from flask import Blueprint

from companion.table.table import Table


def coach_routes(table: Table) -> Blueprint:
    return Blueprint("coach", __name__, url_prefix="/api")
