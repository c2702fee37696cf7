"""A call to a model, with all that its price depends on."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

# Everything that has a rate of its own, and the kind of token that it is counted as.
TOKEN_FIELD_OF_RATE: Mapping[str, str | None] = {
    "input": "input_tokens",
    "output": "output_tokens",
    "cache_read": "cache_read_tokens",
    "cache_write_5m": "cache_write_5m_tokens",
    "cache_write_1h": "cache_write_1h_tokens",
    "cache_write_12h": "cache_write_1h_tokens",
    "audio_input": "input_tokens",
    "audio_cache_read": "cache_read_tokens",
    "audio_output": "output_tokens",
    "image_output": "output_tokens",
    "web_search": None,
}

# Counts by the name of their rate. They do not overlap, and none is 0.
Amounts = Mapping[str, int]


class UsageError(Exception):
    """Its argument says what is wrong with the usage."""


@dataclass(frozen=True)
class Call:
    # One for each time that the model ran, the one that answered last. Each is priced alone, as a
    # long prompt can cost more.
    passes: tuple[Amounts, ...]
    id: str = ""
    model: str = ""
    # Whatever takes it off the standard rates, such as `batch`, `fast` or `us`.
    tiers: frozenset[str] = frozenset()
    # What the provider says that it charged, in dollars.
    billed_usd: float | None = None
    # False where the counts do not say what was charged.
    is_priceable: bool = True
    # Its counts are the sum of several calls, so the length of each prompt is not known.
    is_sum: bool = False
    # Set if the counts disagree with one another.
    contradiction: str = ""
    # When it was made, if its record says.
    time: datetime | None = None

    @property
    def tokens(self) -> dict[str, int]:
        """By the fields of `Usage`."""
        tokens: dict[str, int] = {}
        for amounts in self.passes:
            for rate, count in amounts.items():
                if field := TOKEN_FIELD_OF_RATE[rate]:
                    tokens[field] = tokens.get(field, 0) + count
        return tokens

    @property
    def total_tokens(self) -> int:
        return sum(self.tokens.values())

    @property
    def context_tokens(self) -> int:
        """How much the model had before it when it answered, with the answer."""
        return Call(self.passes[-1:]).total_tokens


def amounts(**counts: int) -> Amounts:
    return {rate: count for rate, count in counts.items() if count}
