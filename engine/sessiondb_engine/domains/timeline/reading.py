"""The operations that read a timeline."""

from collections.abc import Iterator

from sessiondb_engine.core import paging
from sessiondb_engine.core.keys import end_of, just_after, pack
from sessiondb_engine.core.operations import operation
from sessiondb_engine.core.times import require_time
from sessiondb_engine.core.txn import ReadTxn
from sessiondb_engine.core.validation import require_short
from sessiondb_proto.v1 import timeline_pb2 as pb

from . import wording
from .events import COUNTED_TYPES, Events

_DEFAULT_WIDTH = 80
_MIN_WIDTH = 40
# 292 years: all that the field can hold.
_MAX_DURATION_NS = 2**63 - 1
# These sort before and after the position of every event.
_HEADING, _FOOTING = b"\x00", b"\xff"


@operation
def get_timeline(txn: ReadTxn, request: pb.GetTimelineRequest) -> pb.Timeline:
    return describe(Events(txn, request.session_id))


@operation
def list_timeline_events(
    txn: ReadTxn, request: pb.ListTimelineEventsRequest
) -> pb.ListTimelineEventsResponse:
    rows = _select(Events(txn, request.session_id), request, paging.read_token(txn, request) or b"")
    response = pb.ListTimelineEventsResponse()
    position = paging.fill_page(response.events, rows, paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position)
    return response


@operation
def render_timeline(txn: ReadTxn, request: pb.RenderTimelineRequest) -> pb.RenderTimelineResponse:
    events = Events(txn, request.session_id)
    timeline = describe(events)
    width = max(request.max_width, _MIN_WIDTH) if request.HasField("max_width") else _DEFAULT_WIDTH
    after = paging.read_token(txn, request) or b""
    selected = _select(events, request, after)

    def frame(part: bytes, texts: list[str]) -> Iterator[tuple[bytes, pb.TimelineLine]]:
        for number, text in enumerate(texts):
            if (position := part + pack(number)) > after:
                yield position, pb.TimelineLine(text=text)

    def rows() -> Iterator[tuple[bytes, pb.TimelineLine]]:
        yield from frame(_HEADING, wording.heading(timeline))
        for position, event in selected:
            text = wording.event_line(event, events.offset_ns(event), width)
            yield position, pb.TimelineLine(text=text, event_id=event.id)
        yield from frame(_FOOTING, wording.footing(timeline))

    response = pb.RenderTimelineResponse()
    position = paging.fill_page(response.lines, rows(), paging.page_size(request))
    response.next_page_token = paging.make_token(txn, request, position)
    return response


def describe(events: Events) -> pb.Timeline:
    totals = events.totals
    timeline = pb.Timeline(
        session_id=events.session_id,
        start_time=totals.start_time,
        duration_ns=min(events.offset_ns(events.last()), _MAX_DURATION_NS),
        event_count=totals.event_count,
    )
    for event_type in COUNTED_TYPES:
        setattr(timeline, f"{event_type}_count", totals.counts.get(event_type, 0))
    timeline.summary = wording.summarise(timeline, events.last("milestone"))
    return timeline


def _select(
    events: Events, request: pb.ListTimelineEventsRequest | pb.RenderTimelineRequest, after: bytes
) -> Iterator[tuple[bytes, pb.TimelineEvent]]:
    start, end = just_after(after), end_of(b"")
    if request.HasField("start_time"):
        start = max(start, pack(require_time(request.start_time, "start_time")))
    if request.HasField("end_time"):
        end = end_of(pack(require_time(request.end_time, "end_time")))
    event_type = require_short(request.type, "type") if request.HasField("type") else None
    return events.scan(event_type, start, end)
