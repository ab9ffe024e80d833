"""Who may use the dashboard: this computer and, with the secret, other devices."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.web.pages import IMPORT_MAP_SOURCE

COOKIE = "ufs_secret"
HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'self'; script-src 'self' {IMPORT_MAP_SOURCE}; "
        "img-src 'self' data: blob:; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def _is_ours(host: str, lan: bool) -> bool:
    """A name other than localhost could be a stranger's, pointed at this computer."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback or lan
    except ValueError:
        return False


def guard(app: Flask, secret: str | None, phone: bool = False) -> None:
    """The phone's app has a cookie of its own, and wants the secret from this computer too."""
    cookie = f"{COOKIE}_phone" if phone else COOKIE

    def is_secret(given: str) -> bool:
        return secret is not None and hmac.compare_digest(given.encode(), secret.encode())

    @app.before_request
    def check() -> AnyResponse | None:
        if not _is_ours(request.headers.get("Host", ""), lan=secret is not None):
            abort(403, "This dashboard answers only at its own address.")
        if request.headers.get("Origin") not in (None, f"{request.scheme}://{request.host}"):
            abort(403, "Other sites may not use this dashboard.")
        if secret and is_secret(request.args.get("secret", "")):
            response = redirect("/")
            response.set_cookie(cookie, secret, httponly=True, samesite="Lax", secure=phone)
            return response
        local = ip_address(request.remote_addr or "0.0.0.0").is_loopback
        if (phone or not local) and not is_secret(request.cookies.get(cookie, "")):
            abort(403, "Scan the code that the app shows to use this device.")
        return None

    @app.after_request
    def mark(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response
