"""Gemini's usage, and ADK's, which puts the usage of every provider in the same shape."""

import re
from dataclasses import replace
from typing import Any

from ..parts import Json
from .calls import Call
from .counts import count, objects_at, separate

_CAPITAL = re.compile(r"[A-Z]")


def read(usage: Json, response: Json) -> list[Call]:
    usage = _snake_cased(usage)
    prompt = count(usage, "prompt_token_count") + count(usage, "tool_use_prompt_token_count")
    # The Live API has `response` for `candidates`.
    output = count(usage, "candidates_token_count", "response_token_count")
    thoughts, total = count(usage, "thoughts_token_count"), count(usage, "total_token_count")
    # Gemini counts thoughts apart from the output. Through LiteLLM they are a part of it.
    if total != prompt + output or thoughts > output:
        output += thoughts
    # With grounding, the cached count can be far above the prompt that it is a part of.
    cached = count(usage, "cached_content_token_count")
    is_credible = cached <= prompt or total - prompt - output >= cached
    made = ("candidates_tokens_details", "response_tokens_details")
    call = separate(
        "prompt_token_count",
        prompt=prompt,
        output=output,
        total=total,
        read=cached if is_credible else 0,
        written=count(response, "cache_creation_token_count", "cacheCreationTokenCount")
        or count(usage, "cache_creation_input_tokens"),
        audio_input=_of_modality(
            usage, "AUDIO", "prompt_tokens_details", "tool_use_prompt_tokens_details"
        ),
        audio_read=_of_modality(usage, "AUDIO", "cache_tokens_details"),
        audio_output=_of_modality(usage, "AUDIO", *made),
        image_output=_of_modality(usage, "IMAGE", *made),
    )
    return [call if is_credible else replace(call, is_priceable=False)]


def _of_modality(usage: Json, modality: str, *lists: str) -> int:
    rows = [row for name in lists for row in objects_at(usage, name)]
    return sum(
        count(row, "token_count", "tokenCount") for row in rows if row.get("modality") == modality
    )


def _snake_cased(usage: Json) -> dict[str, Any]:
    """The API's JSON is in camel case, and the Python SDK's fields are not."""
    return {
        _CAPITAL.sub(lambda letter: f"_{letter[0].lower()}", str(key)): value
        for key, value in usage.items()
    }
