"""Routes for reviewing and exporting games."""

from flask import Blueprint, Response

from companion.events import Game
from companion.library.importing.exports import export_json
from companion.store import films
from companion.table.table import Table
from companion.web.bodies import attachment
from companion.web.play.games import GAME
from companion.web.play.views import Json
from companion.web.review.bg_stats import bg_stats_link
from companion.web.review.coach_views import analysis_json
from companion.web.review.exports import moves_csv, review_page
from companion.web.review.reviews import full_review
from companion.web.review.storage import storage_routes


def archive_routes(table: Table) -> Blueprint:
    routes = Blueprint("archive", __name__, url_prefix="/api")
    games, store = table.games, table.games.store

    def review_of(game_id: int, game: Game) -> Json:
        label, started = store.label(game_id), store.started(game_id)
        film = films.film_of(store, game_id)
        return full_review(game, store.photographed(game_id)) | {
            "name": label.name,
            "notes": label.notes,
            "started": started,
            "day": label.day,
            "film": film
            and {"name": film.name, "there": film.there, "copy": films.is_our_copy(store, film)},
            "bg_stats": bg_stats_link(store, game_id, game),
        }

    @routes.get(f"/games{GAME}/review")
    def review(game_id: int) -> Json:
        return review_of(game_id, games.get(game_id))

    @routes.get(f"/games{GAME}/export.<any(json, csv, html):kind>")
    def export(game_id: int, kind: str) -> Response:
        game = games.get(game_id)
        if kind == "csv":
            text = moves_csv(game, store.label(game_id).name)
        elif kind == "html":
            kept = {n: store.photo(game_id, n) for n in set(store.photographed(game_id).values())}
            photos = {n: jpeg for n, jpeg in kept.items() if jpeg}
            analysis = table.analyst.wait_for(game)
            drawn = analysis and analysis_json(game, analysis)
            text = review_page(review_of(game_id, game), photos, drawn)
        else:
            text = export_json(store, game_id, game, review_of(game_id, game))
        mimetype = "application/json" if kind == "json" else f"text/{kind}"
        return attachment(text, mimetype, f"game-{game_id}.{kind}")

    routes.register_blueprint(storage_routes(table))
    return routes
