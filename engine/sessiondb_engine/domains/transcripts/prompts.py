"""The requests that the user typed, and how a summary remembers those that it stands for."""

from sessiondb_engine.providers.clipping import clip_text
from sessiondb_engine.providers.injected import is_injected
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_ORDINARY, MESSAGE_KIND_SUMMARY, Message

from .messages import role_of

# In the metadata of a summary: the first and the latest request up to its end, if they are folded.
FIRST_REQUEST = "first_request"
LATEST_REQUEST = "latest_request"

_CHARACTERS_REMEMBERED = 4_000


def is_from_user(message: Message) -> bool:
    is_ordinary = message.kind in (0, MESSAGE_KIND_ORDINARY)
    return is_ordinary and role_of(message) == "user" and bool(message.content.strip())


def is_typed_request(message: Message) -> bool:
    is_marked = message.metadata.get("injected") == "true"
    return is_from_user(message) and not is_marked and not is_injected(message.content)


def request_in(message: Message, which: str) -> Message | None:
    """The message if it is a typed request, or the one that it remembers if it is a summary."""
    if message.kind != MESSAGE_KIND_SUMMARY:
        return message if is_typed_request(message) else None
    if which not in message.metadata:
        return None
    request_id = message.metadata.get(f"{which}_id", "")
    return Message(id=request_id, role="user", content=message.metadata[which])


def remember(summary: Message, which: str, request: Message) -> None:
    """With its text, as a fork has the summary and not the log that lies behind it."""
    summary.metadata[which] = clip_text(request.content, _CHARACTERS_REMEMBERED)
    summary.metadata[f"{which}_id"] = request.id
