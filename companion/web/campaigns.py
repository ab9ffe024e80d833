"""Routes for campaigns."""

from flask import Blueprint

from companion.table.table import Table


def campaign_routes(table: Table) -> Blueprint:
    return Blueprint("campaigns", __name__, url_prefix="/api")
