"""An entry of a conversation as messages and usage, and back."""

from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from typing import Any

from pydantic_ai import messages as theirs
from pydantic_ai.conversation_store import ConversationEntry
from pydantic_ai.usage import RequestUsage
from pydantic_core import to_jsonable_python

from sessiondb._formats.findings import Fields
from sessiondb._formats.messages import to_json
from sessiondb._formats.names import stored_name
from sessiondb.types import Message
from sessiondb_engine.providers import parts as ours
from sessiondb_engine.providers.json_values import fingerprint
from sessiondb_engine.providers.projector import Projector, attach_payload

from ._encoding import MESSAGES

FORMAT = "pydantic_ai"
# On an entry's first message, which has the entry's id and its payload.
PARENT = "parent_entry"


def to_messages(entry: ConversationEntry) -> list[Fields]:
    """At least one, so that a fork can be made at any entry."""
    # Reading it back refuses now what could never be loaded, and renews deprecated parts.
    (message,) = MESSAGES.load([payload := MESSAGES.dump(entry.message)])
    role = "assistant" if isinstance(message, theirs.ModelResponse) else "user"
    prompts = [part for part in message.parts if isinstance(part, theirs.SystemPromptPart)]
    turns = [ours.Turn("system", [ours.Text(prompt.content)]) for prompt in prompts]
    said = [each for part in message.parts for each in _read(part)]
    if said or not turns:
        turns += ours.split(role, said)
    projected = Projector(id_prefix=f"{entry.id}-").project_turns(turns)
    attach_payload(projected[0], payload, FORMAT)
    projected[0]["metadata"][PARENT] = entry.parent_id or ""
    for position, fields in enumerate(projected):
        fields["id"] = f"{entry.id}.{position}" if position else entry.id
        fields["group_id"] = entry.id
        if message.timestamp:
            fields["timestamp"] = message.timestamp.astimezone(UTC)
    return projected


def to_entries(messages: Iterable[Message]) -> list[ConversationEntry]:
    firsts = [message for message in messages if message.payload_format == FORMAT]
    originals = MESSAGES.load([first.payload for first in firsts])
    return [
        ConversationEntry(id=first.id, parent_id=first.metadata[PARENT] or None, message=original)
        for first, original in zip(firsts, originals, strict=True)
    ]


def calls_of(entries: Iterable[ConversationEntry]) -> list[Fields]:
    """An edited history stores a response again, so a call is not known by its entry."""
    calls = []
    for response in (e.message for e in entries if isinstance(e.message, theirs.ModelResponse)):
        # Some providers give no id, and some give the same one again.
        began = response.timestamp.timestamp()
        name = f"pydantic-ai/{fingerprint(response.provider_response_id, response.run_id, began)}"
        calls += _call(name, response.model_name, response.usage, response.timestamp)
        for n, failed in enumerate(response.failed_attempts or ()):
            calls += _call(f"{name}/{n}", failed.model_name, failed.usage, failed.timestamp)
    return calls


def _call(
    call_id: str, model: str | None, usage: RequestUsage | None, at: datetime
) -> list[Fields]:
    if usage is None or not (usage.total_tokens or usage.cost):
        return []
    # Each of Pydantic AI's counts includes the more particular ones.
    counts = {
        "input_tokens": usage.input_tokens - usage.cache_read_tokens - usage.cache_write_tokens,
        "output_tokens": usage.output_tokens,
        "cache_read_tokens": usage.cache_read_tokens,
        "cache_write_5m_tokens": usage.cache_write_tokens - usage.cache_write_1h_tokens,
        "cache_write_1h_tokens": usage.cache_write_1h_tokens,
    }
    call: Fields = {name: max(0, count) for name, count in counts.items()}
    if usage.cost is not None and usage.cost >= 0:
        call["cost_usd"] = float(usage.cost)
    model = model and stored_name(model)
    return [call | {"call_id": call_id, "model": model, "timestamp": at.astimezone(UTC)}]


def _read(part: Any) -> Iterator[ours.Part]:
    """What a person would read of it. The parts that only steer the framework give nothing."""
    match part:
        case str():
            yield ours.Text(part)
        case theirs.TextPart() | theirs.TextContent() | theirs.CompactionPart():
            yield ours.Text(part.content or "")
        case theirs.SpeechPart():
            yield ours.Text(part.transcript or "[audio]")
        case theirs.ThinkingPart():
            yield ours.Reasoning(part.content)
        case theirs.UserPromptPart() | theirs.FilePart():
            items = part.content if isinstance(part.content, list | tuple) else [part.content]
            for item in items:
                yield from _read(item)
        case theirs.BinaryContent():
            yield ours.Media.at("", b"", part.media_type)
        case theirs.ImageUrl():
            yield ours.Media("image")
        case theirs.FileUrl() | theirs.UploadedFile():
            yield ours.Media("file")
        case theirs.BaseToolCallPart():
            is_hosted = isinstance(part, theirs.NativeToolCallPart)
            arguments = part.args if isinstance(part.args, str) else _json(part.args or {})
            yield ours.Call(part.tool_call_id, part.tool_name, arguments, is_hosted)
        case theirs.BaseToolReturnPart():
            content: list[ours.Part] = []
            for item in part.content_items() if part.files else [part.content]:
                is_readable = isinstance(item, str) or theirs.is_multi_modal_content(item)
                content += _read(item if is_readable else _json(item))
            yield ours.Result(part.tool_call_id, part.tool_name, content, part.outcome != "success")
        case theirs.RetryFeedbackPart():
            yield ours.Text(part.model_response())


def _json(value: Any) -> str:
    return to_json(to_jsonable_python(value, bytes_mode="base64", serialize_unknown=True)).decode()
