"""The usage of LangChain and of the AI SDK, which each give every provider's one shape."""

from dataclasses import replace

from ..json_values import object_at
from ..parts import Json
from .calls import Call
from .counts import count, separate

# LangChain's OpenAI models put one of these before the name of each detail.
_LANGCHAIN_TIERS = ("priority", "flex")


def read_langchain(usage: Json, response: Json) -> list[Call]:
    details, made = "input_token_details", "output_token_details"
    tiers = [tier for tier in _LANGCHAIN_TIERS if tier in object_at(usage, details)]
    prefixes = ("", *(f"{tier}_" for tier in _LANGCHAIN_TIERS))

    def detail(parent: str, name: str) -> int:
        return count(usage, *(f"{parent}.{prefix}{name}" for prefix in prefixes))

    for_an_hour = count(usage, f"{details}.ephemeral_1h_input_tokens")
    by_lifetime = for_an_hour + count(usage, f"{details}.ephemeral_5m_input_tokens")
    call = separate(
        "input_tokens",
        prompt=count(usage, "input_tokens"),
        output=count(usage, "output_tokens"),
        total=count(usage, "total_tokens"),
        reasoning=detail(made, "reasoning"),
        read=detail(details, "cache_read"),
        written=max(detail(details, "cache_creation"), by_lifetime),
        written_1h=for_an_hour,
        audio_input=count(usage, f"{details}.audio"),
        audio_output=count(usage, f"{made}.audio"),
    )
    return [replace(call, tiers=frozenset(tiers))]


def read_ai_sdk(usage: Json, response: Json) -> list[Call]:
    """Version 6 has the details, version 5 has flat fields, and version 4 has OpenAI's words."""
    prompt = count(usage, "inputTokens", "promptTokens")
    output, total = count(usage, "outputTokens", "completionTokens"), count(usage, "totalTokens")
    metadata = object_at(response, "providerMetadata")
    read = count(usage, "inputTokenDetails.cacheReadTokens", "cachedInputTokens") or count(
        metadata, "anthropic.cacheReadInputTokens", "openai.cachedPromptTokens"
    )
    written = count(usage, "inputTokenDetails.cacheWriteTokens") or count(
        metadata, "anthropic.cacheCreationInputTokens", "bedrock.usage.cacheWriteInputTokens"
    )
    # Before version 6, the input of these two leaves out the cache, and so does their total.
    is_cache_apart = "anthropic" in metadata or "bedrock" in metadata or prompt < read + written
    if is_cache_apart and "inputTokenDetails" not in usage:
        prompt, total = prompt + read + written, 0
    call = separate(
        "inputTokens",
        prompt=prompt,
        output=output,
        total=total,
        reasoning=count(usage, "outputTokenDetails.reasoningTokens", "reasoningTokens"),
        read=read,
        written=written,
    )
    return [call]
