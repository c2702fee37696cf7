"""pi's sessions: a header, then entries that form a tree. The last entry is on the live branch."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from sessiondb_engine.domains.costs.amounts import NANO_USD_PER_USD
from sessiondb_engine.providers.call_ids import call_id
from sessiondb_engine.providers.codecs import ANTHROPIC
from sessiondb_engine.providers.json_values import (
    blocks_of,
    fingerprint,
    object_at,
    text_at,
    time_at,
)

from .base import LineFormat, LineReader
from .conversation import Conversation
from .files.json_lines import Record
from .files.source import Head, Source
from .findings import Damage, Entry, Fields, Finding, SessionDraft, TitleRank, UnknownType
from .names import stored_name
from .usage import read_usage

NAME = "pi"

_SETTINGS = {"session", "model_change", "thinking_level_change", "label", "custom", "usage"}
_SPEAKERS = ("user", "assistant", "system")
_OTHER_ROLES = ("toolResult", "bashExecution", "custom", "hookMessage", "branchSummary")
_USAGE_NAMES = {
    "input": "input_tokens",
    "output": "output_tokens",
    "cacheRead": "cache_read_input_tokens",
    "cacheWrite": "cache_creation_input_tokens",
}
_ID_IN_PATH = re.compile(r"_([0-9a-f-]{36})\.jsonl$")
_MOST_USD = 1_000_000


class Pi(LineFormat):
    toolchain = NAME

    def recognises(self, head: Head, source: Source) -> bool:
        return head.is_json_lines and bool(_header(head))

    def survey(self, source: Source) -> None:
        header = _header(source.head())
        self.lineage.add(source.path, stored_name(header["id"]), _parent_id(header))

    def line_reader(self, head: Head) -> LineReader:
        header = _header(head)
        parent_id = _parent_id(header)
        root_id = self.lineage.root_above(parent_id)
        # Entries have random ids, which every fork keeps, so all sessions can be one family.
        draft = SessionDraft(
            stored_name(header["id"]), {"source": NAME}, "", parent_id, root_id, family=NAME
        )
        conversation = Conversation(draft)
        conversation.label(cwd=text_at(header, "cwd"))
        return _Tree(conversation).read


class _Node(NamedTuple):
    parent_id: str
    message_ids: list[str]
    # For a compaction: the first entry that stays in the context, after its summary.
    first_kept_id: str


class _Tree:
    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._nodes: dict[str, _Node] = {}
        self._leaf_id = ""
        self._model = ""

    def read(self, record: Record) -> Iterator[Finding]:
        entry, live = record.value, self._conversation.live
        if entry.get("type") == "session":
            yield self._conversation.original(record)
            return
        # The first version has a list, with neither ids nor parents.
        entry_id = text_at(entry, "id").strip() or fingerprint(len(self._nodes), entry)
        if entry_id in self._nodes:
            return
        parent_id = text_at(entry, "parentId") if "parentId" in entry else self._leaf_id
        if parent_id and parent_id not in self._nodes:  # Its line is damaged.
            parent_id = self._leaf_id
        if parent_id != self._leaf_id:
            yield from live.become(record.line, self._context(parent_id))
        findings = list(self._content(record, entry_id))
        yield from findings
        message_ids = [each.fields["id"] for each in findings if isinstance(each, Entry)]
        node = _Node(parent_id, message_ids, text_at(entry, "firstKeptEntryId"))
        self._nodes[entry_id], self._leaf_id = node, entry_id
        if node.first_kept_id:
            yield from live.become(record.line, self._context(entry_id))

    def _context(self, entry_id: str) -> list[str]:
        """The messages of the branch that ends at this entry."""
        branch, order = [], list[str]()
        while entry_id:
            branch.append(entry_id)
            entry_id = self._nodes[entry_id].parent_id
        for each in reversed(branch):
            kept = self._nodes[each].first_kept_id
            order.insert(order.index(kept) if kept and kept in order else len(order), each)
        return [message_id for each in order for message_id in self._nodes[each].message_ids]

    def _content(self, record: Record, entry_id: str) -> Iterator[Finding]:
        entry, conversation = record.value, self._conversation
        kind, time = text_at(entry, "type"), time_at(entry, "timestamp")
        said = object_at(entry, "message") if kind == "message" else entry
        self._model = text_at(said, "model") or text_at(entry, "modelId") or self._model
        if kind == "session_info":
            yield from conversation.title(record, text_at(entry, "name"), TitleRank.CUSTOM)
        elif kind == "message" and not text_at(said, "role"):
            yield Damage(record.line, "a message with no role. Mend the line and import again.")
        elif kind in ("message", "custom_message", "compaction", "branch_summary"):
            role = text_at(said, "role")
            if role and role not in (*_SPEAKERS, *_OTHER_ROLES):
                yield UnknownType(f"role {role}")
            metadata = {
                "model": self._model * (role == "assistant"),
                "injected": "true" * (role not in _SPEAKERS and kind != "compaction"),
            }
            yield from conversation.say(
                record,
                entry_id,
                ANTHROPIC,
                _item(said),
                time,
                kind="summary" * (kind == "compaction"),
                metadata=metadata,
            )
        else:
            if kind not in _SETTINGS:
                yield UnknownType(kind or "untyped line")
            yield conversation.original(record)
        if usage := object_at(said, "usage"):
            # A fork copies its parent's entries, ids and times.
            place = entry_id, text_at(entry, "timestamp")
            call: Fields = {"call_id": call_id(text_at(said, "responseId"), *place)}
            call |= {"model": self._model, "timestamp": time}
            cost = object_at(usage, "cost").get("total")
            if isinstance(cost, int | float) and 0 < cost < _MOST_USD:
                call["cost_nano_usd"] = round(cost * NANO_USD_PER_USD)
            counts = {name: usage.get(key) for key, name in _USAGE_NAMES.items()}
            by_lifetime = {
                "cache_creation": {"ephemeral_1h_input_tokens": usage.get("cacheWrite1h")}
            }
            yield from read_usage(
                conversation.draft, record.line, {"usage": counts | by_lifetime}, call
            )


def _header(head: Head) -> dict[str, Any]:
    first = next(iter(head.objects), {})
    is_header = first.get("type") == "session" and text_at(first, "id") and "cwd" in first
    return first if is_header else {}


def _parent_id(header: dict[str, Any]) -> str:
    found = _ID_IN_PATH.search(text_at(header, "parentSession"))
    return found[1] if found else ""


def _item(said: dict[str, Any]) -> dict[str, Any]:
    """As Anthropic would have it, whose blocks pi's are nearest to."""
    role, blocks = text_at(said, "role"), [_block(b) for b in blocks_of(said.get("content"))]
    if role == "toolResult":
        result = {"type": "tool_result", "tool_use_id": text_at(said, "toolCallId")}
        blocks = [result | {"content": blocks, "is_error": said.get("isError") is True}]
    elif role == "bashExecution":
        blocks = blocks_of(f"$ {text_at(said, 'command')}\n{text_at(said, 'output')}")
    elif not blocks:
        blocks = blocks_of(text_at(said, "summary") or text_at(said, "errorMessage"))
    return {"role": role if role in _SPEAKERS else "user", "content": blocks}


def _block(block: Any) -> Any:
    kind = text_at(block, "type")
    if kind == "toolCall":
        names = {"id": text_at(block, "id"), "name": text_at(block, "name")}
        return {"type": "tool_use", **names, "input": block.get("arguments", {})}
    if kind == "image":
        source = {"media_type": text_at(block, "mimeType"), "data": text_at(block, "data")}
        return {"type": "image", "source": {"type": "base64", **source}}
    return {"type": "text", "text": text_at(block, "text")} if kind == "text" else block
