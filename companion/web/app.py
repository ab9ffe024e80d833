"""The dashboard's Flask app, and serving it."""

import mimetypes
from collections.abc import Iterator
from contextlib import closing, contextmanager

from flask import Flask

from companion.table.table import Table
from companion.web.access.guard import guard
from companion.web.access.phone import PhoneLink
from companion.web.bodies import MAX_BYTES
from companion.web.campaign.campaigns import campaign_routes
from companion.web.campaign.chapters import chapter_routes
from companion.web.failures import explain_failures
from companion.web.pages import dashboard
from companion.web.play.demo import Sideshow, demo_routes, refuse_changes
from companion.web.play.games import games_routes
from companion.web.play.table import table_routes
from companion.web.review.archive import archive_routes
from companion.web.review.coach import coach_routes
from companion.web.review.corrections import correction_routes
from companion.web.review.films import film_routes
from companion.web.server import running
from companion.web.setup.calibration import calibration_routes
from companion.web.setup.cameras import camera_routes
from companion.web.setup.lights import lights_routes
from companion.web.setup.tiles import tile_routes

THREADS = 32

mimetypes.add_type("text/javascript", ".js")  # the Windows registry often says text/plain


def create_app(
    table: Table, secret: str | None = None, phone: PhoneLink | None = None, demo: bool = False
) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    guard(app, secret)
    explain_failures(app)
    if demo:
        refuse_changes(app)
    app.register_blueprint(table_routes(table, demo))
    app.register_blueprint(games_routes(table.games))
    app.register_blueprint(camera_routes(table, phone or PhoneLink(table)))
    for routes in (
        calibration_routes,
        lights_routes,
        coach_routes,
        correction_routes,
        film_routes,
        campaign_routes,
        chapter_routes,
        tile_routes,
        archive_routes,
    ):
        app.register_blueprint(routes(table))

    app.add_url_rule("/", view_func=dashboard)
    return app


@contextmanager
def serving(
    table: Table, port: int, secret: str | None = None, demo: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Serves on loopback or, given a secret, everywhere. Yields the port and the phone's links."""
    address = ("0.0.0.0" if secret else "127.0.0.1", port)
    sideshow = Sideshow(lambda shown: create_app(shown, secret, demo=True))
    with closing(PhoneLink(table)) as phone:
        app = create_app(table, secret, phone, demo)
        app.register_blueprint(demo_routes(sideshow))
        with running(app, address, THREADS) as port, closing(sideshow):
            try:
                yield port, phone.links()
            finally:
                table.owner.stop.set()  # ends the open streams
