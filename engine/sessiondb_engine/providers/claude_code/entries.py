"""What one entry says, and what it used. Imports and adapters read it the same way."""

from dataclasses import replace

from ..call_ids import call_id
from ..json_values import fingerprint, text_at, time_at
from ..parts import Json
from ..projector import Fields
from ..usage import Call, UsageError, find_calls, named
from .text import as_typed, is_injected

PAYLOAD_FORMAT = "claude-code"


def said_in(entry: Json) -> Json | None:
    """The entry's message of the Messages API, if it has one."""
    kind = entry.get("type")
    if kind in ("user", "assistant") and isinstance(message := entry.get("message"), dict):
        return {**message, "role": kind}
    if kind == "attachment" and text_at(entry, "attachment", "type") == "queued_command":
        return {"role": "user", "content": entry["attachment"].get("prompt")}
    return None


def subagent_id(session_id: str, agent: str) -> str:
    return f"{session_id}.agent-{agent}"


def annotate(fields: Fields, entry: Json, said: Json) -> None:
    """Adds to one of an entry's messages what only the entry can tell."""
    if fields["role"] == "tool":
        return
    if fields["role"] == "assistant":
        if (model := text_at(said, "model")) not in ("", "<synthetic>"):
            fields["metadata"]["model"] = model
    elif entry.get("isCompactSummary"):
        fields["kind"] = "summary"
    elif entry.get("isMeta") or is_injected(said.get("content")):
        fields["metadata"]["injected"] = "true"
    else:
        fields["content"] = as_typed(fields["content"])


def calls_in(entry: Json, session_id: str) -> list[Call]:
    """Under the ids that an import of the same line gives them. Odd usage is no call, as it must
    not cost the transcript an entry. Nor is that of a copy which a fork made."""
    said = said_in(entry) or {}
    if said.get("role") != "assistant" or "usage" not in said or "forkedFrom" in entry:
        return []
    try:
        calls = find_calls(said)
    except UsageError:
        return []
    if any(call.contradiction for call in calls) or not any(call.total_tokens for call in calls):
        return []
    family = text_at(entry, "sessionId").strip() or session_id
    if entry.get("isSidechain") is True:
        family = subagent_id(family, text_at(entry, "agentId").strip())
    given = text_at(said, "id") or text_at(entry, "uuid").strip() or fingerprint(entry)
    time = time_at(entry, "timestamp")
    return [replace(call, time=time) for call in named(calls, call_id(given, family))]
