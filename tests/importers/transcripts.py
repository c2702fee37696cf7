"""Builds small source files, and reads back what they became."""

import json
from datetime import UTC, datetime, timedelta

from sessiondb._transfer import Listener, import_paths

START = datetime(2025, 3, 1, 12, 0, tzinfo=UTC)


def at(minute):
    return START + timedelta(minutes=minute)


def line(role, uuid, content, minute=0, session="s1", message=None, **extra):
    """One line of a Claude Code transcript."""
    return {
        "type": role,
        "uuid": uuid,
        "parentUuid": None,
        "sessionId": session,
        "timestamp": at(minute).isoformat().replace("+00:00", "Z"),
        "message": {"role": role, "content": content, **(message or {})},
        **extra,
    }


def text(words):
    return {"type": "text", "text": words}


def tool_use(call_id, name="Bash", **arguments):
    return {"type": "tool_use", "id": call_id, "name": name, "input": arguments}


def tool_result(call_id, content, **extra):
    return {"type": "tool_result", "tool_use_id": call_id, "content": content, **extra}


def as_lines(*records):
    """A string stands for a line as it is."""
    lines = (r if isinstance(r, str) else json.dumps(r, ensure_ascii=False) for r in records)
    return "".join(f"{each}\n" for each in lines)


def write_lines(path, *records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(as_lines(*records), encoding="utf-8")
    return path


def write_json(path, value):
    path.write_text(json.dumps(value, indent=2, ensure_ascii=False), encoding="utf-8")
    return path


def load(db, *paths, **options):
    """Imports, and returns the problems."""
    problems = []
    listener = Listener()
    listener.on_problem = problems.append
    import_paths(db, paths, listener, **options)
    return problems


def sessions(db):
    return sorted(db.list_sessions(include_hidden=True), key=lambda session: session.id)


def conversations(db):
    return sorted([m.content for m in db.list_messages(each.id)] for each in sessions(db))


def snapshot(db):
    """All that an import decides. Revisions depend on how the work was divided."""
    found = []
    for session in sessions(db):
        messages = list(db.list_messages(session.id))
        session.revision = session.transcript_revision = 0
        originals = db.list_values(prefix=["import", "originals"], session_id=session.id)
        accounts = (
            db.list_spend("call", session_id=session.id),
            db.list_tool_calls(session.id),
            db.list_snapshots(session.id),
        )
        found.append((session, messages, [value.data for value in originals], *map(list, accounts)))
    return found


def revision(db):
    """It moves with every write to the namespace."""
    return db.read_events().latest_revision
