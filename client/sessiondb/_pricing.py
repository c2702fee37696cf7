"""Prices the calls that are recorded without a cost. It never uses the network."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import UTC
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal

from google.protobuf.message import Message

from sessiondb_engine.core.validation import invalid
from sessiondb_engine.domains.costs.amounts import MAX_CALL_NANO_USD, NANO_USD_PER_USD, TOKEN_FIELDS
from sessiondb_engine.errors import FailedPrecondition, quote
from sessiondb_proto.v1.costs_pb2 import RecordUsageRequest

PriceSource = Mapping[str, Mapping[str, float | Decimal | str]] | Literal["genai-prices"]
Prices = PriceSource | Sequence[PriceSource] | None

# What a call cost in dollars, or None if that is not known.
_Quote = Callable[[RecordUsageRequest], Fraction | None]

_TOKENS_PER_RATE = 1_000_000
_FIELD_OF_RATE = {field.removesuffix("_tokens"): field for field in TOKEN_FIELDS}
_RELEASE_DATE = re.compile(r"[-@]\d{4}-?\d\d-?\d\d$")


class Pricer:
    def __init__(self, prices: Prices) -> None:
        sources = () if prices is None else prices if isinstance(prices, list | tuple) else [prices]
        self._quotes = [_open_source(source) for source in sources]

    def __bool__(self) -> bool:
        """Whether it has any prices."""
        return bool(self._quotes)

    def fill_in_cost(self, request: Message) -> None:
        """Leaves alone every request but a RecordUsage that has a model and no cost."""
        if not self._quotes or not isinstance(request, RecordUsageRequest):
            return
        is_valid = all(getattr(request, field) >= 0 for field in TOKEN_FIELDS)
        if request.HasField("cost") or not request.model or not is_valid:
            return
        for ask in self._quotes:
            if (dollars := ask(request)) is not None:
                # An absurd cost must still fit in the field, for the store to refuse it.
                request.cost_nano_usd = min(
                    round(dollars * NANO_USD_PER_USD), MAX_CALL_NANO_USD + 1
                )
                return


def _open_source(source: object) -> _Quote:
    if isinstance(source, Mapping):
        return _table_quote(source)
    if source == "genai-prices":
        return _genai_prices_quote()
    raise invalid("prices", "must be a dict of rates by model, 'genai-prices', or a list of those.")


def _table_quote(table: Mapping[Any, Any]) -> _Quote:
    by_model = {
        str(model).strip().lower(): _read_rates(f"prices[{quote(str(model))}]", rates)
        for model, rates in table.items()
    }

    def ask(call: RecordUsageRequest) -> Fraction | None:
        # Never by prefix: a model's name often begins with that of a dearer one.
        model = call.model.strip().lower()
        rates = by_model.get(model) or by_model.get(_RELEASE_DATE.sub("", model))
        used = {field: count for field in TOKEN_FIELDS if (count := getattr(call, field))}
        if rates is None or not used.keys() <= rates.keys():
            return None
        return Fraction(sum(rates[field] * used[field] for field in used), _TOKENS_PER_RATE)

    return ask


def _read_rates(where: str, given: object) -> dict[str, Fraction]:
    if not isinstance(given, Mapping):
        raise invalid(where, "must be a dict of rates, such as {'input': 3, 'output': 15}.")
    rates = {}
    for name, rate in given.items():
        if name not in _FIELD_OF_RATE:
            choices = ", ".join(_FIELD_OF_RATE)
            raise invalid(where, f"has a rate for {quote(str(name))}. Choose from: {choices}.")
        try:
            exact = Fraction(str(rate))
        except (ValueError, ZeroDivisionError):
            exact = None
        if exact is None or exact < 0:
            problem = f"has {quote(str(rate))} for {name}."
            raise invalid(where, f"{problem} Give the dollars for a million tokens, 0 or more.")
        rates[_FIELD_OF_RATE[name]] = exact
    return rates


def _genai_prices_quote() -> _Quote:
    try:
        import genai_prices
    except ImportError:
        raise FailedPrecondition(
            "EXTRA_NOT_INSTALLED",
            "prices names genai-prices, which is not installed. "
            "Run: pip install 'sessiondb[prices]'",
        ) from None

    def ask(call: RecordUsageRequest) -> Fraction | None:
        written = call.cache_write_5m_tokens + call.cache_write_1h_tokens
        try:
            # Its counts nest, where ours do not overlap.
            usage = genai_prices.Usage(
                input_tokens=call.input_tokens + call.cache_read_tokens + written,
                output_tokens=call.output_tokens,
                cache_read_tokens=call.cache_read_tokens,
                cache_write_tokens=written,
                cache_write_1h_tokens=call.cache_write_1h_tokens,
            )
            when = call.timestamp.ToDatetime(UTC) if call.HasField("timestamp") else None
            price = genai_prices.calc_price(usage, call.model.strip(), genai_request_timestamp=when)
        except (LookupError, ValueError, OverflowError):
            return None
        # It also answers 0 for a model that it lists without a price for tokens.
        return Fraction(price.total_price) or None

    return ask
