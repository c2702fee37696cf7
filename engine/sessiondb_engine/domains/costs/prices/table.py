"""A user's own table of rates."""

from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from typing import Any

from sessiondb_engine.core.validation import invalid
from sessiondb_engine.errors import quote
from sessiondb_engine.providers.usage import TOKEN_FIELD_OF_RATE, Call

from .model_names import spellings

# Dollars for one token, or one search, by the name of the rate.
_Rates = dict[str, Fraction]

_TOKENS_PER_RATE = 1_000_000
_SEARCHES_PER_RATE = 1_000


class Table:
    def __init__(self, table: Mapping[Any, Any]) -> None:
        self._models = {
            str(model).strip().lower(): _read_model(f"prices[{quote(str(model))}]", rates)
            for model, rates in table.items()
        }

    def quote(self, call: Call, time: datetime | None) -> Fraction | None:
        name = next((name for name in spellings(call.model) if name in self._models), None)
        rates = None if name is None else self._models[name].get(call.tiers)
        used = [each for amounts in call.passes for each in amounts.items()]
        if rates is None or any(rate not in rates for rate, _ in used):
            return None
        return Fraction(sum(rates[rate] * count for rate, count in used))


def _read_model(where: str, given: object) -> dict[frozenset[str], _Rates]:
    """The rates of each combination of tiers. The standard ones are those of no tier."""
    standard = dict(_require_rates(where, given))
    tiers = standard.pop("tiers", {})
    if not isinstance(tiers, Mapping):
        raise invalid(f"{where}['tiers']", "must be a dict, such as {'batch': {'input': 1.5}}.")
    by_tiers = {frozenset[str](): _read_rates(where, standard)} if standard else {}
    for name, rates in tiers.items():
        names = frozenset(each.strip() for each in str(name).lower().split("+"))
        by_tiers[names] = _read_rates(f"{where}['tiers'][{quote(str(name))}]", rates)
    return by_tiers


def _read_rates(where: str, given: object) -> _Rates:
    rates = {}
    for name, rate in _require_rates(where, given).items():
        if name not in TOKEN_FIELD_OF_RATE:
            choices = ", ".join(TOKEN_FIELD_OF_RATE)
            raise invalid(where, f"has a rate for {quote(str(name))}. Choose from: {choices}.")
        try:
            exact = Fraction(str(rate))
        except (ValueError, ZeroDivisionError):
            exact = None
        is_of_tokens = TOKEN_FIELD_OF_RATE[name] is not None
        if exact is None or exact < 0:
            unit = "a million tokens" if is_of_tokens else "a thousand searches"
            problem = f"has {quote(str(rate))} for {name}."
            raise invalid(where, f"{problem} Give the dollars for {unit}, 0 or more.")
        rates[name] = exact / (_TOKENS_PER_RATE if is_of_tokens else _SEARCHES_PER_RATE)
    return rates


def _require_rates(where: str, given: object) -> Mapping[Any, Any]:
    if not isinstance(given, Mapping):
        raise invalid(where, "must be a dict of rates, such as {'input': 3, 'output': 15}.")
    return given
