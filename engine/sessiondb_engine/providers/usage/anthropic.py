"""Anthropic's usage. Its input leaves out what was read from a cache or written to one."""

from ..json_values import text_at
from ..parts import Json
from .calls import Amounts, Call, amounts
from .counts import count, objects_at

# Iterations of these types are in the counts at the top of the usage. Others are not.
_REPLY_TYPES = ("message", "fallback_message")


def read(usage: Json, response: Json) -> list[Call]:
    """The call to the model that answered, then one for each other model that took part."""
    iterations = objects_at(usage, "iterations")
    replies = [each for each in iterations if each.get("type") in _REPLY_TYPES]
    model = text_at(replies[-1], "model") if replies else ""
    own_names = ("", model, text_at(response, "model"))

    whole = _amounts(usage)
    own = [_amounts(each) for each in replies if text_at(each, "model") in own_names]
    if sum(sum(each.values()) for each in own) < sum(whole.values()):
        own = [whole]
    others: dict[str, list[Amounts]] = {}
    declined = set()
    for iteration in iterations:
        name, is_reply = text_at(iteration, "model"), iteration.get("type") in _REPLY_TYPES
        if name not in own_names:
            others.setdefault(name, []).append(_amounts(iteration))
            if is_reply and not count(iteration, "output_tokens"):
                declined.add(name)
        elif not is_reply:
            own.insert(0, _amounts(iteration))
    # Fetching a page costs only its tokens.
    if searches := count(usage, "server_tool_use.web_search_requests"):
        own.insert(0, amounts(web_search=searches))

    # A refusal before any output reports its input, and is charged only for some reasons.
    is_declined = response.get("stop_reason") == "refusal" and "output" not in whole
    return [
        Call(tuple(own), model=text_at(response, "model") or model, is_priceable=not is_declined),
        *(
            Call(tuple(passes), model=name, is_priceable=name not in declined)
            for name, passes in others.items()
        ),
    ]


def _amounts(usage: Json) -> Amounts:
    for_an_hour = count(usage, "cache_creation.ephemeral_1h_input_tokens")
    by_lifetime = for_an_hour + count(usage, "cache_creation.ephemeral_5m_input_tokens")
    written = count(usage, "cache_creation_input_tokens") or by_lifetime
    return amounts(
        input=count(usage, "input_tokens"),
        output=count(usage, "output_tokens"),
        cache_read=count(usage, "cache_read_input_tokens"),
        cache_write_5m=max(0, written - for_an_hour),
        cache_write_1h=min(written, for_an_hour),
    )
