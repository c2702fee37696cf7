"""Puts a client's own prices on the calls that its requests report."""

import json
from contextlib import suppress
from datetime import UTC
from typing import Any

from google.protobuf.message import Message

from sessiondb_engine.domains.costs import prices
from sessiondb_engine.domains.costs.prices import Prices, PriceSource
from sessiondb_engine.domains.costs.reported_calls import calls_of_items, calls_of_report
from sessiondb_engine.errors import Error
from sessiondb_proto.v1.costs_pb2 import RecordUsageRequest

__all__ = ["PriceSource", "Pricer", "Prices"]


class Pricer(prices.Pricer):
    def fill_in_cost(self, request: Message) -> None:
        """Leaves alone a request that reports no call, or that has its cost already."""
        if self and "call_costs" in request.DESCRIPTOR.fields_by_name:
            with suppress(Error, ValueError, RecursionError):  # The store will say what is wrong.
                self._fill_in(request)

    def _fill_in(self, request: Any) -> None:
        time = None
        if not isinstance(request, RecordUsageRequest):
            # Most items are plain messages, and need not be parsed.
            texts = [each for each in enumerate(request.items) if "usage" in each[1].lower()]
            calls = calls_of_items(request, ((index, json.loads(text)) for index, text in texts))
        elif request.HasField("cost"):
            return
        else:
            calls = calls_of_report(request)
            time = request.timestamp.ToDatetime(UTC) if request.HasField("timestamp") else None
        given = {each.index for each in request.call_costs}
        for index, call in enumerate(calls):
            if index in given or (cost := self.price(call, call.time or time)) is None:
                continue
            if isinstance(request, RecordUsageRequest) and not request.usage:
                request.cost_nano_usd = cost  # Which a server of any release reads.
            else:
                total = call.total_tokens
                request.call_costs.add(index=index, total_tokens=total, cost_nano_usd=cost)
