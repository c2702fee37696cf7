"""The requests that the user typed, and how a summary remembers those that it stands for."""

from sessiondb_engine.providers.injected import is_injected
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ORDINARY, MESSAGE_KIND_SUMMARY, Message

from .messages import role_of

# In the metadata of a summary: the ids of the first and the latest request up to its end.
FIRST_REQUEST = "first_request"
LATEST_REQUEST = "latest_request"


def is_from_user(message: Message) -> bool:
    is_ordinary = message.kind in (0, MESSAGE_KIND_ORDINARY)
    return is_ordinary and role_of(message) == "user" and bool(message.content.strip())


def is_typed_request(message: Message) -> bool:
    is_marked = message.metadata.get("injected") == "true"
    return is_from_user(message) and not is_marked and not is_injected(message.content)


def request_named_by(message: Message, which: str) -> str:
    """The id of a typed request: its own, or for a summary the one that it remembers."""
    if message.kind == MESSAGE_KIND_SUMMARY:
        return message.metadata.get(which, "")
    return message.id if is_typed_request(message) else ""
