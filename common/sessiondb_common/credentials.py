"""What a client shows a server, and whom it trusts."""

import os
import re
from dataclasses import dataclass, field

from sessiondb_engine.errors import InvalidArgument

from .addresses import Servers

PemFile = str | os.PathLike[str] | None

# gRPC would log a value that cannot be metadata.
_SENDABLE_TOKEN = re.compile(r"[!-~]{1,256}")


@dataclass(frozen=True)
class Credentials:
    token: str | None = field(default=None, repr=False)
    ca: PemFile = None
    client_cert: PemFile = None
    client_key: PemFile = None

    def require_fit_for(self, servers: Servers) -> None:
        """Refuses what would be ignored or exposed. An embedded store has no servers."""
        for name in ("ca", "client_cert", "client_key"):
            if getattr(self, name) is not None and not any(each.has_tls for each in servers):
                raise _invalid(name, "is for TLS. Leave it out, or connect to grpcs://HOST:PORT.")
        if self.client_key is not None and self.client_cert is None:
            raise _invalid("client_key", "needs its certificate. Give client_cert too.")
        if self.token is None:
            return
        if not servers:
            raise _invalid(
                "token",
                "is for a server: whoever opens a store itself has all of it. Leave it out.",
            )
        if not isinstance(self.token, str) or not _SENDABLE_TOKEN.fullmatch(self.token.strip()):
            raise _invalid(
                "token", "is blank, too long, or has a character that no token has. Copy it again."
            )
        for server in servers:
            if not (server.has_tls or server.is_local):
                raise InvalidArgument(
                    "TOKEN_NEEDS_TLS",
                    f"The token would cross the network to {server.target} unencrypted, so "
                    "nothing was sent. Connect with grpcs://.",
                )


NO_CREDENTIALS = Credentials()


def _invalid(name: str, problem: str) -> InvalidArgument:
    return InvalidArgument("INVALID_FIELD", f"{name} {problem}", field=name)
