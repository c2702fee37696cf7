"""One whole message: as a page, as plain text, or one of its images."""

from typing import Any

import sessiondb
from sessiondb.types import MESSAGE_KIND_SUMMARY, Message

from ...presentation.messages import speaker_of
from ...presentation.safe_text import safe
from ..images import images_in
from ..marks import Marks
from ..query import Query
from .transcript import steps_of, texts_of
from .window import View


def page(db: sessiondb.Client, query: Query) -> dict[str, Any]:
    message = _find(db, query)
    return {
        "session": db.get_session(query.text("id")),
        "message": message,
        "speaker": speaker_of(message),
        "steps": steps_of(message),
        "images": [image for image in images_in(message) if not image.offset],
        "marks": Marks.among(query.text("mark"), texts_of(message)),
    }


def as_text(db: sessiondb.Client, query: Query) -> str:
    message = _find(db, query)
    calls = (f"{call.name} {call.arguments}" for call in message.tool_calls)
    parts = (message.metadata.get("thinking"), message.tool_args, message.content, *calls)
    return safe("\n\n".join(filter(None, parts)))


def image(db: sessiondb.Client, query: Query) -> tuple[bytes, str]:
    """Its bytes and its media type."""
    number = query.number("number") or 0
    for each in images_in(_find(db, query)):
        if each.number == number and each.media_type:
            return each.media.decoded(), each.media_type
    raise sessiondb.NotFound(
        "IMAGE_NOT_FOUND", f"The message has no image number {number} to show."
    )


def _find(db: sessiondb.Client, query: Query) -> Message:
    session_id, seq = query.text("id"), query.number("seq")
    if not seq:
        raise query.wrong("seq", "the sequence number of a message")
    # What a compaction wrote is not in the log, and leaves the live view with the next one.
    for view in ("log", "live"):
        for message in View(db, session_id, view).read(1, first_seq=seq):
            return message
    for each in db.list_compactions(session_id, summary_seq=seq):
        return Message(
            seq=seq, kind=MESSAGE_KIND_SUMMARY, content=each.summary, timestamp=each.timestamp
        )
    raise sessiondb.NotFound("MESSAGE_NOT_FOUND", f"The session has no message number {seq}.")
