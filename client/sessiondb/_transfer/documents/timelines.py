"""A session's timeline as a JSON file."""

from pathlib import Path
from typing import Any

from sessiondb import Client, InvalidArgument
from sessiondb._formats.files.record_files import (
    all_fields,
    file_error,
    known_fields,
    malformed,
    read_object,
    write_object,
)
from sessiondb.types import Timeline, TimelineEvent
from sessiondb_proto.v1.timeline_pb2 import ImportTimelineRequest

_PAGE_SIZE = 1_000


def load_timeline(db: Client, session_id: str, path: Path) -> Timeline:
    """Adds a file's events to a session, whichever session the file names."""
    try:
        document = read_object(path, ["events", "start_time"])
        events = document.get("events")
        for event in events if isinstance(events, list) else ():
            if isinstance(event, dict) and "duration" in event:
                event["duration_ns"] = event["duration"]
        fields = known_fields(document, ImportTimelineRequest.DESCRIPTOR)
        start_time = fields.get("start_time")
        return db.import_timeline(session_id, fields.get("events", []), start_time=start_time)
    except OSError as error:
        raise file_error("read timeline file", path, error) from None
    except InvalidArgument as error:
        raise malformed(f"read timeline file: {path}: {error} Nothing was changed.") from None


def save_timeline(db: Client, session_id: str, path: Path) -> int:
    """Returns how many events it wrote."""
    timeline = db.get_timeline(session_id)
    events = [_in_file(each) for each in db.list_timeline_events(session_id, page_size=_PAGE_SIZE)]
    start_time = timeline.start_time.ToJsonString()
    document = {"events": events, "session_id": timeline.session_id, "start_time": start_time}
    try:
        write_object(path, document)
    except OSError as error:
        raise file_error("write timeline file", path, error) from None
    return len(events)


def _in_file(event: TimelineEvent) -> dict[str, Any]:
    fields = all_fields(event)
    optional = {"duration": fields.pop("duration_ns"), "metadata": fields.pop("metadata")}
    return fields | {name: value for name, value in optional.items() if value}
