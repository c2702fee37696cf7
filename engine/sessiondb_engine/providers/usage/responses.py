"""Finds the usage in a response, tells its format, and names the calls that it reports."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ...core.text import whole_characters
from ...limits import MAX_ID_BYTES
from ..codecs import LANGCHAIN
from ..json_values import fingerprint, object_at, text_at
from ..parts import Json
from . import anthropic, bedrock, frameworks, gemini, openai
from .calls import Call, UsageError
from .counts import MAX_CALL_TOKENS, objects_at, tiers_in

_READERS: dict[str, Callable[[Json, Json], list[Call]]] = {
    "openai_chat": openai.read_chat,
    "openai_responses": openai.read_responses,
    "anthropic": anthropic.read,
    "gemini": gemini.read,
    "bedrock": bedrock.read,
    "ai_sdk": frameworks.read_ai_sdk,
    "langchain": frameworks.read_langchain,
}
FORMATS = tuple(_READERS)

# The first row that has a key of the usage gives the formats that it can be in.
_FORMATS_BY_KEY = (
    ("prompt_tokens completion_tokens", ("openai_chat",)),
    ("input_tokens_details inputTokensDetails cached_input_tokens", ("openai_responses",)),
    ("cache_read_tokens cache_write_tokens", ("openai_responses",)),  # Pydantic AI's.
    ("input_token_details output_token_details", ("langchain",)),
    ("cache_read_input_tokens cache_creation_input_tokens iterations", ("anthropic",)),
    ("input_tokens output_tokens", ("anthropic", "openai_responses", "langchain")),
    ("cacheReadInputTokens cacheWriteInputTokens", ("bedrock",)),
    ("inputTokenDetails cachedInputTokens reasoningTokens promptTokens", ("ai_sdk",)),
    ("inputTokens outputTokens", ("bedrock", "ai_sdk")),
)
_GEMINI_ENDINGS = ("TokenCount", "_token_count")
_USAGE_PATHS = (
    ("usage_metadata",),
    ("usageMetadata",),
    ("totalUsage",),
    ("usage",),
    ("metadata", "totalUsage"),
    ("metadata", "usage"),
)
# Where a framework keeps the provider's own usage, which says more than the framework's.
_RAW_USAGE_PATHS = (
    ("usage", "raw"),
    ("raw_usage",),
    ("providerMetadata", "anthropic", "usage"),
    ("response_metadata", "usage"),
    ("response_metadata", "token_usage"),
)
_ALL_USAGE_PATHS = (*_USAGE_PATHS, *_RAW_USAGE_PATHS)
# Where a response lies in a line of a batch's results, a stream's event or a saved message.
_WRAPPER_PATHS = (
    ("response", "body"),
    ("result", "message"),
    ("response",),
    ("message",),
    ("data",),
    ("kwargs",),
)
_MODEL_PATHS = (
    ("model",),
    ("modelVersion",),
    ("model_version",),
    ("response", "modelId"),
    ("model", "modelId"),
    ("response_metadata", "model_name"),
    ("response_metadata", "model"),
    ("metadata", "model"),
)
_ID_PATHS = (
    ("responseId",),
    ("response_id",),
    ("response", "id"),
    ("response_metadata", "id"),
    ("ResponseMetadata", "RequestId"),
    ("$metadata", "requestId"),
)
# The Agents SDK puts this where a model gave no id.
_NO_ID = "__fake_id__"
# A shorter id of a message, such as "1", is the application's own and recurs in other sessions.
_UNIQUE_ID_CHARACTERS = 16


def read_calls(value: Any, format: str = "", scope: str = "") -> list[Call]:
    """Reads a usage object, or a whole response. Raises UsageError if it is neither.

    With no `format`, the usage's fields tell it. `scope` is as for `find_calls`.
    """
    if not isinstance(value, dict):
        raise UsageError(f"it is {type(value).__name__}, where an object was expected")
    response = _unwrapped(value)
    if not (_usage_in(response) or _steps_in(response)):
        value = response = {**value, "usage": value}
    formats = _formats_of(_usage_in(response))
    if format and formats and format not in formats:
        raise UsageError(f"its fields are those of {formats[0]}, not of {format}")
    if not (calls := find_calls(value, format, scope)):
        raise UsageError("it has no count of tokens that is known")
    return calls


def find_calls(item: Any, format: str = "", scope: str = "") -> list[Call]:
    """The calls that a response or a message reports, which may be none.

    `scope`, such as a session's id, makes a call's id out of a message's id that is not unique.
    """
    response = _unwrapped(item) if isinstance(item, dict) else {}
    steps = _steps_in(response) or [response]
    calls = [call for step in steps for call in _read(step, format, scope)]
    if response is not item and calls and "custom_id" in item:
        return [replace(call, tiers=call.tiers | {"batch"}) for call in calls]
    return calls


def named(calls: Sequence[Call], call_id: str) -> list[Call]:
    """Gives the first call this id, and the others ids that are made from it."""
    return [replace(call, id=_id_at(position, call_id)) for position, call in enumerate(calls)]


def _id_at(position: int, call_id: str) -> str:
    return f"{call_id}/{position}" if position and call_id else call_id


def _read(response: Json, format: str, scope: str) -> list[Call]:
    if not (usage := _usage_in(response)):
        return []
    calls = _read_usage(usage, response, format)
    beside = [
        response,
        usage,
        object_at(response, "response_metadata"),
        object_at(response, "providerMetadata", "openai"),
    ]
    for path in _RAW_USAGE_PATHS:
        if path[0] not in response or not (raw := object_at(response, *path)):
            continue
        fuller = _read_usage(raw, response, "")
        # Where a framework has added up several responses, it keeps the raw usage of one.
        if fuller and _total_tokens(fuller) >= _total_tokens(calls):
            calls = [replace(fuller[0], tiers=_tiers_of(calls)), *fuller[1:]]
        beside.append(raw)
    model, tiers = _first_text(response, _MODEL_PATHS), tiers_in(*beside)
    call_id = whole_characters(_call_id(response, scope))
    return [
        _storable(
            replace(
                call,
                id=_id_at(position, call_id),
                model=whole_characters(call.model or model),
                tiers=call.tiers | tiers,
            )
        )
        for position, call in enumerate(calls)
    ]


def _storable(call: Call) -> Call:
    """Refuses here what the store would, so that an adapter can store the message without it."""
    if max(len(call.id.encode()), len(call.model.encode())) > MAX_ID_BYTES:
        raise UsageError(f"the id or the model is longer than {MAX_ID_BYTES:,} bytes")
    if max(call.tokens.values(), default=0) > MAX_CALL_TOKENS:
        raise UsageError(f"the counts come to more than {MAX_CALL_TOKENS:,} tokens")
    return call


def _read_usage(usage: Json, response: Json, format: str) -> list[Call]:
    formats = _formats_of(usage)
    return _READERS[format if format in formats else formats[0]](usage, response) if formats else []


def _formats_of(usage: Json) -> tuple[str, ...]:
    if not usage:
        return ()
    if "cached_tokens" in object_at(usage, "input_token_details"):  # The Realtime API's.
        return ("openai_responses",)
    return _formats_with(tuple(usage))


@lru_cache(maxsize=64)
def _formats_with(names: tuple[str, ...]) -> tuple[str, ...]:
    if any(str(name).endswith(_GEMINI_ENDINGS) for name in names):
        return ("gemini",)
    rows = (formats for keys, formats in _FORMATS_BY_KEY if set(names) & set(keys.split()))
    return next(rows, ())


def _usage_in(response: Json) -> Json:
    found = (object_at(response, *path) for path in _ALL_USAGE_PATHS if path[0] in response)
    return next(filter(_formats_of, found), {})


def _steps_in(response: Json) -> list[Json]:
    """A result of the AI SDK has a response for each step, and LangChain's has its message."""
    steps = LANGCHAIN.items_in(response) or objects_at(response, "steps")
    return list(filter(_usage_in, map(_unwrapped, steps)))


def _unwrapped(value: Json) -> Json:
    return next(filter(_usage_in, (object_at(value, *p) for p in ((), *_WRAPPER_PATHS))), value)


def _call_id(response: Json, scope: str) -> str:
    if given := _first_text(response, _ID_PATHS):
        return "" if given == _NO_ID else given
    own = text_at(response, "id")
    if response.get("system_fingerprint") == "fp_ollama":  # Which draws from 1,000 ids.
        return f"{own}/{response.get('created')}"
    is_message = "usage" not in response
    if own and is_message and len(own) < _UNIQUE_ID_CHARACTERS:
        return f"derived_{fingerprint(own, scope)}"
    return own


def _first_text(response: Json, paths: Sequence[tuple[str, ...]]) -> str:
    return next(
        filter(None, (text_at(response, *path) for path in paths if path[0] in response)), ""
    )


def _total_tokens(calls: Sequence[Call]) -> int:
    return sum(call.total_tokens for call in calls)


def _tiers_of(calls: Sequence[Call]) -> frozenset[str]:
    return frozenset(tier for call in calls for tier in call.tiers)
