"""Routes for the player's own tiles."""

from flask import Blueprint

from companion.table.table import Table


def tile_routes(table: Table) -> Blueprint:
    return Blueprint("tiles", __name__, url_prefix="/api")
