"""What is refused before a body is read: other sites' pages, and bodies over the limit."""

from collections.abc import Collection
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send


def refusal(status: int, message: str) -> JSONResponse:
    return JSONResponse({"error": message.encode(errors="replace").decode()}, status)


def too_large(max_bytes: int) -> JSONResponse:
    return refusal(413, f"The body is over the limit of {max_bytes:,} bytes. Split the text, or raise --max-bytes.")


class Guard:
    def __init__(self, app: ASGIApp, names: Collection[str], max_bytes: int) -> None:
        self._app, self._max_bytes = app, max_bytes
        self._names = {"localhost", *(name.lower() for name in names)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refused = self._refused(scope) if scope["type"] == "http" else None
        await (refused or self._app)(scope, receive, send)

    def _refused(self, scope: Scope) -> JSONResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return refusal(
                403, f'This server is not known as "{host}". Use its address, or start it with --allow-host.'
            )
        # A browser names the page that asks. Other clients send neither header.
        foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
        foreign |= "origin" in headers and headers["origin"].lower().partition("://")[2] != host
        if foreign and (scope["method"], scope["path"]) != ("GET", "/"):  # a link may lead to the page
            return refusal(403, "Pages of other sites cannot use this server. Call it from your own server instead.")
        if int(headers.get("content-length", 0)) > self._max_bytes:
            return too_large(self._max_bytes)
        return None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but cannot own an address."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        return False
