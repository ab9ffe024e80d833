"""Every failure, as the API's error object."""

from flask import Flask, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.library.games import Conflict
from companion.lights.ports import LinkError
from companion.rules import Illegal, RecordError
from companion.store.backup import BadBackup
from companion.store.errors import NoSuchGame, StoreError
from companion.web.play.views import Json
from vision.errors import VisionError

FAILURES = {
    NoSuchGame: (404, "not-found"),
    Conflict: (409, "conflict"),
    LinkError: (409, "lights"),
    VisionError: (422, "camera"),
    BadBackup: (400, "unreadable"),
    StoreError: (503, "store"),
}


def _failure(status: int, rule: str, message: str) -> tuple[Json, int]:
    return RecordError(rule, message).to_json(), status


def explain_failures(app: Flask) -> None:
    @app.errorhandler(RecordError)
    def refused(error: RecordError) -> tuple[Json, int]:
        return error.to_json(), 422 if isinstance(error, Illegal) else 400

    @app.errorhandler(RequestEntityTooLarge)
    def too_large(_: Exception) -> tuple[Json, int]:
        limit = request.max_content_length
        return _failure(413, "unreadable", f"This request may hold at most {limit:,} bytes.")

    @app.errorhandler(HTTPException)
    def unanswered(error: HTTPException) -> tuple[Json, int]:
        rule = error.name.lower().replace(" ", "-")
        return _failure(error.code or 500, rule, str(error.description))

    for kind, (status, rule) in FAILURES.items():
        app.register_error_handler(kind, lambda error, s=status, r=rule: _failure(s, r, str(error)))
