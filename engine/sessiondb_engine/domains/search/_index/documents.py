"""What an index holds. It has words and numbers, and no text that could be shown.

- A *message* document for each stored message that some session holds, however many share it.
- A *title* document for each session that has a title.
- A *session* document for each session, with its segments. Filters on sessions look at these.
- One *position* document, which says how much of the store the others reflect.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from tantivy import Document, Query, SchemaBuilder

from sessiondb_engine.core.times import to_ns
from sessiondb_engine.providers.injected import typed_text
from sessiondb_proto.stored.v1.records_pb2 import SessionRecord
from sessiondb_proto.v1 import search_pb2 as pb
from sessiondb_proto.v1.session_pb2 import Session
from sessiondb_proto.v1.transcripts_pb2 import MESSAGE_KIND_INJECTION, Message

from ...sessions.projects import project_of
from ...transcripts.messages import is_tool_result, role_of
from ..matching import unescaped, without_colour
from . import words

# An index of another version is rebuilt.
VERSION = 2
ANALYZER = "sessiondb"

TEXT = "text"
# Has the words of injected messages, so that they can be given less weight.
INJECTED_TEXT = "injected_text"
# Each document has one of these tags.
KINDS = MESSAGE_TAG, TITLE_TAG, SESSION_TAG, POSITION_TAG = (
    "message",
    "title",
    "session",
    "position",
)

# BM25 favours short texts, and tantivy has no setting for how much. Without this a bare "the
# webhook?" would outrank the paragraph that explains it. Long texts hardly notice it.
PADDING_TERM = "0p0"
_PADDING = f"{PADDING_TERM} " * 20

# One whole string, or the start of an object or a list. Those may be cut short, or be several.
_JSON = re.compile(r'\s*+(?:"(?:[^"\\]++|\\["\\/bfnrtu])*+"\s*$|[\[{][\[{\s]*+")')

_SEQ_BITS = 32
LAST_SEQ = (1 << _SEQ_BITS) - 1

SCHEMA = (
    SchemaBuilder()
    .add_text_field(TEXT, tokenizer_name=ANALYZER)
    .add_text_field(INJECTED_TEXT, tokenizer_name=ANALYZER)
    .add_text_field("tag", tokenizer_name="raw", index_option="basic")
    .add_integer_field("segment", indexed=True)
    .add_integer_field("place", indexed=True, fast=True)
    .add_integer_field("time_us", fast=True)
    # Of a message's or a title's text, or of what a session was when it was indexed.
    .add_integer_field("digest", indexed=True, fast=True)
    .add_integer_field("session", indexed=True, fast=True)
    .add_integer_field("own_segment", fast=True)
    .add_integer_field("inherited_count", fast=True)
    .add_bytes_field("inherited", stored=True)
    .add_boolean_field("is_tool_use", fast=True)
    .add_bytes_field("position", stored=True)
    .build()
)

Part = tuple["pb.HitSource", str]


def place_of(segment: int, seq: int) -> int:
    """One number for a message, next to those of its neighbours. A title has the seq 0."""
    return segment << _SEQ_BITS | seq


def segment_and_seq(place: int) -> tuple[int, int]:
    return place >> _SEQ_BITS, place & LAST_SEQ


def title_place(place: int) -> int:
    """That of the title in the same segment."""
    return place & ~LAST_SEQ


def having(field: str, value: int | str) -> Query:
    return Query.term_query(SCHEMA, field, value, index_option="basic")


def tag(*parts: str) -> str:
    """Hashed, so that it has one length and names nobody."""
    return f"{digest_of(*parts):x}"


@lru_cache(maxsize=64)
def role_tag(role: str) -> str:
    return tag("role", role)


def digest_of(*texts: str) -> int:
    digest = hashlib.sha256()
    for text in texts:
        digest.update(b"\xff" + text.encode())
    return int.from_bytes(digest.digest()[:8]) >> 1


def session_tags(fields: Mapping[str, str], labels: Mapping[str, str]) -> list[str]:
    return [tag(*each) for each in fields.items()] + [
        tag("label", name, labels[name]) for name in sorted(labels)
    ]


def parts_of(message: Message) -> Iterator[Part]:
    """The texts that a message is found by."""
    calls = [(call.name, call.arguments) for call in message.tool_calls]
    if message.tool_args:
        calls.append((message.tool_name, message.tool_args))
    parts = [
        (pb.HIT_SOURCE_CONTENT, _as_it_reads(message.content)),
        *((pb.HIT_SOURCE_TOOL_CALL, f"{name} {unescaped(given)}") for name, given in calls),
        (pb.HIT_SOURCE_THINKING, message.metadata.get("thinking", "")),
    ]
    return ((source, without_colour(text)) for source, text in parts if text)


def message_digest(message: Message) -> int:
    return digest_of(*(text for _, text in parts_of(message)))


def has_own_title(session: Session) -> bool:
    """A fork's title, unless it was given one, only quotes a message that is found anyway."""
    return bool(session.title) and not (
        session.forked_from_message_id and session.title.startswith("Fork: ")
    )


