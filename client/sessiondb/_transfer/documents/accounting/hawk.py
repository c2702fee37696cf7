"""hawk's CostAccumulator, and an array of its ToolCallRecord."""

from pathlib import Path
from typing import Any

from sessiondb import types
from sessiondb._client import Client
from sessiondb_common.requests import enum_names
from sessiondb_engine import limits

from .documents import Imported, Node, choose_session, importing, read_document, write_document

_PHASE_TEXT = enum_names(types.Phase.DESCRIPTOR)
_PHASES = {text: number for number, text in _PHASE_TEXT.items()}
_TOOL_CALL_AMOUNTS = ("input_tokens", "output_tokens", "duration_ms")


def parse_phase(text: str) -> int:
    """Anything but the exact name of a phase is the unknown one."""
    return _PHASES.get(text, types.PHASE_UNSPECIFIED)


def load_cost(db: Client, path: Path, session_id: str | None, replace: bool) -> Imported:
    document = read_document(path).expect({"session_id", "by_phase"}, "a cost accumulator")
    session_id = choose_session(session_id, document["session_id"])
    rows, warnings, all_tokens = [], [], 0
    for phase, row in document["by_phase"].members():
        usage: dict[str, Any] = {
            name: row[name].count() for name in ("input_tokens", "output_tokens", "unpriced_calls")
        }
        usage["cost_usd"] = row["cost_usd"].number()
        rows.append({"phase": parse_phase(phase), "usage": usage})
        tokens = usage["input_tokens"] + usage["output_tokens"]
        warnings += _compare_total(row, tokens, f"phase {phase!r}")
        all_tokens += tokens
    warnings += _compare_total(document, all_tokens, "the session")
    with importing(db, path, [session_id]) as batch:
        batch.import_cost(session_id, rows, replace=replace)
    return Imported([session_id], warnings)


def _compare_total(node: Node, tokens: int, what: str) -> list[str]:
    written = node["total_tokens"].number()
    problem = f"total_tokens of {what} is {written:,}, but input and output come to {tokens:,}."
    return [] if written == tokens else [f"{problem} The latter was used."]


def save_cost(db: Client, path: Path, session_id: str) -> None:
    cost = db.get_cost(session_id)
    document = {
        "session_id": cost.session_id,
        "by_phase": {_PHASE_TEXT[row.phase]: _phase_usage(row.usage) for row in cost.by_phase},
        "total_tokens": cost.total_tokens,
        "total_cost_usd": cost.total_cost_usd,
    }
    write_document(path, document)


def _phase_usage(usage: types.Usage) -> dict[str, float]:
    row = {
        # The format knows nothing of caches, and its total is input plus output.
        "input_tokens": usage.total_tokens - usage.output_tokens,
        "output_tokens": usage.output_tokens,
        "total_tokens": usage.total_tokens,
        "cost_usd": usage.cost_usd,
    }
    return {**row, "unpriced_calls": usage.unpriced_calls} if usage.unpriced_calls else row


def load_tool_calls(db: Client, path: Path, session_id: str | None, replace: bool) -> Imported:
    """Records are only ever added, so there is nothing to replace."""
    document = read_document(path)
    nodes = [document] if isinstance(document.value, dict) else document.elements()
    unnamed = choose_session(session_id, Node(path, "", None))
    calls = [_read_tool_call(node) for node in nodes]
    owners = [session_id or node["session_id"].text().strip() or unnamed for node in nodes]
    session_ids = list(dict.fromkeys(owners))
    if len(calls) > (room := limits.MAX_BATCH_REQUESTS - len(session_ids)):
        raise document.refuse(f"has {len(calls):,} records. Split it into files of {room:,}.")
    with importing(db, path, session_ids) as batch:
        for owner, call in zip(owners, calls, strict=True):
            batch.record_tool_call(owner, **call)
    return Imported(session_ids)


def _read_tool_call(node: Node) -> dict[str, Any]:
    if not node["tool_name"].text().strip():
        raise node.refuse("is not a tool call: it has no tool_name.")
    return {
        "phase": parse_phase(node["phase"].text()),
        "timestamp": node["timestamp"].time(),
        **{name: node[name].text() for name in ("tool_name", "error", "tool_call_id")},
        **{name: node[name].count() for name in _TOOL_CALL_AMOUNTS},
    }


def save_tool_calls(db: Client, path: Path, session_id: str) -> None:
    records = [
        {
            "session_id": call.session_id,
            "phase": _PHASE_TEXT[call.phase],
            "tool_name": call.tool_name,
            **{name: getattr(call, name) for name in _TOOL_CALL_AMOUNTS},
            **{name: text for name in ("error", "tool_call_id") if (text := getattr(call, name))},
            "timestamp": call.timestamp.ToJsonString(),
        }
        for call in db.list_tool_calls(session_id, page_size=limits.MAX_PAGE_SIZE)
    ]
    write_document(path, records)
