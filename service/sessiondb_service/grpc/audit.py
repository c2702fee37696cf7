"""Picks out the tokens that a call has created or revoked."""

from typing import Any

from google.protobuf.message import Message

from sessiondb_proto.v1.store_pb2 import BatchRequest
from sessiondb_proto.v1.tokens_pb2 import CreateTokenRequest, RevokeTokenRequest, Token

_CHANGES = {
    CreateTokenRequest.DESCRIPTOR.full_name: "Created a token",
    RevokeTokenRequest.DESCRIPTOR.full_name: "Revoked a token",
}


def token_changes(request: Message, response: Any) -> list[tuple[str, Token]]:
    """What happened, in words for the log, and to which token."""
    if type(request) is BatchRequest:
        return [
            (what, Token.FromString(response.results[index].response.value))
            for index, packed in enumerate(request.requests)
            if (what := _CHANGES.get(packed.type_url.rpartition("/")[2]))
            and response.results[index].HasField("response")
        ]
    if type(response) is Token and (what := _CHANGES.get(request.DESCRIPTOR.full_name)):
        return [(what, response)]
    return []
