"""OpenAI's usage, and that of the servers and SDKs that borrow its shape."""

from collections import Counter
from dataclasses import replace

from ..json_values import object_at, text_at
from ..parts import Json
from .calls import Call, UsageError, amounts
from .counts import count, objects_at, separate

_MOST_BILLED_USD = 1_000_000
_AGENTS_DETAILS = ("cached_tokens", "cache_write_tokens", "reasoning_tokens", "audio_tokens")


def read_chat(usage: Json, response: Json) -> list[Call]:
    details, made = "prompt_tokens_details", "completion_tokens_details"
    call = separate(
        "prompt_tokens",
        prompt=count(usage, "prompt_tokens"),
        output=count(usage, "completion_tokens"),
        total=count(usage, "total_tokens"),
        reasoning=count(usage, f"{made}.reasoning_tokens", "reasoning_tokens"),
        # After OpenAI's names come those of LiteLLM, DeepSeek and Moonshot.
        read=count(
            usage,
            f"{details}.cached_tokens",
            "cache_read_input_tokens",
            "prompt_cache_hit_tokens",
            "cached_tokens",
        ),
        written=count(
            usage,
            f"{details}.cache_write_tokens",
            f"{details}.cache_creation_tokens",
            "cache_creation_input_tokens",
        ),
        written_1h=count(
            usage, f"{details}.cache_creation_token_details.ephemeral_1h_input_tokens"
        ),
        written_12h=count(usage, f"{details}.cache_write_tokens_details.ttl_12h_tokens"),
        audio_input=count(usage, f"{details}.audio_tokens"),
        audio_output=count(usage, f"{made}.audio_tokens"),
        image_output=count(usage, f"{made}.image_tokens"),
    )
    call = _with_searches(call, count(usage, "server_tool_use.web_search_requests"))
    return [replace(call, billed_usd=_billed(usage))]


def read_responses(usage: Json, response: Json) -> list[Call]:
    """Also reads the usage of the Agents SDKs, the Realtime API, Codex and Pydantic AI."""
    usage = _from_javascript(usage) if "inputTokensDetails" in usage else usage
    whole, requests = _read_response(usage), count(usage, "requests")
    if requests > 1:
        entries = [_read_response(each) for each in objects_at(usage, "request_usage_entries")]
        if sum(entry.total_tokens for entry in entries) == whole.total_tokens:
            return entries
    whole = _with_searches(whole, count(response, "tool_usage.web_search.num_requests"))
    return [replace(whole, billed_usd=_billed(usage), is_sum=requests > 1), *_drawing(response)]


def _from_javascript(usage: Json) -> Json:
    """The Agents SDK for JavaScript has a list of details, with one for each request."""

    def details(key: str) -> Counter[str]:
        total: Counter[str] = Counter()
        for each in objects_at(usage, key) or [object_at(usage, key)]:
            total.update({name: count(each, name) for name in _AGENTS_DETAILS})
        return total

    entries = objects_at(usage, "requestUsageEntries")
    return {
        "requests": usage.get("requests"),
        "input_tokens": usage.get("inputTokens"),
        "output_tokens": usage.get("outputTokens"),
        "total_tokens": usage.get("totalTokens"),
        "input_tokens_details": details("inputTokensDetails"),
        "output_tokens_details": details("outputTokensDetails"),
        "request_usage_entries": list(map(_from_javascript, entries)),
    }


def _read_response(usage: Json) -> Call:
    # The Realtime API has `token` where the others have `tokens`.
    plural = "" if "input_token_details" in usage else "s"
    details, made = f"input_token{plural}_details", f"output_token{plural}_details"
    return separate(
        "input_tokens",
        prompt=count(usage, "input_tokens"),
        output=count(usage, "output_tokens"),
        # Codex fills its total with the size of the context window when that overflows.
        total=0 if "cached_input_tokens" in usage else count(usage, "total_tokens"),
        reasoning=count(usage, f"{made}.reasoning_tokens"),
        read=count(usage, f"{details}.cached_tokens", "cached_input_tokens", "cache_read_tokens"),
        written=count(
            usage, f"{details}.cache_write_tokens", "cache_write_input_tokens", "cache_write_tokens"
        ),
        written_12h=count(usage, f"{details}.cache_write_tokens_details.ttl_12h_tokens"),
        audio_input=count(usage, f"{details}.audio_tokens", "input_audio_tokens"),
        audio_read=count(
            usage, f"{details}.cached_tokens_details.audio_tokens", "cache_audio_read_tokens"
        ),
        audio_output=count(usage, f"{made}.audio_tokens", "output_audio_tokens"),
        image_output=count(usage, f"{made}.image_tokens"),
    )


def _drawing(response: Json) -> list[Call]:
    """The image tool calls a model of its own, whose tokens are not in the response's usage."""
    usage = object_at(response, "tool_usage", "image_gen")
    call = _read_response(usage)
    if not call.total_tokens:
        return []
    tools = [t for t in objects_at(response, "tools") if t.get("type") == "image_generation"]
    model = (text_at(tools[0], "model") if tools else "") or "image_generation"
    # An image that is given to it costs more than text, and there is no rate for that.
    is_priceable = not count(usage, "input_tokens_details.image_tokens")
    return [replace(call, model=model, is_priceable=is_priceable)]


def _with_searches(call: Call, searches: int) -> Call:
    return replace(call, passes=(amounts(**call.passes[0], web_search=searches),))


def _billed(usage: Json) -> float | None:
    """OpenRouter says what it charged. With the user's own key, that is only its fee."""
    cost = usage.get("cost")
    if usage.get("is_byok") or isinstance(cost, bool) or not isinstance(cost, int | float):
        return None
    if not 0 <= cost <= _MOST_BILLED_USD:
        raise UsageError(f"cost is not from 0 to {_MOST_BILLED_USD:,} dollars")
    return cost
