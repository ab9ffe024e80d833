"""Running a Flask app on cheroot, in a thread."""

import os
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from socket import SO_REUSEADDR, SOL_SOCKET, socket
from typing import Any

from cheroot.ssl.builtin import BuiltinSSLAdapter
from cheroot.wsgi import Server
from flask import Flask


class _Https(BuiltinSSLAdapter):
    def wrap(self, sock: socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        """The handshake is left to a worker, or one idle connection would stall all others."""
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https"}


class _Server(Server):
    @staticmethod
    def bind_socket(socket_: socket, bind_addr: Any) -> socket:
        """cheroot leaves this out for a port that the system chose, which a restart may want."""
        if os.name != "nt":
            socket_.setsockopt(SOL_SOCKET, SO_REUSEADDR, 1)
        socket_.bind(bind_addr)
        return socket_


class _Quiet(_Server):
    def error_log(self, *_: Any, **__: Any) -> None:
        """A phone breaks off handshakes until its owner has accepted the certificate."""


@contextmanager
def running(
    app: Flask, address: tuple[str, int], threads: int, certificate: Path | None = None
) -> Iterator[int]:
    """Yields the port."""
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
