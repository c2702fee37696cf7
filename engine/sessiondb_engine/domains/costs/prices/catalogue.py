"""The list prices in the package genai-prices.

Where it lacks a rate it falls back on another without saying so. Such answers are not taken.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from fractions import Fraction
from typing import TYPE_CHECKING

from sessiondb_engine.errors import FailedPrecondition
from sessiondb_engine.providers.usage import Amounts, Call

from .model_names import is_bedrock_id, segments

if TYPE_CHECKING:
    from genai_prices.types import PriceCalculation

# The package's counts nest, where ours do not overlap. Each of ours adds to all of these.
_COUNTS_OF_RATE = {
    "input": ("input_tokens",),
    "output": ("output_tokens",),
    "cache_read": ("input_tokens", "cache_read_tokens"),
    "cache_write_5m": ("input_tokens", "cache_write_tokens"),
    "cache_write_1h": ("input_tokens", "cache_write_tokens", "cache_write_1h_tokens"),
    "audio_input": ("input_tokens", "input_audio_tokens"),
    "audio_cache_read": (
        "input_tokens",
        "cache_read_tokens",
        "input_audio_tokens",
        "cache_audio_read_tokens",
    ),
    "audio_output": ("output_tokens", "output_audio_tokens"),
    "image_output": ("output_tokens", "output_image_tokens"),
    "web_search": ("web_searches",),
}
# These never cost what plain tokens do, so the model must have this price for them.
_PRICE_OF_RATE = {
    "cache_write_1h": "cache_write_1h_mtok",
    "audio_input": "input_audio_mtok",
    "audio_output": "output_audio_mtok",
    "image_output": "output_image_mtok",
    "web_search": "web_searches_kcount",
}
# OpenRouter charges other prices for these, and the package would match the plain model.
_VARIANTS = (":free", ":online", ":nitro", ":floor", ":extended", ":exacto")
# Prefixes that say how a provider was reached, and not which.
_ROUTES = frozenset({"litellm", "litellm_proxy", "any-llm", "models", "responses", "converse"})


class Catalogue:
    def __init__(self) -> None:
        try:
            import genai_prices
        except ImportError:
            raise FailedPrecondition(
                "EXTRA_NOT_INSTALLED",
                "prices names genai-prices, which is not installed. "
                "Run: pip install 'sessiondb[prices]'",
            ) from None
        self._package = genai_prices

    def quote(self, call: Call, time: datetime | None) -> Fraction | None:
        for provider, model in _listings(call.model):
            with suppress(LookupError):
                prices = [self._price(provider, model, call, each, time) for each in call.passes]
                known = [price for price in prices if price is not None]
                # It also answers 0 for a model that it lists without a price for tokens.
                return (sum(known, Fraction()) or None) if len(known) == len(prices) else None
        return None

    def _price(
        self, provider: str | None, model: str, call: Call, amounts: Amounts, time: datetime | None
    ) -> Fraction | None:
        """Raises LookupError if the model is not listed."""
        if not amounts.keys() <= _COUNTS_OF_RATE.keys():
            return None
        counts = Counter(input_tokens=0, output_tokens=0)
        for rate, amount in amounts.items():
            counts.update(dict.fromkeys(_COUNTS_OF_RATE[rate], amount))

        def calculate(tiers: frozenset[str]) -> "PriceCalculation":
            found: PriceCalculation = self._package.calc_price(
                self._package.Usage(**counts),
                model,
                provider_id=provider,
                genai_request_timestamp=time,
                price_context=_context(tiers),
            )
            return found

        try:
            found = calculate(call.tiers)
            standard = calculate(frozenset()) if call.tiers else found
        except (ValueError, OverflowError):
            return None
        # It has no rates for two tiers at once, and gives the standard ones for a tier it lacks.
        if len(call.tiers) > 1 or (call.tiers and found.model_price == standard.model_price):
            return None
        if not all(_has_price(found, rate) for rate in amounts):
            return None
        if call.is_sum and _is_long(found, counts["input_tokens"]):
            return None
        return Fraction(found.total_price)


def _listings(model: str) -> Iterator[tuple[str | None, str]]:
    """Each provider and name that the model may be listed under. None lets the package choose."""
    *prefixes, name = segments(model)
    prefixes = [prefix for prefix in prefixes if prefix not in _ROUTES]
    if name.endswith(_VARIANTS):
        return
    if is_bedrock_id(name):
        yield "aws", name
    if prefixes:
        provider = "google" if "publishers" in prefixes else prefixes[0]
        yield provider, "/".join([*prefixes[1:], name])
        yield provider, name
    yield None, "/".join([*prefixes, name])
    if len(prefixes) == 1 and prefixes[0] in ("anthropic", "openai", "google"):
        yield "openrouter", f"{prefixes[0]}/{name}"


def _context(tiers: frozenset[str]) -> dict[str, str] | None:
    for tier in tiers:
        return {"processing": tier} if tier == "batch" else {"service_tier": tier, "speed": tier}
    return None


def _has_price(found: "PriceCalculation", rate: str) -> bool:
    # Google lists a price for audio only where it is not that of text.
    if rate not in _PRICE_OF_RATE or (rate, found.provider.id) == ("audio_input", "google"):
        return True
    return getattr(found.model_price, _PRICE_OF_RATE[rate]) is not None


def _is_long(found: "PriceCalculation", input_tokens: int) -> bool:
    """Whether one prompt of this length would cost more than the base rate."""
    steps = getattr(found.model_price.input_mtok, "tiers", ())
    return any(input_tokens > step.start for step in steps)
