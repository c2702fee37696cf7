"""The calls to models that a request reports. A client with prices reads them the same way."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, Protocol

from sessiondb_engine.core.validation import invalid, require_json
from sessiondb_engine.errors import quote
from sessiondb_engine.providers import usage
from sessiondb_engine.providers.claude_code.entries import calls_in
from sessiondb_engine.providers.usage import Call, UsageError
from sessiondb_proto.v1.costs_pb2 import CallCost, RecordUsageRequest
from sessiondb_proto.v1.items_pb2 import ITEM_FORMAT_CLAUDE_CODE

from .amounts import TOKEN_FIELDS
from .reports import read_amounts


class ItemsRequest(Protocol):
    """A request that brings a provider's own items."""

    @property
    def session_id(self) -> str: ...
    @property
    def format(self) -> int: ...
    @property
    def skip_usage(self) -> bool: ...
    @property
    def model(self) -> str: ...
    @property
    def service_tier(self) -> str: ...
    @property
    def phase(self) -> int: ...
    @property
    def call_costs(self) -> Iterable[CallCost]: ...


def calls_of_report(request: RecordUsageRequest) -> list[Call]:
    """At least one. Any after the first were nested in it, or are further steps of one run."""
    if request.format and request.format not in usage.FORMATS:
        choices = ", ".join(usage.FORMATS)
        raise invalid("format", f"is {quote(request.format)}. Use one of: {choices}.")
    if request.usage:
        calls = _read_usage(request)
    elif request.format:
        raise invalid("usage", "is missing. Give the response's usage, or leave format out.")
    else:
        counts = read_amounts(request, "")
        by_rate = {field.removesuffix("_tokens"): getattr(counts, field) for field in TOKEN_FIELDS}
        calls = [Call((usage.amounts(**by_rate),))]
    if call_id := request.call_id.strip():
        calls = usage.named(calls, call_id)
    return _as_told(calls, request)


def calls_of_items(request: ItemsRequest, items: Iterable[tuple[int, Any]]) -> list[Call]:
    """Takes each parsed item with its index. Usage that counts nothing is no call."""
    calls = []
    find = calls_in if request.format == ITEM_FORMAT_CLAUDE_CODE else _calls_in_item
    for index, item in () if request.skip_usage else items:
        try:
            found = find(item, request.session_id)
        except UsageError as error:
            raise invalid(
                f"items[{index}]", f"has usage in which {error}. Mend it, or leave it out."
            ) from None
        calls += [call for call in _as_told(found, request) if any(call.passes)]
    return calls


def _calls_in_item(item: Any, session_id: str) -> list[Call]:
    return usage.find_calls(item, scope=session_id)


def _read_usage(request: RecordUsageRequest) -> list[Call]:
    for field in TOKEN_FIELDS:
        if getattr(request, field):
            raise invalid("usage", f"and {field} exclude each other. Give one.")
    require_json(request.usage, "usage")
    try:
        return usage.read_calls(json.loads(request.usage), request.format, request.session_id)
    except (UsageError, ValueError) as error:
        raise invalid(
            "usage", f"cannot be read: {error}. Give a response, or its usage, as it came."
        ) from None


def _as_told(calls: Sequence[Call], request: RecordUsageRequest | ItemsRequest) -> list[Call]:
    """With the request's model and tier. A nested call to another model keeps its own."""
    model = request.model.strip()
    tiers = usage.tiers_in({"service_tier": request.service_tier})
    return [
        replace(
            call,
            model=model if model and call.model == calls[0].model else call.model,
            tiers=call.tiers | tiers,
        )
        for call in calls
    ]
