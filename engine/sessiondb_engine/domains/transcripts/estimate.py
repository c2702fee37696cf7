"""The one token estimate."""

from collections.abc import Callable, Iterable
from functools import cache

from sessiondb_engine.core.validation import invalid
from sessiondb_engine.errors import FailedPrecondition
from sessiondb_proto.v1.transcripts_pb2 import Message

# Low enough that no sum overflows.
_MAX_TOKENS = 1_000_000_000
_WEIGHT_PER_TOKEN = 4
_DENSE_SCRIPT_WEIGHT = 6


def cost(message: Message, where: str) -> int:
    """The caller's own count if the message has one, and otherwise the estimate."""
    if not has_own_count(message):
        return estimate(message)
    if not 0 <= message.tokens <= _MAX_TOKENS:
        raise invalid(f"{where}.tokens", f"is {message.tokens}. Give 0 to {_MAX_TOKENS:,}.")
    return message.tokens


def estimate(message: Message) -> int:
    weight = weigh(message.content)
    for call in message.tool_calls:
        weight += weigh(call.arguments)
    return of_weight(weight)


def total(messages: Iterable[Message]) -> int:
    """For messages whose `tokens` have been filled in."""
    return sum(message.tokens for message in messages)


def require_room(needed: int, max_tokens: int, what: str) -> None:
    if needed > max_tokens:
        raise FailedPrecondition(
            "BUDGET_TOO_SMALL",
            f"What must stay ({what}) needs {needed:,} tokens, and max_tokens is {max_tokens:,}. "
            "Raise max_tokens, or make those shorter.",
            tokens_needed=needed,
        )


def of_text(text: str) -> int:
    return of_weight(weigh(text))


def of_weight(weight: int) -> int:
    return max(1, weight // _WEIGHT_PER_TOKEN)


def has_own_count(message: Message) -> bool:
    return message.HasField("tokens") and not message.tokens_estimated


def weigh(text: str) -> int:
    """Unlike tokens, weights add up."""
    if text.isascii():
        return len(text)
    return len(text) + (_DENSE_SCRIPT_WEIGHT - 1) * sum(map(len, _dense_runs()(text)))


@cache
def _dense_runs() -> Callable[[str], list[str]]:
    import regex  # Slow to import, and ASCII never needs it.

    return regex.compile(r"[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}]+").findall
