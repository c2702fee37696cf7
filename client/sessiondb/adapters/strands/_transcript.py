"""Shows the latest snapshot of a Strands agent as a session.

The live view follows the snapshot, and the log keeps what the agent has dropped. The session is
only a view: the agent is restored from the snapshot's own bytes.
"""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import TYPE_CHECKING

from strands.types.session import decode_bytes_values

from sessiondb._formats.findings import Fields
from sessiondb._formats.messages import title_of
from sessiondb._formats.names import scoped_id
from sessiondb._formats.usage import reported_usage
from sessiondb.types import Message, Session
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.codecs import BEDROCK
from sessiondb_engine.providers.json_values import blocks_of, fingerprint, object_at, text_at
from sessiondb_engine.providers.projector import Projector, attach_payload

if TYPE_CHECKING:
    from sessiondb._batch import AsyncBatch

LABELS = {"source": "strands"}

_LATEST = re.compile(r"(?:(.+)/)?([^/]+)/scopes/agent/([^/]+)/snapshots/snapshot_latest\.json")
_USUAL_NAMESPACE = "session"
_DIGEST = "digest"


@dataclass
class Conversation:
    messages: list[Fields] = field(default_factory=list)
    # By the digest of the message that reports it.
    calls: dict[str, list[Fields]] = field(default_factory=dict)

    def calls_beyond(self, shown: Sequence[Message]) -> list[Fields]:
        known = {message.metadata.get(_DIGEST) for message in shown}
        return [c for digest, calls in self.calls.items() if digest not in known for c in calls]


def session_id_for(key: str) -> str | None:
    """None for any key but that of an agent's latest snapshot."""
    if not (match := _LATEST.fullmatch(key)):
        return None
    namespace, session_id, agent_id = match.groups(default="")
    scope = [] if namespace == _USUAL_NAMESPACE else [namespace]
    return scoped_id(session_id, "strands", agent_id, *scope)


def read_conversation(session_id: str, snapshot: bytes) -> Conversation | None:
    """None for bytes that are no snapshot, such as encrypted ones."""
    try:
        originals = json.loads(snapshot)["data"]["messages"]
    except (ValueError, RecursionError, KeyError, TypeError):
        return None
    conversation, projector = Conversation(), Projector()
    for original in (each for each in blocks_of(originals) if text_at(each, "role").strip()):
        digest, tracking_id = fingerprint(original), text_at(original, "tracking_id")
        # Its other keys are Strands' own, which Bedrock does not take.
        item = {"role": original["role"], "content": original.get("content")}
        with suppress(ValueError, TypeError):
            item = decode_bytes_values(item)
        projected = projector.project(BEDROCK, item)
        attach_payload(projected[0], item_json.dump(item).encode(), BEDROCK.name)
        for position, message in enumerate(projected):
            message["group_id"] = tracking_id or (digest if len(projected) > 1 else "")
            message["metadata"][_DIGEST] = f"{digest}.{position}" if position else digest
        conversation.messages += projected
        if usage := object_at(original, "metadata", "usage"):
            call_id = f"strands/{tracking_id or fingerprint(session_id, digest)}"
            conversation.calls[digest] = reported_usage({"usage": usage}, call_id)
    return conversation


def follow(batch: "AsyncBatch", session_id: str, old: Sequence[Message], new: list[Fields]) -> None:
    """Makes the live view `new`, keeping the longest run that `old` has of it."""
    if _edited(old, new):  # It may have been redacted, so its old text must leave the log too.
        batch.rewrite_messages(session_id, new)
        return

    old_digests = [message.metadata.get(_DIGEST, "") for message in old]
    new_digests = [message["metadata"][_DIGEST] for message in new]
    old_start, new_start, size = SequenceMatcher(
        None, old_digests, new_digests, autojunk=False
    ).find_longest_match()
    if new_start and not old_start:  # There is nothing at the front to put them in place of.
        new_start = size = 0
    ends = [(old[:old_start], new[:new_start]), (old[old_start + size :], new[new_start + size :])]
    for gone, come in ends:
        if gone:
            batch.replace_messages(session_id, [message.id for message in gone], come)
        elif come:
            batch.append_messages(session_id, come)


def needs_new_title(session: Session, old: Sequence[Message], conversation: Conversation) -> bool:
    """Whether it has none, or one that quotes a message which has since been edited."""
    edited = _edited(old, conversation.messages)
    return not session.title or any(session.title == title_of(each.content) for each in edited)


def _edited(old: Sequence[Message], new: list[Fields]) -> list[Message]:
    """Those whose tracking id now comes with other content."""
    digests = {message["metadata"][_DIGEST] for message in new}
    ids = {message["group_id"] for message in new} - {""}
    return [m for m in old if m.group_id in ids and m.metadata.get(_DIGEST) not in digests]
