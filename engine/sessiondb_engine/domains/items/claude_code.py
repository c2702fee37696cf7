"""Claude Code's entries. Unlike other items, they are never translated or saved again."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.validation import invalid, require_json
from sessiondb_engine.providers.checks import type_name
from sessiondb_engine.providers.claude_code.entries import PAYLOAD_FORMAT, annotate, said_in
from sessiondb_engine.providers.codecs import ANTHROPIC
from sessiondb_engine.providers.json_values import fingerprint, text_at, time_at
from sessiondb_engine.providers.names import stored_name
from sessiondb_engine.providers.parts import Json
from sessiondb_engine.providers.projector import Fields, Projector, attach_payload
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY, Message, MessageReceipt

from ..transcripts.transcript import TranscriptEditor
from .saving import to_message


def parse_entries(texts: Sequence[str]) -> list[Json]:
    entries = []
    for index, text in enumerate(texts):
        where = f"items[{index}]"
        try:
            entries.append(entry := json.loads(text))
        except (ValueError, RecursionError) as error:
            require_json(text, where)  # It knows the commoner faults by name.
            raise invalid(where, f"cannot be read: {error}. Mend it.") from None
        if not isinstance(entry, dict):
            raise invalid(where, f"is {type_name(entry)}, and an entry is an object. Mend it.")
    return entries


def save_entries(
    transcript: TranscriptEditor,
    texts: Sequence[str],
    entries: Sequence[Json],
    importance: float | None,
) -> list[MessageReceipt]:
    """One receipt for each entry. One whose uuid the session has is left out."""
    session = transcript.record.session
    projector, time = Projector(), None
    new: list[Message] = []
    # For each entry, the place of its first message among the new ones, or else its id.
    places: list[int | str] = []
    seen: set[str] = set()
    ids = [(uuid := text_at(entry, "uuid")) and stored_name(uuid) for entry in entries]
    read_together(transcript.txn, filter(None, ids), partial(_repeated, transcript))
    for text, entry, message_id in zip(texts, entries, ids, strict=True):
        if message_id and (message_id in seen or transcript.find(message_id)):
            places.append(message_id)
            continue
        seen.add(message_id)
        places.append(len(new))
        time = time_at(entry, "timestamp") or time
        projected = _project(projector, entry, message_id, session.spawned_by or session.id)
        attach_payload(projected[0], text.encode(), PAYLOAD_FORMAT)
        projected[0]["id"] = message_id
        for fields in projected:
            new.append(message := to_message({**fields, "importance": importance}))
            if time:
                message.timestamp.FromDatetime(time)
    stored = transcript.append(new)
    return [stored[p] if isinstance(p, int) else _repeated(transcript, p) for p in places]


def entries_in(messages: Iterable[Message]) -> list[str]:
    texts = []
    for message in messages:
        if message.payload_format == PAYLOAD_FORMAT:
            with suppress(ValueError, RecursionError):  # A payload may hold anything.
                json.loads(text := message.payload.decode())
                texts.append(text)
    return texts


def _project(projector: Projector, entry: Json, message_id: str, main_id: str) -> list[Fields]:
    if not (said := said_in(entry)):
        return [{"metadata": {}, "log_only": True}]
    projected = projector.project(ANTHROPIC, said)
    agent = text_at(entry, "toolUseResult", "agentId")
    for fields in projected:
        annotate(fields, entry, said)
        fields["group_id"] = text_at(said, "id") or message_id or fingerprint(entry)
        fields["kind"] = MESSAGE_KIND_SUMMARY if "kind" in fields else None
        if agent and fields["role"] == "tool":  # The id that the adapters give its session.
            fields["metadata"]["subagent"] = f"{main_id}/subagents/agent-{agent}"
    return projected


def _repeated(transcript: TranscriptEditor, message_id: str) -> MessageReceipt:
    place = transcript.find(message_id)
    assert place
    return MessageReceipt(id=message_id, seq=place.message().seq, repeated=True)
