"""Who may use the app: this computer, the screens that have joined, and the phone camera."""

from collections.abc import Callable, Iterator
from datetime import timedelta
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import Flask, Response, abort, redirect, request
from werkzeug.wrappers import Response as AnyResponse

from companion.web.access.screens import Screens, same_secret
from companion.web.pages import IMPORT_MAP_SOURCE

SCREEN_COOKIE, PHONE_COOKIE = "ufs_screen", "ufs_secret_phone"
COOKIE_LIFE = timedelta(days=400)  # Browsers allow no more, so each visit renews it.
HEADERS = {
    "Content-Security-Policy": (
        f"default-src 'self'; script-src 'self' {IMPORT_MAP_SOURCE}; "
        "img-src 'self' data: blob:; media-src 'self' blob:; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# A word in a browser's User-Agent, and what to call its device. The first that matches counts.
DEVICE_NAMES = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android phone or tablet",
    "Windows": "Windows computer",
    "Macintosh": "Mac or iPad",
    "Linux": "Linux computer",
}


def from_this_computer() -> bool:
    return ip_address(request.remote_addr or "0.0.0.0").is_loopback


def _is_ours(host: str, on_network: bool) -> bool:
    """A name other than localhost could be a stranger's, pointed at this computer."""
    try:
        name = urlsplit(f"//{host}").hostname or ""
        return name == "localhost" or ip_address(name).is_loopback or on_network
    except ValueError:
        return False


def refuse_other_sites(app: Flask, on_network: Callable[[], bool]) -> None:
    @app.before_request
    def check() -> None:
        if not _is_ours(request.headers.get("Host", ""), on_network()):
            abort(403, "This dashboard answers only at its own address.")
        if request.headers.get("Origin") not in (None, f"{request.scheme}://{request.host}"):
            abort(403, "Other sites may not use this dashboard.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response


def _remember(response: AnyResponse, cookie: str, key: str) -> AnyResponse:
    response.set_cookie(
        cookie, key, COOKIE_LIFE, httponly=True, samesite="Lax", secure=request.is_secure
    )
    return response


def _device_name() -> str:
    agent = request.headers.get("User-Agent", "")
    return next((name for word, name in DEVICE_NAMES.items() if word in agent), "Another device")


def _cut_off_when_removed(response: Response, screens: Screens, key: str) -> None:
    """An event stream is one long answer, which would otherwise outlast its screen's removal."""
    events = response.iter_encoded()

    def while_admitted() -> Iterator[bytes]:
        for event in events:
            if not screens.admits(key):
                return
            yield event

    if close := getattr(response.response, "close", None):
        response.call_on_close(close)
    response.response = while_admitted()


def guard_dashboard(app: Flask, screens: Screens) -> None:
    refuse_other_sites(app, lambda: screens.lan or screens.listening)

    @app.before_request
    def admit() -> AnyResponse | None:
        secret, key = request.args.get("secret", ""), request.cookies.get(SCREEN_COOKIE, "")
        if from_this_computer() or screens.admits(key):
            return redirect("/") if secret else None
        if screens.invites(secret):
            return _remember(redirect("/"), SCREEN_COOKIE, screens.join(secret, _device_name()))
        abort(
            403,
            "This screen has not joined yet, or its code is out of date. "
            "On the computer, open Set-up, then Screens, and scan the code.",
        )

    @app.after_request
    def keep_joined(response: Response) -> Response:
        key = request.cookies.get(SCREEN_COOKIE, "")
        if screens.admits(key):
            if request.path == "/":
                _remember(response, SCREEN_COOKIE, key)
            if response.mimetype == "text/event-stream":
                _cut_off_when_removed(response, screens, key)
        return response


def guard_phone(app: Flask, secret: str) -> None:
    """The phone's app wants its secret from every device, even from this computer."""
    refuse_other_sites(app, lambda: True)

    @app.before_request
    def admit() -> AnyResponse | None:
        if same_secret(request.args.get("secret", ""), secret):
            return _remember(redirect("/"), PHONE_COOKIE, secret)
        if not same_secret(request.cookies.get(PHONE_COOKIE, ""), secret):
            abort(
                403,
                "This link is incomplete or out of date. "
                "On the computer, open Set-up, then Camera, and scan the code.",
            )
        return None
