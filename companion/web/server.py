"""Running a Flask app on cheroot, in a thread."""

import os
import ssl
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from socket import SO_REUSEADDR, SOL_SOCKET, socket
from typing import Any
from wsgiref.types import WSGIApplication

from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"


class _Https(BuiltinSSLAdapter):
    def wrap(self, sock: socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        """The handshake is left to a worker, or one idle connection would stall all others."""
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https"}


class _Server(Server):
    @staticmethod
    def bind_socket(socket_: socket, bind_addr: Any) -> socket:
        """Lets a restart take the same port. cheroot does so only for a port given by number."""
        if os.name != "nt":
            socket_.setsockopt(SOL_SOCKET, SO_REUSEADDR, 1)
        socket_.bind(bind_addr)
        return socket_


class _Quiet(_Server):
    def error_log(self, *_: Any, **__: Any) -> None:
        """Logs nothing: a phone breaks off handshakes until the certificate has been accepted."""


@contextmanager
def running(
    app: WSGIApplication, address: tuple[str, int], threads: int, certificate: Path | None = None
) -> Iterator[int]:
    """Serves the app while the block runs, and yields its port."""
    kind = _Quiet if certificate else _Server
    server = kind(address, app, numthreads=threads, shutdown_timeout=1)
    server.max_request_header_size = 64_000
    if certificate:
        server.ssl_adapter = _Https(str(certificate), str(certificate))
    server.prepare()
    thread = threading.Thread(target=server.serve, daemon=True)
    thread.start()
    try:
        yield int(server.bind_addr[1])
    finally:
        server.stop()
        thread.join()


def open_to_network(
    stack: ExitStack, app: WSGIApplication, port: int, threads: int, certificate: Path | None = None
) -> int:
    """Serves other devices until the stack closes. Gives the port: any, if that one is taken."""
    try:
        return stack.enter_context(running(app, (EVERYWHERE, port), threads, certificate))
    except OSError:
        return stack.enter_context(running(app, (EVERYWHERE, 0), threads, certificate))
