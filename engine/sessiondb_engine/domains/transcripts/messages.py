"""The rules for one message."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.ids import uuid7
from sessiondb_engine.core.protobufs import clone
from sessiondb_engine.core.text import trim
from sessiondb_engine.core.times import require_time, set_time
from sessiondb_engine.core.validation import invalid, optional_id, require_known
from sessiondb_proto.v1.transcripts_pb2 import (
    MESSAGE_KIND_ANCHORS,
    MESSAGE_KIND_ORDINARY,
    MESSAGE_KIND_SUMMARY,
    Message,
    MessageKind,
)

from . import estimate as tokens

_COMPARED_FIELDS = (
    "role",
    "content",
    "tool_calls",
    "tool_call_id",
    "tool_name",
    "tool_args",
    "tool_is_error",
    "payload",
)


# A minted id ends in its message's sequence number, so it needs no index entry. That spares each
# commit two pages.
_SEQ_IN_ID = re.compile(r"[0-9a-f]{8}\Z")


def seq_named_by(message_id: str) -> int | None:
    match = _SEQ_IN_ID.match(message_id, max(0, len(message_id) - 8))
    return int(match[0], 16) if match else None


def version_id(item_id: str, seq: int | None) -> str:
    """The id of a later version of an item, or with no `seq` what all such ids begin with."""
    return f"{item_id}~version-" + ("" if seq is None else f"{seq:07x}")


def normalise(given: Message, position: int, seq: int, now_ns: int) -> Message:
    """The message as it will be stored."""
    where = f"messages[{position}]"
    limits.require_within(
        given.ByteSize(), limits.MAX_MESSAGE_BYTES, where, "bytes", "Split it into several."
    )
    if not trim(given.role) and not given.payload:
        raise invalid(f"{where}.role", "is blank. Give a role such as 'user', or a payload.")
    if given.importance:
        require_importance(given, f"{where}.importance")
    message = clone(given)
    if message.HasField("timestamp"):
        time_ns = require_time(message.timestamp, f"{where}.timestamp")
    else:
        set_time(message.timestamp, time_ns := now_ns)
    message.seq = seq
    own_id = given.id and optional_id(given.id, f"{where}.id")
    message.id = own_id or f"{uuid7(time_ns)[:-8]}{seq % 2**32:08x}"
    if message.kind:
        require_known(message, "kind", f"{where}.kind")
    else:
        message.kind = MESSAGE_KIND_ORDINARY
    message.tokens = tokens.cost(given, where)
    message.tokens_estimated = not tokens.has_own_count(given)
    return message


def require_importance(holder: Any, field: str) -> None:
    if not 0 <= holder.importance <= 1:
        raise invalid(field, f"is {holder.importance}. Give a number from 0 to 1.")


def first_difference(stored: Message, repeat: Message) -> str | None:
    """The field that makes a repeated id another message, if any does."""
    return next((n for n in _COMPARED_FIELDS if getattr(stored, n) != getattr(repeat, n)), None)


def role_of(message: Message) -> str:
    """The form in which roles are compared."""
    return trim(message.role).lower()


def is_tool_result(message: Message) -> bool:
    return role_of(message) == "tool"


def holds_own_call(message: Message) -> bool:
    """Whether a tool result also holds its call, as a TARS message does."""
    return bool(message.tool_args) and is_tool_result(message)


def is_cut_summary(message: Message) -> bool:
    """Whether it stands for everything before it."""
    return message.kind == MESSAGE_KIND_SUMMARY and not message.in_place


def is_system_prompt(message: Message) -> bool:
    return message.kind == MESSAGE_KIND_ORDINARY and role_of(message) in ("system", "developer")


def opening_of(messages: Iterable[Message]) -> list[Message]:
    """The system prompt and the anchors at the start of a view. No summary stands for them."""
    return list(
        takewhile(lambda m: m.kind == MESSAGE_KIND_ANCHORS or is_system_prompt(m), messages)
    )


def made_up(role: str, content: str, kind: MessageKind = MESSAGE_KIND_ORDINARY) -> Message:
    """A message of the store's own, not yet stored."""
    cost = tokens.of_text(content)
    return Message(role=role, content=content, kind=kind, tokens=cost, tokens_estimated=True)