def title_digest(session: Session) -> int:
    return digest_of("", session.title)


def session_digest(record: SessionRecord) -> int:
    session = record.session
    return digest_of(session.title, f"{record.segment} {record.next_seq}", *_tags_of(session))


def message_document(segment: int, message: Message) -> Document:
    texts = [text for _, text in parts_of(message)]
    injected = _injected_text(message, texts)
    own = [texts[0].removeprefix(injected), *texts[1:]] if texts else []
    document = _searchable(own)
    if injected:
        _add_words(document, INJECTED_TEXT, [injected])
    document.add_text("tag", MESSAGE_TAG)
    document.add_text("tag", role_tag(role_of(message)))
    if is_tool_result(message) or (message.tool_calls and not message.content):
        document.add_boolean("is_tool_use", True)
    _locate(document, segment, message.seq, message.timestamp, digest_of(*texts))
    return document


def title_document(record: SessionRecord) -> Document:
    session = record.session
    document = _searchable([without_colour(session.title)])
    document.add_text("tag", TITLE_TAG)
    document.add_integer("session", record.number)
    _locate(document, record.segment, 0, session.created_at, title_digest(session))
    return document


def session_document(record: SessionRecord, segments: set[int], digest: int) -> Document:
    inherited = sorted(segments - {record.segment})
    document = Document(
        tag=[SESSION_TAG, *_tags_of(record.session)],
        session=record.number,
        digest=digest,
        own_segment=record.segment,
        inherited_count=len(inherited),
    )
    document.add_bytes("inherited", json.dumps(inherited).encode())
    return document


def fields_of(session: Session) -> dict[str, str]:
    """What a search can be filtered by, other than labels."""
    fields = {name: getattr(session, name) for name in ("id", "owner", "project_id")}
    return {**fields, "project": project_of(session)}


def _as_it_reads(content: str) -> str:
    """Tools often answer in JSON, whose escapes hide words. In other text a backslash is meant."""
    return unescaped(content) if _JSON.match(content) else content


def _tags_of(session: Session) -> list[str]:
    return session_tags(fields_of(session), session.labels)


def _injected_text(message: Message, texts: list[str]) -> str:
    """The start of its content that the store or a tool wrote, and no person."""
    if not message.content:
        return ""
    if message.kind == MESSAGE_KIND_INJECTION or message.metadata.get("injected") == "true":
        return texts[0]
    if role_of(message) not in ("user", "system", "developer"):
        return ""
    return texts[0].rstrip().removesuffix(typed_text(texts[0]))


def _searchable(texts: list[str]) -> Document:
    document = Document()
    _add_words(document, TEXT, texts)
    return document


def _add_words(document: Document, field: str, texts: list[str]) -> None:
    document.add_text(field, _PADDING)
    for text in texts:
        document.add_text(field, words.plain(text))
        document.add_text(field, words.other_forms(text))


def _locate(document: Document, segment: int, seq: int, time: Any, digest: int) -> None:
    document.add_integer("segment", segment)
    document.add_integer("place", place_of(segment, seq))
    document.add_integer("time_us", to_ns(time) // 1000)
    document.add_integer("digest", digest)
