"""The socket and the server process."""

import gc
import socket
from collections.abc import Collection

import uvicorn

from semlink.errors import InputError
from semlink.linker.api import Linker
from semlink.server.app import make_app

_PATIENCE_SECONDS = 5  # for running requests, when it is stopped


def listen(host: str, port: int) -> socket.socket:
    try:
        family, *_, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listening = socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise InputError(f"Cannot listen on {host}, port {port} ({error}). Choose another --host or --port.") from error
    # Connections inherit it. Without it, an answer's body waits 40 ms for its headers to be acknowledged.
    listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listening


def address_of(listening: socket.socket) -> str:
    host, port = listening.getsockname()[:2]
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def make_server(linker: Linker, names: Collection[str], max_bytes: int) -> uvicorn.Server:
    linker.link("Ready to serve")  # loads the model, so that a bad one fails now and the first request is quick
    gc.freeze()  # or a collection walks all that was loaded, in the middle of some request
    # No log of requests: the address of a GET holds its text.
    config = uvicorn.Config(
        make_app(linker, names, max_bytes), log_level="warning", timeout_graceful_shutdown=_PATIENCE_SECONDS
    )
    return uvicorn.Server(config)
