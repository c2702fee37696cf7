"""Takes a backup from a server."""

from collections.abc import Generator
from typing import Any

from sessiondb_common.addresses import Servers
from sessiondb_engine import errors
from sessiondb_engine.methods import BY_SNAKE_NAME, ERROR_METADATA, TOKEN_METADATA
from sessiondb_proto.v1.backups_pb2 import BackupPiece
from sessiondb_proto.v1.errors_pb2 import ErrorDetail

from .settings import Settings


def backup_from(servers: Servers, settings: Settings) -> Generator[bytes]:
    """From the first server that is available. It ends without an error only if it is whole."""
    import grpc

    from sessiondb_common.channels import channel_opener

    credentials = settings.credentials_for(servers)
    credentials.require_fit_for(servers)
    token = credentials.token
    metadata = () if token is None else ((TOKEN_METADATA, f"Bearer {token.strip()}"),)
    open_channel = channel_opener(servers, credentials)
    for server in servers:
        has_begun = False
        with open_channel(server) as channel:
            stub: Any = channel.unary_stream(BY_SNAKE_NAME["backup"].path)
            try:
                for body in stub(b"", metadata=metadata):
                    has_begun = True
                    yield BackupPiece.FromString(body).data
                return
            except grpc.RpcError as failure:
                error = _explained(failure, server.target, has_begun)
        if has_begun or not isinstance(error, errors.Unavailable):
            break
    raise error


def _explained(failure: Any, target: str, has_begun: bool) -> errors.Error:
    from sessiondb_common.channels import advice_on

    if detail := dict(failure.trailing_metadata() or ()).get(ERROR_METADATA):
        return errors.from_detail(ErrorDetail.FromString(detail))
    if has_begun:
        return errors.Unavailable(
            "BACKUP_INTERRUPTED",
            f"The backup from {target} broke off. The server has stopped or cannot be reached, or "
            "the backup was read too slowly. Take it again.",
        )
    if failure.code().name == "UNIMPLEMENTED":
        return errors.FailedPrecondition(
            "UNKNOWN_METHOD",
            f"The server at {target} is too old to send a backup. Run this on its machine, with "
            "the server's own --db.",
        )
    advice = advice_on(failure.details() or "", target)
    return errors.Unavailable("SERVER_UNREACHABLE", f"Cannot reach a server at {target}. {advice}")
