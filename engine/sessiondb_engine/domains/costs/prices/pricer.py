"""Asks each source of prices in turn."""

from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from fractions import Fraction
from typing import Any, Literal

from sessiondb_engine.core.validation import invalid
from sessiondb_engine.providers.usage import Call

from ..amounts import MAX_CALL_NANO_USD, NANO_USD_PER_USD
from .catalogue import Catalogue
from .table import Table

PriceSource = Mapping[str, Mapping[str, Any]] | Literal["genai-prices"]
Prices = PriceSource | Sequence[PriceSource] | None

# What a call cost in dollars, or None if that is not known.
_Quote = Callable[[Call, datetime | None], Fraction | None]


class Pricer:
    def __init__(self, prices: Prices) -> None:
        sources = () if prices is None else prices if isinstance(prices, list | tuple) else [prices]
        self._quotes = [_open_source(source) for source in sources]

    def __bool__(self) -> bool:
        """Whether it has any prices."""
        return bool(self._quotes)

    def price(self, call: Call, time: datetime | None) -> int | None:
        """In nano-dollars, at the prices of that time or else of now."""
        for quote in self._quotes if call.model and call.is_priceable else ():
            if (dollars := quote(call, time)) is not None:
                # An absurd cost must still fit in a field, for the store to refuse it.
                return min(round(dollars * NANO_USD_PER_USD), MAX_CALL_NANO_USD + 1)
        return None


def _open_source(source: object) -> _Quote:
    if isinstance(source, Mapping):
        return Table(source).quote
    if source == "genai-prices":
        return Catalogue().quote
    raise invalid("prices", "must be a dict of rates by model, 'genai-prices', or a list of those.")
