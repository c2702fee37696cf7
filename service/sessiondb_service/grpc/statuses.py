"""Ends a gRPC call with an error, in our own trailer and as the standard `google.rpc.Status`."""

from typing import Any, NoReturn
from urllib.parse import quote

from google.rpc.error_details_pb2 import ErrorInfo
from google.rpc.status_pb2 import Status

from sessiondb_engine.methods import ERROR_METADATA
from sessiondb_proto.v1.errors_pb2 import ErrorDetail

from .calls import STATUS_CODES

_STATUS_METADATA = "grpc-status-details-bin"
_DOMAIN = "sessiondb"
# From 8 KiB of trailers, with their names, a client may drop them and the error with them.
_TRAILER_BYTES = 7_500


async def abort(context: Any, detail: ErrorDetail) -> NoReturn:
    await context.abort(STATUS_CODES[detail.code], detail.message, _trailers(detail))
    raise AssertionError("abort always raises")


def _trailers(detail: ErrorDetail) -> tuple[tuple[str, bytes], ...]:
    """Where room is short, the standard form goes without the facts, or is left out."""
    ours = detail.SerializeToString()
    facts = {
        name: str(fact.number) if fact.HasField("number") else fact.text
        for name, fact in detail.facts.items()
    }
    # The message travels percent-encoded, and the trailers in base64.
    room = (_TRAILER_BYTES - len(quote(detail.message, safe=" "))) * 3 // 4 - len(ours)
    for metadata in (facts, {}):
        status = Status(code=detail.code, message=detail.message)
        status.details.add().Pack(
            ErrorInfo(reason=detail.reason, domain=_DOMAIN, metadata=metadata)
        )
        if status.ByteSize() <= room:
            return (ERROR_METADATA, ours), (_STATUS_METADATA, status.SerializeToString())
    return ((ERROR_METADATA, ours),)
