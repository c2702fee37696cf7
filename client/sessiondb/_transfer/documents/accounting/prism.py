"""Prism's ledger summary, and an array of its tracker's entries."""

from pathlib import Path
from typing import Any

from sessiondb._client import Client
from sessiondb_engine import limits
from sessiondb_engine.core import times
from sessiondb_engine.errors import InvalidArgument

from .documents import Imported, Node, choose_session, importing, read_document, write_document

# Our field for each of the format's keys.
_TOTALS = {
    "totalOriginalTokens": "total_original_tokens",
    "totalDeliveredTokens": "total_delivered_tokens",
}
_TOOL_COUNTS = {"calls": "calls", "original": "original_tokens", "delivered": "delivered_tokens"}
_ENTRY_TEXTS = {
    "filePath": "path",
    "contentHash": "content_hash",
    "disclosureLevel": "disclosure_level",
}
_ENTRY_COUNTS = {
    "tokenDistanceAtSend": "token_distance_at_send",
    "contextUsedAtSend": "context_used_at_send",
    "accessCount": "access_count",
}


def load_savings(db: Client, path: Path, session_id: str | None, replace: bool) -> Imported:
    document = read_document(path).expect({"sessionId", "byTool", *_TOTALS}, "a savings ledger")
    session_id = choose_session(session_id, document["sessionId"])
    tools = document["byTool"].members()
    savings: dict[str, Any] = _read_counts(document, _TOTALS)
    savings["by_tool"] = [
        {"tool_name": name, **_read_counts(row, _TOOL_COUNTS)} for name, row in tools
    ]
    warnings = []
    try:
        savings["start_time"] = document["startTime"].time()
    except InvalidArgument:
        warnings.append("startTime is not an RFC 3339 time, so the ledger starts now.")
    with importing(db, path, [session_id]) as batch:
        batch.import_savings(session_id, savings, replace=replace)
    return Imported([session_id], warnings)


def save_savings(db: Client, path: Path, session_id: str) -> None:
    ledger = db.get_savings(session_id)
    document = {
        "sessionId": ledger.session_id,
        "startTime": times.to_text(times.to_ns(ledger.start_time)),
        **_by_key(ledger, _TOTALS),
        "savingsPercent": ledger.savings_percent,
        "byTool": {row.tool_name: _by_key(row, _TOOL_COUNTS) for row in ledger.by_tool},
    }
    write_document(path, document)


def load_tracker(db: Client, path: Path, session_id: str | None, replace: bool) -> Imported:
    session_id = choose_session(session_id, Node(path, "", None))
    files = [
        {
            **{name: entry[key].text() for key, name in _ENTRY_TEXTS.items()},
            **_read_counts(entry, _ENTRY_COUNTS),
            "symbol_hashes": {key: each.text() for key, each in entry["symbolSHAs"].members()},
        }
        for entry in read_document(path).elements()
    ]
    with importing(db, path, [session_id]) as batch:
        tracker = batch.import_tracker(session_id, files, replace=replace)
    kept = tracker.result().file_count
    warning = f"Only {kept:,} of {len(files):,} entries were kept: the rest repeat or do not fit."
    return Imported([session_id], [warning] if kept < len(files) else [])


def save_tracker(db: Client, path: Path, session_id: str) -> None:
    entries = []
    for file in db.list_tracked_files(session_id, page_size=limits.MAX_PAGE_SIZE):
        entries.append(_by_key(file, _ENTRY_TEXTS | _ENTRY_COUNTS))
        if file.symbol_hashes:
            entries[-1]["symbolSHAs"] = dict(sorted(file.symbol_hashes.items()))
    write_document(path, entries)


def _read_counts(node: Node, fields: dict[str, str]) -> dict[str, int]:
    return {name: node[key].count() for key, name in fields.items()}


def _by_key(message: object, fields: dict[str, str]) -> dict[str, Any]:
    return {key: getattr(message, name) for key, name in fields.items()}
