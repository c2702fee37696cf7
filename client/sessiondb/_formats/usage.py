"""Turns the usage that a transcript or a framework reports into arguments of `record_usage`."""

import json
import logging
from collections.abc import Iterator
from typing import Any

from sessiondb_engine.domains.costs.amounts import TOKEN_FIELDS
from sessiondb_engine.providers.usage import Call, UsageError, find_calls

from .findings import Damage, Fields, ModelCall, SessionDraft
from .names import stored_name

_PLAIN_RATES = frozenset(field.removesuffix("_tokens") for field in TOKEN_FIELDS)
# A response's other members are its content, which need not travel with its usage.
_CONTENT_KEYS = frozenset({"content", "choices", "candidates", "output", "tool_calls"})

logger = logging.getLogger("sessiondb")


def read_usage(
    session: SessionDraft, line: int, response: Any, known: Fields, context_window: int = 0
) -> Iterator[ModelCall | Damage]:
    """For an import. `known` has the other arguments. A count of nothing is no call."""
    try:
        calls = find_calls(response)
        if problem := next((call.contradiction for call in calls if call.contradiction), ""):
            raise UsageError(problem)
        arguments = _arguments(calls, response)
    except UsageError as error:
        yield unusable(line, error)
    else:
        if arguments:
            model = known.get("model") or calls[0].model
            fields = known | arguments | {"model": model}
            yield ModelCall(session, line, fields, calls[0], context_window)


def unusable(line: int, error: UsageError) -> Damage:
    advice = "Its tokens were not counted. Mend it and import again."
    return Damage(line, f"in the usage, {error}. {advice}")


def reported_usage(response: Any, call_id: str, model: str = "") -> list[Fields]:
    """For an adapter: one set of arguments, or none. Odd usage must not cost it a message."""
    try:
        calls = find_calls(response)
        arguments = _arguments(calls, response)
    except UsageError as error:
        logger.warning("A call to a model is not counted: in its usage, %s.", error)
        return []
    if not arguments:
        return []
    model = model or calls[0].model
    return [{"call_id": stored_name(call_id), "model": model and stored_name(model), **arguments}]


def _arguments(calls: list[Call], response: dict[str, Any]) -> Fields:
    """The five counts where they say it all, and otherwise the usage as it came."""
    if not any(call.total_tokens for call in calls):
        return {}
    first = calls[0]
    amounts = first.passes[0]
    if calls == [Call((amounts,), first.id, first.model)] and amounts.keys() <= _PLAIN_RATES:
        return dict.fromkeys(TOKEN_FIELDS, 0) | first.tokens
    try:
        brief = {key: value for key, value in response.items() if key not in _CONTENT_KEYS}
        return {"usage": json.dumps(brief, allow_nan=False, skipkeys=True, default=str)}
    except (ValueError, RecursionError):
        raise UsageError("a value has no form in JSON") from None
