"""The dashboard's Flask app, and serving it."""

import mimetypes
from collections.abc import Iterator
from contextlib import closing, contextmanager

from flask import Flask

from companion.table.table import Table
from companion.web.access.guard import guard_dashboard
from companion.web.access.phone import PhoneLink
from companion.web.access.screens import Screens
from companion.web.bodies import MAX_BYTES
from companion.web.campaign.campaigns import campaign_routes
from companion.web.campaign.chapters import chapter_routes
from companion.web.failures import explain_failures
from companion.web.pages import dashboard
from companion.web.play.demo import DemoHost, demo_routes, refuse_changes, replay_routes
from companion.web.play.games import games_routes
from companion.web.play.table import table_routes
from companion.web.review.archive import archive_routes
from companion.web.review.coach import coach_routes
from companion.web.review.corrections import correction_routes
from companion.web.review.films import film_routes
from companion.web.review.player_record import record_routes
from companion.web.server import EVERYWHERE, LOOPBACK, running
from companion.web.setup.calibration import calibration_routes
from companion.web.setup.cameras import camera_routes
from companion.web.setup.lights import lights_routes
from companion.web.setup.screens import screen_routes
from companion.web.setup.tiles import tile_routes
from companion.web.sharing.overlay import Overlay, overlay_routes
from companion.web.sharing.replays import replay_video_routes
from companion.web.sharing.reports import report_routes

THREADS = 32

mimetypes.add_type("text/javascript", ".js")  # the Windows registry often says text/plain


def create_app(
    table: Table, screens: Screens | None = None, phone: PhoneLink | None = None, demo: bool = False
) -> Flask:
    screens = screens or Screens(table.games.store)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    guard_dashboard(app, screens)
    explain_failures(app)
    if demo:
        refuse_changes(app)
        app.register_blueprint(replay_routes(table))
    else:
        app.register_blueprint(screen_routes(screens))
    app.register_blueprint(table_routes(table, demo))
    app.register_blueprint(games_routes(table.games))
    app.register_blueprint(camera_routes(table, phone or PhoneLink(table)))
    app.register_blueprint(replay_video_routes())
    for routes in (
        calibration_routes,
        lights_routes,
        coach_routes,
        record_routes,
        correction_routes,
        film_routes,
        campaign_routes,
        chapter_routes,
        tile_routes,
        archive_routes,
        report_routes,
    ):
        app.register_blueprint(routes(table))

    app.add_url_rule("/", view_func=dashboard)
    return app


@contextmanager
def serving(
    table: Table, port: int, screens: Screens | None = None, demo: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Serves the dashboard while the block runs. Yields its port and the phone camera's links."""
    screens = screens or Screens(table.games.store)
    address = (EVERYWHERE if screens.lan else LOOPBACK, port)
    demo_host = DemoHost(lambda shown: create_app(shown, screens, demo=True))
    with closing(PhoneLink(table)) as phone, closing(Overlay(table.games)) as overlay:
        app = create_app(table, screens, phone, demo)
        if not demo:
            overlay.resume()
            app.register_blueprint(overlay_routes(overlay))
        app.register_blueprint(demo_routes(demo_host))
        with running(app, address, THREADS) as port, screens.serving(app), closing(demo_host):
            try:
                yield port, phone.links()
            finally:
                table.queue.stop.set()  # This ends the open event streams.
