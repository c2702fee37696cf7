"""Our own JSON Lines. A line has one member: the kind of a record, and its protobuf JSON."""

import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from typing import Any

from google.protobuf.empty_pb2 import Empty
from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from sessiondb import Client, Conflict, types
from sessiondb._formats.exported import BEGIN, CHUNK, END, MARK, OUTLINED, VERSION
from sessiondb_engine.domains.tracker.files import DEFAULT_MAX_FILES
from sessiondb_engine.domains.values import chunking
from sessiondb_engine.errors import quote
from sessiondb_engine.limits import MAX_PAGE_SIZE
from sessiondb_proto.v1.imports_pb2 import ExportSessionResponse
from sessiondb_proto.v1.tracker_pb2 import ListTrackedFilesResponse

# A session has this value from the first part of its import until the last.
PROGRESS_KEY = ("import", "progress")

Record = tuple[str, Message]

_MAX_ATTEMPTS = 20
# JSON allows these bare, but they break lines or steer a terminal.
_BETTER_ESCAPED = re.compile("[\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def first_line() -> str:
    return json_line({MARK: VERSION})


def session_lines(db: Client, session_id: str) -> Iterator[str]:
    for kind, record in _records(db, session_id):
        yield json_line({kind: MessageToDict(record, preserving_proto_field_name=True)})


def json_line(value: Any) -> str:
    text = json.dumps(value, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
    return _BETTER_ESCAPED.sub(lambda found: f"\\u{ord(found[0]):04x}", text) + "\n"


def _records(db: Client, session_id: str) -> Iterator[Record]:
    head, log, live = _at_one_moment(db, session_id)
    # Revisions are places in one store's feed, and mean nothing in another.
    head.session.revision = head.session.transcript_revision = head.tasks.revision = 0
    yield BEGIN, head
    yield from _transcript(log, live)
    yield from (("snapshot", each) for each in _snapshots(db, session_id))
    yield from _values(db, session_id)
    for step in db.list_steps(session_id, page_size=MAX_PAGE_SIZE):
        step.revision = 0
        yield "step", step
    yield from _accounts(db, session_id)
    yield from _deliveries(db, head.session)
    timeline = db.get_timeline(session_id)
    if timeline.start_time != head.session.created_at:
        yield "timeline", types.Timeline(start_time=timeline.start_time)
    for event in db.list_timeline_events(session_id, page_size=MAX_PAGE_SIZE):
        yield "timeline_event", event
    yield END, Empty()


def _values(db: Client, session_id: str) -> Iterator[Record]:
    """What is stored once is written once, or a long thread's file would be many times its size."""
    written: set[bytes] = set()
    for value in db.list_values(session_id=session_id, page_size=MAX_PAGE_SIZE):
        value.revision = 0
        if value.deduplicated:
            outline, chunks = chunking.split(value.data)
            yield from ((CHUNK, chunking.to_record(chunks[n])) for n in chunks if n not in written)
            written.update(chunks)
            value.data = outline.SerializeToString()
            yield OUTLINED, value
        elif tuple(value.key) != PROGRESS_KEY:
            yield "value", value


def _at_one_moment(
    db: Client, session_id: str
) -> tuple[ExportSessionResponse, Iterable[types.Message], Iterable[types.Message]]:
    """The first page of a list fixes its range, so it is enough that the first pages agree."""
    for _ in range(_MAX_ATTEMPTS):
        head = db.export_session(session_id)
        log, live = (db.list_messages(session_id, view=view) for view in ("log", "live"))
        if next(live.pages()).revision == head.session.transcript_revision:
            return head, log, live
    raise Conflict(
        "TRANSCRIPT_CHANGED",
        f"Session {quote(session_id)} is changing too fast to export. Try again later.",
    )


def _transcript(log: Iterable[types.Message], live: Iterable[types.Message]) -> Iterator[Record]:
    logged: list[range] = []
    for message in log:
        _extend(logged, message.seq)
        yield "message", message
    logged.sort(key=lambda run: run.stop)
    shown: list[range] = []
    for message in live:
        _extend(shown, message.seq)
        at = bisect_right(logged, message.seq, key=lambda run: run.stop)
        if at == len(logged) or message.seq not in logged[at]:
            yield "unlogged_message", message
    for run in shown:
        yield "live", types.SeqRange(first_seq=run[0], last_seq=run[-1])


def _extend(runs: list[range], seq: int) -> None:
    continues = bool(runs) and runs[-1].stop == seq
    runs.append(range(runs.pop().start if continues else seq, seq + 1))


def _snapshots(db: Client, session_id: str) -> Iterator[types.ContextSnapshot]:
    newest = next(iter(db.list_snapshots(session_id, page_size=1)), None)
    for number in range(1, newest.number + 1 if newest else 0):
        yield db.get_snapshot(session_id, number=number)


def _accounts(db: Client, session_id: str) -> Iterator[Record]:
    for call in db.list_tool_calls(session_id, page_size=MAX_PAGE_SIZE):
        yield "tool_call", call
    for row in db.list_spend("call", session_id=session_id, page_size=MAX_PAGE_SIZE):
        yield "spend", row
    if (cost := db.get_cost(session_id)).HasField("budget"):
        yield "budget", cost.budget


def _deliveries(db: Client, session: types.Session) -> Iterator[Record]:
    ledger = db.get_savings(session.id)
    if ledger != types.Savings(session_id=session.id, start_time=session.created_at):
        yield "savings", ledger
    if (max_files := db.get_tracker(session.id).max_files) != DEFAULT_MAX_FILES:
        yield "tracker", types.Tracker(max_files=max_files)
    if files := list(db.list_tracked_files(session.id, page_size=MAX_PAGE_SIZE)):
        yield "tracked_files", ListTrackedFilesResponse(files=files)
