"""The usage of Bedrock's Converse API, and of Strands, which has that shape for every provider."""

from ..json_values import text_at
from ..parts import Json
from .calls import Call, amounts
from .counts import count, objects_at


def read(usage: Json, response: Json) -> list[Call]:
    prompt, output = count(usage, "inputTokens"), count(usage, "outputTokens")
    read, written = count(usage, "cacheReadInputTokens"), count(usage, "cacheWriteInputTokens")
    # Bedrock's input leaves out the cache. Where that of Strands includes it, the total shows so.
    is_all_in = prompt + output == count(usage, "totalTokens") and "stopReason" not in response
    if is_all_in and read + written <= prompt:
        prompt -= read + written
    lasting = [row for row in objects_at(usage, "cacheDetails") if row.get("ttl") == "1h"]
    for_an_hour = min(written, sum(count(row, "inputTokens") for row in lasting))
    counts = amounts(
        input=prompt,
        output=output,
        cache_read=read,
        cache_write_5m=written - for_an_hour,
        cache_write_1h=for_an_hour,
    )
    return [Call((counts,), model=text_at(response, "trace", "promptRouter", "invokedModelId"))]
