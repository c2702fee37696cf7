"""Stores items as messages, and an item that comes again in the place of its earlier version."""

import json
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice, takewhile
from typing import Any

from sessiondb_engine import limits
from sessiondb_engine.core.read_ahead import read_together
from sessiondb_engine.core.text import trim, whole_characters
from sessiondb_engine.core.validation import require_short
from sessiondb_engine.providers import item_json
from sessiondb_engine.providers.codec import Codec
from sessiondb_engine.providers.codecs import OPENAI_RESPONSES
from sessiondb_engine.providers.json_values import fingerprint
from sessiondb_engine.providers.parts import Turn, join_texts
from sessiondb_engine.providers.projector import Fields, Projector, attach_payload
from sessiondb_engine.providers.tokens import beside_text
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_SUMMARY, Message, MessageReceipt

from ..transcripts import estimate as tokens
from ..transcripts.clipping import CLIPPED_FROM
from ..transcripts.messages import is_tool_result, version_id
from ..transcripts.pairing import is_same_reply
from ..transcripts.transcript import Place, TranscriptEditor
from .reading import GivenItem

# How far back to look for the call that a result answers.
_MAX_LOOKBACK = 200
# In the metadata of a message that came in a response.
_RESPONSE_ID = "response_id"


class Saver:
    def __init__(
        self, transcript: TranscriptEditor, codec: Codec, importance: float | None
    ) -> None:
        self._transcript = transcript
        self._codec = codec
        self._importance = importance
        self._projector = Projector(f"call_{transcript.record.next_seq}_", self._waiting_calls)
        self._receipts: list[MessageReceipt] = []
        # New messages wait here, so that one append stores them all. With each, whether it is the
        # first of its item.
        self._pending: list[tuple[Message, bool]] = []
        self._pending_ids: set[str] = set()
        self._reply_group = ""

    def save(self, items: Sequence[GivenItem]) -> list[MessageReceipt]:
        """One receipt for each item: that of its first message."""
        read_together(self._transcript.txn, items, self._read_earlier)
        for item in items:
            self._save(item)
        self._flush()
        return self._receipts

    def _read_earlier(self, item: GivenItem) -> None:
        if (item_id := self._id_of(item)) and (earlier := self._transcript.find_latest(item_id)):
            _messages_at(earlier)

    def _id_of(self, item: GivenItem) -> str:
        # Half a surrogate pair is escaped, as U+FFFD would let one item replace another.
        item_id = trim(self._codec.id_of(item.value).encode(errors="backslashreplace").decode())
        return require_short(item_id, f"{item.where}.id")

    def _save(self, item: GivenItem) -> None:
        item_id = self._id_of(item)
        if item_id in self._pending_ids:
            self._flush()
        earlier = self._transcript.find_latest(item_id) if item_id else self._same_response(item)
        if earlier:
            self._flush()
            self._save_again(item, item_id, earlier)
        else:
            messages = self._messages(item)
            messages[0].id = item_id
            self._pending_ids.update([item_id] if item_id else ())
            self._pending += ((message, message is messages[0]) for message in messages)

    def _save_again(self, item: GivenItem, item_id: str, earlier: Place) -> None:
        transcript, old = self._transcript, _messages_at(earlier)
        is_live = earlier.view is transcript.live
        # A client that sends its whole history each time must not undo a compaction.
        is_folded = not is_live and self._is_folded(item_id)
        messages = self._messages(item)
        if (is_live or is_folded) and _is_same(old[0], messages[0]) and len(old) == len(messages):
            self._receipts.append(MessageReceipt(id=old[0].id, seq=old[0].seq, repeated=True))
            return
        if item_id:
            messages[0].id = version_id(item_id, transcript.record.next_seq)
        for new, stored in zip(messages, old, strict=False):
            # Results that are already stored name the calls by the ids that they were given.
            for call, before in zip(new.tool_calls, stored.tool_calls, strict=False):
                if call.id.startswith(self._projector.id_prefix):
                    call.id = before.id
            if self._codec is OPENAI_RESPONSES and is_live:
                new.group_id = stored.group_id
        for message in messages:
            message.log_only = is_folded
        if is_live:
            self._receipts.append(transcript.replace([each.id for each in old], messages)[0])
        else:
            self._receipts.append(transcript.append(messages)[0])

    def _flush(self) -> None:
        if self._pending:
            messages, are_first = zip(*self._pending, strict=True)
            receipts = self._transcript.append(messages)
            self._receipts += (
                r for r, is_first in zip(receipts, are_first, strict=True) if is_first
            )
            self._pending, self._pending_ids = [], set()

    def _messages(self, item: GivenItem) -> list[Message]:
        turns = self._codec.read(item.value)
        projected = self._projector.project_turns(turns)
        attach_payload(projected[0], item_json.dump(item.value).encode(), self._codec.name)
        group = self._group(turns)
        messages = []
        for fields, turn in zip(projected, turns, strict=True):
            about = {"model": item.model, _RESPONSE_ID: item.response_id}
            fields["metadata"].update((key, value) for key, value in about.items() if value)
            message = to_message({**fields, "group_id": group, "importance": self._importance})
            if extra := beside_text(turn.parts, self._codec):
                message.tokens = tokens.estimate(message) + extra
            limits.require_within(
                message.ByteSize(),
                limits.MAX_MESSAGE_BYTES,
                item.where,
                "bytes",
                "Make it smaller.",
            )
            messages.append(message)
        return messages

    def _group(self, turns: Sequence[Turn]) -> str:
        fresh = f"item-{self._transcript.record.next_seq + len(self._pending)}"
        if self._codec is OPENAI_RESPONSES:
            self._reply_group = (self._reply_group or fresh) if turns[0].is_reply else ""
            return self._reply_group
        return fresh if len(turns) > 1 else ""

    def _same_response(self, item: GivenItem) -> Place | None:
        """Some servers give every response one id, so it only counts for the very last reply, and
        only if this one goes on from it."""
        if not item.response_id or len(self._codec.items_in(item.response or {}) or ()) != 1:
            return None
        if self._pending and self._pending[-1][0].metadata.get(_RESPONSE_ID) != item.response_id:
            return None
        self._flush()
        live = self._transcript.live
        for index, message in live.newest_first():
            if message.metadata.get(_RESPONSE_ID) != item.response_id:
                break
            if message.payload:
                return Place(live, index) if self._goes_on_from(message, item) else None
        return None

    def _goes_on_from(self, stored: Message, item: GivenItem) -> bool:
        if self._codec.streams_items:
            return stored.payload == item_json.dump(item.value).encode()
        turn = self._codec.read(item.value)[0]
        calls = zip(stored.tool_calls, turn.calls, strict=False)
        has_calls = len(turn.calls) >= len(stored.tool_calls)
        has_calls &= all(new.id in ("", old.id) and new.name == old.name for old, new in calls)
        return has_calls and whole_characters(join_texts(turn.parts)).startswith(stored.content)

    def _is_folded(self, item_id: str) -> bool:
        """Whether a compaction took the item out of the live view, and not a pop or a clear."""
        first = self._transcript.find(item_id)
        return first is not None and first.message().seq <= self._last_compacted_seq

    @cached_property
    def _last_compacted_seq(self) -> int:
        """That of the newest live message which a compaction kept, or clipped."""
        live = self._transcript.live
        seqs, newest_summary = [], 0
        for message in live.messages(0, len(live)):
            if message.kind == MESSAGE_KIND_SUMMARY or CLIPPED_FROM in message.metadata:
                newest_summary = max(newest_summary, message.seq)
            if message.kind != MESSAGE_KIND_SUMMARY:
                seqs.append(message.seq)
        return max((seq for seq in seqs if seq <= newest_summary), default=0)

    def _waiting_calls(self) -> Iterator[tuple[str, str]]:
        """Those of the last reply that is stored."""
        answered: set[str] = set()
        reply: list[Message] = []
        following = Message()
        for _, message in islice(self._transcript.live.newest_first(), _MAX_LOOKBACK):
            is_chunk = self._codec.streams_items and message.role == following.role == "assistant"
            if is_tool_result(message):
                answered.add(message.tool_call_id)
            elif not reply or is_chunk or is_same_reply(message, reply[0], are_neighbours=True):
                reply[:0] = [message] if reply or message.tool_calls else []
            else:
                break
            following = message
        calls = (call for message in reply for call in message.tool_calls)
        return ((call.id, call.name) for call in calls if call.id not in answered)


def _messages_at(place: Place) -> list[Message]:
    """The messages of the item that begins there."""
    first = place.message()
    if not first.group_id or not first.payload:
        return [first]
    messages = place.view.messages(place.position + 1, len(place.view))
    return [first, *takewhile(lambda m: m.group_id == first.group_id and not m.payload, messages)]


def _is_same(stored: Message, message: Message) -> bool:
    if stored.payload_format != message.payload_format:
        return False
    try:
        # Not by Python's own comparison, in which 1 is true.
        return stored.payload == message.payload or (
            fingerprint(json.loads(stored.payload)) == fingerprint(json.loads(message.payload))
        )
    except (ValueError, RecursionError):
        return False


def to_message(fields: Fields) -> Message:
    try:
        return Message(**fields)
    except ValueError:  # Half a surrogate pair, which only the payload can keep.
        return Message(**_with_whole_characters(fields))


def _with_whole_characters(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _with_whole_characters(each) for key, each in value.items()}
    if isinstance(value, list):
        return list(map(_with_whole_characters, value))
    return whole_characters(value) if isinstance(value, str) else value
