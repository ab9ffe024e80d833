"""Answering every failure in the player's words: as JSON, or as a page if a link led to it."""

from functools import partial

from flask import Flask, Response, jsonify, request
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from companion.library.games import Conflict
from companion.lights.ports import LinkError
from companion.rules import Illegal, RecordError
from companion.store.errors import BadBackup, NoSuchGame, StoreError
from companion.web.pages import filled
from vision.errors import VisionError

# The status and the rule for each of our errors. Their messages are written for the player.
FAILURES = {
    NoSuchGame: (404, "not-found"),
    Conflict: (409, "conflict"),
    LinkError: (409, "lights"),
    VisionError: (422, "camera"),
    BadBackup: (400, "unreadable"),
    StoreError: (503, "store"),
}
# These take the place of the web framework's own wording.
BY_STATUS = {
    404: "There is nothing at this address.",
    405: "This address cannot be used in that way.",
    500: "The app has failed at that. Your games are kept: try again, or start the app anew.",
}
UNEXPECTED = "The app cannot read what was sent to it. Load the page again."
# The page needs no other file, since a device that has not joined is refused those too.
PAGE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'"


def _answer(status: int, error: RecordError) -> Response:
    if "text/html" in request.accept_mimetypes.values():  # A script asks for "*/*".
        page = filled("failure.html", message=error.message, admitted=status != 403)
        return Response(page, status, {"Content-Security-Policy": PAGE_POLICY})
    response = jsonify(error.to_json())
    response.status_code = status
    return response


def _explain(status: int, rule: str, error: Exception) -> Response:
    return _answer(status, RecordError(rule, str(error)))


def explain_failures(app: Flask) -> None:
    @app.errorhandler(RecordError)
    def refused(error: RecordError) -> Response:
        return _answer(422 if isinstance(error, Illegal) else 400, error)

    @app.errorhandler(HTTPException)
    def unanswered(error: HTTPException) -> Response:
        status, rule = error.code or 500, error.name.lower().replace(" ", "-")
        if isinstance(error, RequestEntityTooLarge):
            rule = "unreadable"
        if error.description != type(error).description:
            message = str(error.description)  # It was given to `abort`.
        elif isinstance(error, RequestEntityTooLarge):
            message = f"That may hold at most {request.max_content_length:,} bytes."
        else:
            message = BY_STATUS.get(status, UNEXPECTED)
        return _answer(status, RecordError(rule, message))

    for kind, (status, rule) in FAILURES.items():
        app.register_error_handler(kind, partial(_explain, status, rule))
