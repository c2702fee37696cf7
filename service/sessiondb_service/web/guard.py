"""Who may read the page, and what a browser may do with it.

The token is the first part of every path. A cookie would be sent to every other port of the host.
"""

import ipaddress
import re
import secrets
import socket

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?", re.ASCII)
_EVERY_INTERFACE = ("0.0.0.0", "[::]")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, host: str) -> None:
        """For a server that listens on this host."""
        self._token = secrets.token_urlsafe(16)
        self.root = f"/{self._token}"
        self._is_everywhere = host in _EVERY_INTERFACE
        self._name = (socket.gethostname() if self._is_everywhere else host).lower()

    def address(self, port: int) -> str:
        return f"http://{self._name}:{port}{self.root}/"

    def around(self, app: ASGIApp) -> ASGIApp:
        async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
            async def send_with_headers(message: Message) -> None:
                if message["type"] == "http.response.start":
                    headers = MutableHeaders(scope=message)
                    headers.update(_HEADERS)
                    headers.setdefault("Cache-Control", "no-store")
                await send(message)

            await (self._refusal(scope) or app)(scope, receive, send_with_headers)

        return guarded

    def _refusal(self, scope: Scope) -> Response | None:
        if not self._answers_to(Headers(scope=scope).get("host", "")):
            return PlainTextResponse(
                "This page does not answer to that host name. Open the address that "
                "`sessiondb ui` printed, or give the name in --listen.\n",
                421,
            )
        given = scope["path"].removeprefix("/").partition("/")[0]
        if not secrets.compare_digest(given.encode(errors="replace"), self._token.encode()):
            return PlainTextResponse(
                "This address lacks the right token. Open the whole address that `sessiondb ui` "
                "printed; it is new each time the command starts.\n",
                403,
            )
        if scope["method"] not in ("GET", "HEAD"):
            return PlainTextResponse("This page only reads.\n", 405, {"Allow": "GET, HEAD"})
        return None

    def _answers_to(self, host: str) -> bool:
        """Another site can point its own name at this machine. A tunnel may change the port."""
        if not (match := _HOST.fullmatch(host.lower())):
            return False
        if match[1] in ("localhost", self._name):
            return True
        try:
            return ipaddress.ip_address(match[1].strip("[]")).is_loopback or self._is_everywhere
        except ValueError:
            return False
